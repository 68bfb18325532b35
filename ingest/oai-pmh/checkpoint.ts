import type { Checkpoint } from '../../model/run.js';
import { findSource, type BatchWriter } from '../run/batch-writer.js';

/** Changes the stored checkpoint apart from any page. A dry run changes nothing. */
export async function amendCheckpoint(
  { store, name, dryRun }: BatchWriter,
  change: (stored: Checkpoint) => Checkpoint,
): Promise<void> {
  const source = dryRun ? undefined : await findSource(store, name);
  if (source) await store?.putCheckpoint(source.id, change(source.checkpoint ?? {}));
}
