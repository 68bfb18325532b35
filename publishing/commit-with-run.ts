import { addOutcomes } from '../model/run.js';
import type { Backend, Transaction } from '../store/backend.js';
import type { Batch, BatchResult } from './batch.js';
import { commitBatch } from './commit.js';
import { withoutUnwritable } from './quarantine/unwritable.js';
import { sourceIn } from './sources.js';
import { recording } from './undo/recorder.js';

/** The batch's records, its quarantine entries, its cursor and its run, in one transaction. */
export function commitWithRun(backend: Backend, sent: Batch): Promise<BatchResult> {
  const { sourceId, run, cursor } = sent;
  const step = async (tx: Transaction, batch: Batch): Promise<BatchResult> => {
    const source = await sourceIn(tx, sourceId);
    const result = await recording(tx, run, (recorder) => commitBatch(tx, batch, false, recorder));
    // A run that resumed from there would never see what was deferred.
    if (cursor && !result.verdicts.some((verdict) => verdict.deferred)) {
      const checkpoint = { ...source.checkpoint, cursor, pause: undefined };
      await tx.putSource({ ...source, checkpoint });
    }
    const outcomes = result.verdicts.map((verdict) => verdict.outcome);
    if (run)
      await tx.putRun({ ...run, counts: addOutcomes(run.counts, outcomes), updatedAt: tx.now });
    return result;
  };
  return withoutUnwritable(sent, (batch) =>
    backend.transact((tx) => step(tx, batch), { stamps: true, sourceId }),
  );
}
