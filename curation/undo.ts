import type { KeptRun, Named, UndoProgress } from '../model/kept-run.js';
import { counted, signedBy, type Signed } from '../model/log.js';
import type { WriteStore } from '../publishing/write-store.js';
import { chooseRun, keptRunsOf, type RunChoice } from './kept-runs.js';
import { withLeasedSource } from './sources.js';

export type UndoOrder = RunChoice & Signed;

export interface UndoResult {
  source: string;
  run: number;
  /** It had been undone before, so nothing was done now. The figures are those of that time. */
  alreadyUndone: boolean;
  /** Records that have their earlier version again, deleted ones included. */
  restored: number;
  /** Records that the run created, and that are gone again. */
  removed: number;
  /** Quarantine entries that were put back or taken away. */
  entries: number;
  /** Records left alone because they have changed since. */
  changedSince: number;
  /** Records and finding aids left alone because of an internal mark. */
  internal: number;
  /** Restored records whose media stay withheld. */
  restricted: number;
  /** All that is not as it was before the run, and why. */
  warnings: string[];
}

function warningsFor({ changes }: KeptRun, undo: UndoProgress): string[] {
  const about = ({ count, identifiers }: Named, what: string): string | false => {
    const more = count > identifiers.length ? ', …' : '';
    return count > 0 && `${what} (${counted(count, 'record')}): ${identifiers.join(', ')}${more}`;
  };
  const { reinterpreted } = changes;
  return [
    about(undo.changedSince, 'left alone, as a later run, a curator or a rekey has changed them'),
    about(undo.internal, 'left alone, as the partner has marked them or parts of them as internal'),
    about(
      undo.restricted,
      'restored with their media withheld, as the partner has restricted them',
    ),
    reinterpreted > 0 &&
      `${counted(reinterpreted, 'record')} changed with the source's settings, which an undo leaves alone. Put the settings back, and reprocess the source`,
  ].filter((line) => line !== false);
}

/** Takes a run back. Asked again, it does nothing more: an earlier run must be named. */
export function undo(
  store: WriteStore,
  order: UndoOrder,
  signal?: AbortSignal,
): Promise<UndoResult> {
  return withLeasedSource(store, order.source, async (source) => {
    const chosen = await chooseRun(store.tables, source, order.run);
    const alreadyUndone = chosen.undo?.endedAt !== undefined;
    for (const part of chosen.parts) await store.undo(part, { ...signedBy(order), signal });
    const undone = await chooseRun(store.tables, source, chosen.id);
    if (!undone.undo) throw new Error(`run ${chosen.id} has no record of its undo`);
    const { restored, removed, entries, changedSince, internal, restricted } = undone.undo;
    const kept = alreadyUndone ? await keptRunsOf(store.tables, source) : [];
    const others = kept.filter((run) => !run.undo).map(({ id }) => id);
    const advice =
      others.length > 0 ? [`these runs can still be undone: ${others.join(', ')}`] : [];
    return {
      source: source.name,
      run: undone.id,
      alreadyUndone,
      restored,
      removed,
      entries,
      changedSince: changedSince.count,
      internal: internal.count,
      restricted: restricted.count,
      warnings: alreadyUndone ? advice : warningsFor(undone, undone.undo),
    };
  });
}
