import { SheafError } from '../../model/errors.js';
import { distinct } from '../../model/lists.js';
import { mergeSettings, type GivenSettings } from '../../model/merge-settings.js';
import { DIED, noCounts, type Checkpoint, type Run } from '../../model/run.js';
import { withoutSecrets } from '../../model/secret-headers.js';
import type { Source, SourceSettings } from '../../model/source.js';
import { currentTime } from '../../model/time.js';
import type { Batch, BatchResult, Entry, Verdict } from '../../publishing/batch.js';
import { DryRun } from '../../publishing/dry-run.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Lease } from '../../store/backend.js';
import { asksForDraft, draftStateOf } from './draft.js';

/** Where a run's entries go: into a source, or only against it. */
export interface BatchWriter {
  name: string;
  settings: SourceSettings;
  dryRun: boolean;
  draft: { isDraft: boolean; warning?: string };
  /** Both are absent in a dry run when they do not exist yet. */
  store?: WriteStore;
  source?: Source;
  /** Absent in a dry run. */
  run?: Run;
  /** In a dry run against a stored source: the identifiers that have come. */
  arrived?: ReadonlySet<string | undefined>;
  commit(batch: Omit<Batch, 'sourceId'>): Promise<BatchResult>;
  /** Makes the source remember the selectors that it had before this run. */
  restoreMapping?(): Promise<void>;
  finish(run: Run | undefined): Promise<void>;
}

/** A setting given as the empty text is forgotten. */
function settingsAfter(stored: SourceSettings, given: GivenSettings): SourceSettings {
  const merged = Object.entries(mergeSettings(stored, given));
  return Object.fromEntries(merged.filter(([key, value]) => value !== '' && key !== 'draft'));
}

export async function findSource(
  store: WriteStore | undefined,
  name: string,
): Promise<Source | undefined> {
  return (await store?.tables.sources())?.find((each) => each.name === name && !each.removed);
}

export async function leaseSource(store: WriteStore, source: Source): Promise<Lease> {
  const lease = await store.lease(source.id);
  if (lease) return lease;
  throw new SheafError('CONFLICT', `another run of the source "${source.name}" is in progress`);
}

/** Takes the source's lease, remembers its settings and begins a run. */
export async function openSource(
  store: WriteStore,
  name: string,
  given: GivenSettings,
  kind: Run['kind'],
): Promise<BatchWriter> {
  const known =
    (await findSource(store, name)) ??
    (await store.putSource(name, withoutSecrets(settingsAfter({}, given)), asksForDraft(given)));
  const lease = await leaseSource(store, known);
  try {
    // Read again under the lease: the run before may have ended a moment ago.
    const stored = (await findSource(store, name)) ?? known;
    const draft = await draftStateOf(store.tables, stored, given, kind);
    if (stored.publication) await store.publishSource(stored.id);
    const settings = settingsAfter(stored.settings, given);
    const source = await store.putSource(name, withoutSecrets(settings), draft.isDraft);
    const sourceId = source.id;
    for (const dead of await store.tables.runs({ sourceId, statuses: ['running'], limit: 100 })) {
      await store.putRun({
        ...dead,
        status: 'failed',
        error: DIED,
      });
    }
    const startedAt = currentTime();
    const begun = {
      sourceId,
      kind,
      startedAt,
      updatedAt: startedAt,
      counts: noCounts(),
      warnings: [],
    };
    return {
      name,
      settings: { ...source.settings, headers: settings.headers },
      dryRun: false,
      draft,
      store,
      source,
      run: await store.putRun({ ...begun, status: 'running' }),
      commit: (batch) => store.commit({ ...batch, sourceId }),
      async restoreMapping(): Promise<void> {
        const { id, fields, records, namespaces, selectorLines, declared = [] } = stored.settings;
        const earlier = { id, fields, records, namespaces, selectorLines };
        const now = source.settings.declared ?? [];
        const keys = distinct([...now, ...declared.filter((key) => key in earlier)]);
        await store.putSource(name, { ...source.settings, ...earlier, declared: keys });
      },
      async finish(run): Promise<void> {
        try {
          if (run) await store.putRun(run);
        } catch (error) {
          // A store that stopped the run, such as a full one, may not take its report either.
          if (run?.status !== 'failed') throw error;
        } finally {
          await lease.release();
        }
      },
    };
  } catch (error) {
    await lease.release();
    throw error;
  }
}

/** No stored source has this id. */
const UNSAVED = -1;

/** For a dry run, which writes and locks nothing. */
export async function openDryRun(
  store: WriteStore | undefined,
  name: string,
  given: GivenSettings,
): Promise<BatchWriter> {
  const source = await findSource(store, name);
  const settings = settingsAfter(source?.settings ?? {}, given);
  const draft = await draftStateOf(store?.tables, source, given);
  const unsaved = { id: UNSAVED, name, formerUrls: [], removed: false };
  const dryRun = new DryRun(
    store?.tables,
    { ...(source ?? unsaved), settings, isDraft: draft.isDraft || undefined },
    source !== undefined,
  );
  return {
    name,
    settings,
    dryRun: true,
    draft,
    store,
    source,
    arrived: source && dryRun.arrived,
    commit: (batch) => dryRun.commit(batch),
    finish: () => Promise.resolve(),
  };
}

/** Changes what the source remembers of its runs, at once. A dry run changes nothing. */
export async function amendCheckpoint(
  { store, source, dryRun }: BatchWriter,
  change: (stored: Checkpoint) => Checkpoint,
): Promise<void> {
  if (source && !dryRun) await store?.amendCheckpoint(source.id, change);
}

/** The same writer, which also shows each committed entry and its verdict to `observe`. */
export function observed(
  writer: BatchWriter,
  observe: (entry: Entry, verdict: Verdict) => void,
): BatchWriter {
  const commit: BatchWriter['commit'] = async (batch) => {
    const result = await writer.commit(batch);
    batch.entries.forEach((entry, index) => observe(entry, result.verdicts[index] ?? {}));
    return result;
  };
  return { ...writer, commit };
}
