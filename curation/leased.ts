import { leaseSource } from '../ingest/run/batch-writer.js';
import type { Source } from '../model/source.js';
import type { WriteStore } from '../publishing/write-store.js';
import { Sources } from './find.js';

/** Works on a source while no run of it can start. */
export async function withLeasedSource<Result>(
  store: WriteStore,
  name: string,
  work: (source: Source) => Promise<Result>,
): Promise<Result> {
  const source = (await Sources.of(store.tables)).named(name);
  const lease = await leaseSource(store, source);
  try {
    return await work(source);
  } finally {
    await lease.release();
  }
}
