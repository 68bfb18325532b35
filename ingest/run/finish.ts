import { messageOf, SheafError } from '../../model/errors.js';
import type { Run } from '../../model/run.js';
import { currentTime } from '../../model/time.js';
import type { BatchWriter } from './batch-writer.js';
import { rememberHeldRoots } from './deletions/held.js';
import { Notes } from './notes.js';
import { SelectorCheck } from './selector-check.js';
import { SelectorMistake } from './selector-mistake.js';
import type { Summary } from './summary.js';
import { Tally } from './tally.js';

/** Wrapped, since anything can be thrown. */
export interface Failure {
  error: unknown;
}

interface EndedRun {
  writer: BatchWriter;
  tally: Tally;
  selectors: SelectorCheck;
  /** Absent in a dry run. */
  run: Run | undefined;
  /** Why it stopped before its end. */
  failure: Failure | undefined;
}

async function warnOfAccidents({ store, run, name }: BatchWriter, notes: Notes): Promise<void> {
  if (!store || !run) return;
  const signs = await store.settleKeptRuns(run);
  if (signs.length === 0) return;
  notes.warn(
    `this run looks like an accident: ${signs.join('; ')}. See "sheaf diff ${name} --run ${run.id}"; "sheaf undo ${name} --run ${run.id}" takes it back`,
  );
}

/** Stores the run's report, gives up the source's lease and returns the summary. A fault is thrown on. */
export async function finishRun({
  writer,
  tally,
  selectors,
  run,
  failure,
}: EndedRun): Promise<Summary> {
  // A store that stopped the run would fail again, and the next run does this too.
  const cause = failure?.error;
  if (!(cause instanceof SheafError && cause.code === 'STORE_UNAVAILABLE')) {
    await warnOfAccidents(writer, tally.notes).catch((error: unknown) => (failure ??= { error }));
    await rememberHeldRoots(writer, tally.heldRoots).catch(
      (error: unknown) => (failure ??= { error }),
    );
  }
  if (cause instanceof SelectorMistake) {
    await writer.restoreMapping?.().catch((error: unknown) => (failure = { error }));
  }
  for (const warning of selectors.warnings) tally.notes.warn(warning);
  const summary = tally.summary(writer.name, writer.dryRun, failure && messageOf(failure.error));
  if (writer.draft.isDraft) summary.draft = true;
  const { status, warnings, error } = summary;
  const shortfalls = status === 'partial' ? tally.shortfalls : undefined;
  await writer.finish(
    run && { ...run, status, shortfalls, warnings, error, updatedAt: currentTime() },
  );
  if (failure && !(failure.error instanceof SheafError)) throw failure.error;
  return summary;
}
