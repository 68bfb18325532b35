import { setImmediate } from 'node:timers/promises';
import { SheafError } from '../../model/errors.js';
import type { KeptRun, RunStep, UndoProgress } from '../../model/kept-run.js';
import { counted, signedBy, type Signed } from '../../model/log.js';
import type { Seconds } from '../../model/time.js';
import type { Backend, Transaction } from '../../store/backend.js';
import { addToLog } from '../log.js';
import { UnitOfWork } from '../unit-of-work.js';
import { restoreQuarantine } from './restore-quarantine.js';
import { Restoration } from './restore.js';
import { removeSteps } from './retention.js';
import { separate } from './separate.js';

// An undo goes over a run's steps in up to four passes, one transaction for each step. Its progress
// is committed with each, so an interrupted undo goes on where it stopped.

interface Pass {
  isNeeded: (run: KeptRun) => boolean;
  isBackwards?: true;
  apply: (work: UnitOfWork, run: KeptRun, step: RunStep, progress: UndoProgress) => Promise<void>;
}

const ofHoldings =
  (method: 'restoreVersions' | 'removeComponents' | 'completeFindingAids'): Pass['apply'] =>
  (work, run, step, progress) =>
    new Restoration(work, run, progress)[method](step);

const PASSES: Pass[] = [
  { isNeeded: () => true, apply: ofHoldings('restoreVersions') },
  { isNeeded: (run) => run.hasFindingAids === true, apply: ofHoldings('removeComponents') },
  { isNeeded: (run) => run.hasFindingAids === true, apply: ofHoldings('completeFindingAids') },
  {
    isNeeded: (run) => run.hasEntriesOrMerges === true,
    // An entry or a record may have changed several times in one run.
    isBackwards: true,
    async apply(work, run, { entries, merges }, progress): Promise<void> {
      await restoreQuarantine(work, run, entries, progress);
      for (const merge of merges.toReversed()) await separate(work.emptied(), run, merge);
    },
  },
];

function begun(startedAt: Seconds): UndoProgress {
  const none = (): UndoProgress['internal'] => ({ count: 0, identifiers: [] });
  const counts = { done: 0, restored: 0, removed: 0, entries: 0 };
  return {
    startedAt,
    ...counts,
    changedSince: none(),
    internal: none(),
    restricted: none(),
  };
}

export type UndoneRun = KeptRun & { undo: UndoProgress };

/** Nobody should be asked to accept the deletions of a list that has been taken back. */
async function dropHeldDeletions(tx: Transaction, run: KeptRun): Promise<void> {
  const source = (await tx.sources()).find(({ id }) => id === run.sourceId);
  const { heldPass, ...checkpoint } = source?.checkpoint ?? {};
  if (!source || heldPass === undefined) return;
  if (heldPass === run.id || heldPass === run.continues)
    await tx.putSource({ ...source, checkpoint });
}

async function undoStep(
  tx: Transaction,
  { sourceId, id }: KeptRun,
  order: Signed,
): Promise<UndoneRun> {
  const [run] = await tx.keptRuns(sourceId, id);
  if (!run) throw new SheafError('NOT_FOUND', `run ${id} is no longer kept`);
  const undo = run.undo ?? begun(tx.now);
  if (undo.endedAt !== undefined) return { ...run, undo };
  const passes = PASSES.filter((pass) => pass.isNeeded(run));
  const pass = passes[Math.floor(undo.done / run.steps)];
  if (pass) {
    const at = undo.done % run.steps;
    const step = await tx.runStep(id, pass.isBackwards ? run.steps - 1 - at : at);
    if (!step) throw new Error(`a step of run ${id} is missing`);
    await pass.apply(await UnitOfWork.open(tx), run, step, undo);
    undo.done++;
  }
  if (undo.done === passes.length * run.steps) {
    undo.endedAt = tx.now;
    await dropHeldDeletions(tx, run);
    const summary = `Undid run ${id}: restored ${counted(undo.restored, 'record')} and removed ${undo.removed}`;
    await addToLog(tx, { action: 'undo', sourceId, summary, ...signedBy(order) });
  }
  await tx.putKeptRun({ ...run, undo });
  return { ...run, undo };
}

export interface UndoOptions extends Signed {
  /** Stops the undo after its next commit. */
  signal?: AbortSignal;
}

/** Takes a run back. The caller has the source's lease. */
export async function undoRun(
  backend: Backend,
  run: KeptRun,
  { signal, ...order }: UndoOptions,
): Promise<UndoneRun> {
  const options = { stamps: true, sourceId: run.sourceId };
  for (;;) {
    const undone = await backend.transact((tx) => undoStep(tx, run, order), options);
    if (undone.undo.endedAt !== undefined) {
      await removeSteps(backend, undone, (tx, emptied) => tx.putKeptRun(emptied));
      return undone;
    }
    // SQLite never yields by itself, and a signal must be heard between steps.
    await setImmediate();
    if (signal?.aborted) {
      throw new SheafError('INTERRUPTED', 'the undo was stopped; run it again to finish it');
    }
  }
}
