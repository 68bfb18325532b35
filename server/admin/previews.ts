import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Sources } from '../../curation/sources.js';
import { SheafError } from '../../model/errors.js';
import { draftRevisionOf } from '../../publishing/drafts/revisions.js';
import type { Tables } from '../../store/backend.js';
import { openReadStore } from '../../store/open.js';
import type { ReadStore } from '../../store/read-store.js';

/** Each has a file, a search thread and an index in memory. */
const MOST_PREVIEWS = 4;

interface OpenPreview {
  store: ReadStore;
  remove(): Promise<void>;
}

interface Preview {
  revision: string;
  opening: Promise<OpenPreview>;
  /** The requests that are being answered from it. */
  reads: Set<Promise<unknown>>;
}

/** Temporary stores in which a draft is public. Each is made when first read, and again after a change. */
export class Previews {
  /** By source, the one that was read last at the end. */
  private readonly current = new Map<string, Preview>();
  private readonly removals = new Set<Promise<void>>();

  /** `write` makes a draft's store at a path, outside the event loop. */
  constructor(private readonly write: (source: string, path: string) => Promise<unknown>) {}

  async read<Result>(
    tables: Tables,
    name: string,
    work: (store: ReadStore) => Promise<Result>,
  ): Promise<Result> {
    const source = (await Sources.of(tables)).named(name);
    if (!source.isDraft) {
      this.discard(name);
      throw new SheafError('CONFLICT', `the source "${name}" is public, and no longer a draft`);
    }
    const revision = `${source.id} ${await draftRevisionOf(tables, source.id)}`;
    const preview = this.previewOf(name, revision);
    const reading = preview.opening.then(({ store }) => work(store));
    preview.reads.add(reading);
    try {
      return await reading;
    } finally {
      preview.reads.delete(reading);
    }
  }

  private previewOf(name: string, revision: string): Preview {
    if (this.current.get(name)?.revision !== revision) this.discard(name);
    const preview = this.current.get(name) ?? {
      revision,
      opening: this.open(name),
      reads: new Set(),
    };
    this.current.delete(name);
    this.current.set(name, preview);
    for (const old of [...this.current.keys()].slice(0, -MOST_PREVIEWS)) this.discard(old);
    // The request reports a failure, and the next one tries again.
    preview.opening.catch(() => {
      if (this.current.get(name) === preview) this.current.delete(name);
    });
    return preview;
  }

  private async open(name: string): Promise<OpenPreview> {
    // Only our own user can enter the folder.
    const folder = await mkdtemp(join(tmpdir(), 'sheaf-draft-'));
    const removeFolder = (): Promise<void> => rm(folder, { recursive: true, force: true });
    try {
      const path = join(folder, 'preview.db');
      await this.write(name, path);
      const store = await openReadStore(path);
      return { store, remove: () => store.close().finally(removeFolder) };
    } catch (error) {
      await removeFolder();
      throw error;
    }
  }

  private discard(name: string): void {
    const preview = this.current.get(name);
    if (!preview) return;
    this.current.delete(name);
    const removal: Promise<void> = Promise.allSettled(preview.reads)
      .then(async () => (await preview.opening).remove())
      // One that could not be made has nothing to remove.
      .catch(() => undefined)
      .finally(() => this.removals.delete(removal));
    this.removals.add(removal);
  }

  async close(): Promise<void> {
    for (const name of this.current.keys()) this.discard(name);
    await Promise.all(this.removals);
  }
}
