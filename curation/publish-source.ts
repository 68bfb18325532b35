import { leaseSource } from '../ingest/run/batch-writer.js';
import { stillDeclaredDraft } from '../ingest/run/draft.js';
import { SheafError } from '../model/errors.js';
import { counted, type Signed } from '../model/log.js';
import { awaitsPublication, type Source, type SourceSettings } from '../model/source.js';
import type { WriteStore } from '../publishing/write-store.js';
import { Sources } from './sources.js';

export interface PublicationOrder extends Signed {
  source: string;
}

export interface PublishedSource {
  source: string;
  /** Live records that it has sent, components and duplicates included. */
  records: number;
  warnings: string[];
}

async function draftNamed(store: WriteStore, name: string): Promise<Source> {
  const source = (await Sources.of(store.tables)).named(name);
  if (awaitsPublication(source)) return source;
  throw new SheafError('CONFLICT', `the source "${name}" is public already`);
}

/** Makes a draft public. `declared` is what `sheaf.yaml` says of it. */
export async function publishSource(
  store: WriteStore,
  { source: name, author, reason }: PublicationOrder,
  declared?: SourceSettings,
): Promise<PublishedSource> {
  const lease = await leaseSource(store, await draftNamed(store, name));
  try {
    // Found again, since another curator may have published it just before the lease was taken.
    const { id } = await draftNamed(store, name);
    await store.publishSource(id);
    const records = await store.tables.countHoldings({ sourceId: id, live: true, unskipped: true });
    const summary = `Published the draft, with ${counted(records, 'record')}`;
    await store.log({ action: 'publication', summary, sourceId: id, author, reason });
    return { source: name, records, warnings: declared?.draft ? [stillDeclaredDraft(name)] : [] };
  } finally {
    await lease.release();
  }
}
