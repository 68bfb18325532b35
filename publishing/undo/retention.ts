import type { KeptRun } from '../../model/kept-run.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { Backend, Tables, Transaction } from '../../store/backend.js';
import { accidentsIn } from './accidents.js';
import { wholeRuns } from './whole-runs.js';

/** Of each source, this many of the last runs with changes are kept. */
export const KEPT_RUNS = 5;
/** One that warned is kept this long, however many follow it. */
const WARNED_SECONDS: Seconds = 30 * 86_400;
const REMOVED_AT_ONCE = 20;

/** Why a run looks like an accident. One that was killed has not been assessed yet. */
export async function warningsOf(tables: Tables, run: KeptRun): Promise<string[]> {
  const { warnings, changes, sourceId } = run;
  if (warnings) return warnings;
  // Counting a large source takes a while, and most runs would be harmless in any source.
  if (accidentsIn(changes, 0).length === 0) return [];
  const live = await tables.countHoldings({ sourceId, live: true });
  return accidentsIn(changes, Math.max(live - changes.created, 0) + changes.deleted);
}

/** Until then the run is kept, whatever follows it. */
export function keptUntil({ warnings, changedAt, undo }: KeptRun): Seconds | undefined {
  return warnings?.length && !undo ? changedAt + WARNED_SECONDS : undefined;
}

export const isBeingUndone = ({ undo }: KeptRun): boolean =>
  undo !== undefined && undo.endedAt === undefined;

/** Removes a run's steps, a few to a transaction. Then `end` says what becomes of the run. */
export async function removeSteps(
  backend: Backend,
  run: KeptRun,
  end: (tx: Transaction, run: KeptRun) => Promise<void>,
): Promise<void> {
  const { id, sourceId } = run;
  let left = run.steps;
  do {
    const steps = Math.max(left - REMOVED_AT_ONCE, 0);
    const numbers = Array.from({ length: left - steps }, (_, at) => steps + at);
    const step = async (tx: Transaction): Promise<void> => {
      await tx.removeRunSteps(id, numbers);
      if (steps > 0) await tx.putKeptRun({ ...run, steps });
      else await end(tx, { ...run, steps });
    };
    await backend.transact(step, { sourceId });
    left = steps;
  } while (left > 0);
}

export function forgetRun(backend: Backend, run: KeptRun): Promise<void> {
  return removeSteps(backend, { ...run, isExpired: true }, (tx) => tx.removeKeptRun(run));
}

/** After a run: assesses it, and forgets the source's runs that are past the bounds. */
export async function settleKeptRuns(
  backend: Backend,
  sourceId: number,
  runId: number,
): Promise<string[]> {
  let warnings: string[] = [];
  for (const [index, stored] of wholeRuns(await backend.tables.keptRuns(sourceId)).entries()) {
    const run = { ...stored, warnings: await warningsOf(backend.tables, stored) };
    if (run.id === runId) ({ warnings } = run);
    const isKept = index < KEPT_RUNS || isBeingUndone(run) || (keptUntil(run) ?? 0) > currentTime();
    const [last] = run.parts;
    if (run.isExpired ?? !isKept) {
      for (const part of run.parts.toReversed()) await forgetRun(backend, part);
    } else if (last && !last.warnings) {
      const assessed = { ...last, warnings: run.warnings };
      await backend.transact((tx) => tx.putKeptRun(assessed), { sourceId });
    }
  }
  return warnings;
}
