// A harvest that was stopped and continued is several runs in the store, and one to an operator.
import { FIELDS } from '../../model/fields.js';
import type { KeptRun, Named, RunChanges, UndoProgress } from '../../model/kept-run.js';
import { MOST_EXAMPLES } from './field-changes.js';

/** It has the number and the warnings of its last part, and the figures of all. */
export interface WholeRun extends KeptRun {
  /** Newest first, which is the order to undo them in. */
  parts: KeptRun[];
}

const firstFew = <Item>(a: Item[], b: Item[]): Item[] => [...a, ...b].slice(0, MOST_EXAMPLES);

function sumOfChanges(a: RunChanges, b: RunChanges): RunChanges {
  const fields = { ...a.fields, ...b.fields };
  for (const field of FIELDS) {
    const [first, second] = [a.fields[field], b.fields[field]];
    if (!first || !second) continue;
    fields[field] = {
      changed: first.changed + second.changed,
      emptied: first.emptied + second.emptied,
      examples: firstFew(first.examples, second.examples),
    };
  }
  const titles = new Map(a.newTitles);
  for (const [title, count] of b.newTitles) titles.set(title, (titles.get(title) ?? 0) + count);
  return {
    created: a.created + b.created,
    updated: a.updated + b.updated,
    deleted: a.deleted + b.deleted,
    quarantined: a.quarantined + b.quarantined,
    refusedUpdates: a.refusedUpdates + b.refusedUpdates,
    reinterpreted: a.reinterpreted + b.reinterpreted,
    fields,
    examples: {
      created: firstFew(a.examples.created, b.examples.created),
      deleted: firstFew(a.examples.deleted, b.examples.deleted),
    },
    newTitles: [...titles],
  };
}

const sumOfNamed = (a: Named, b: Named): Named => ({
  count: a.count + b.count,
  identifiers: [...a.identifiers, ...b.identifiers],
});

/** The undo of the later part comes first, and the whole has ended when the earlier has. */
function sumOfUndos(later: UndoProgress, earlier: UndoProgress | undefined): UndoProgress {
  if (!earlier) return { ...later, endedAt: undefined };
  return {
    ...later,
    endedAt: earlier.endedAt,
    restored: earlier.restored + later.restored,
    removed: earlier.removed + later.removed,
    entries: earlier.entries + later.entries,
    changedSince: sumOfNamed(earlier.changedSince, later.changedSince),
    internal: sumOfNamed(earlier.internal, later.internal),
    restricted: sumOfNamed(earlier.restricted, later.restricted),
  };
}

/** A part that was undone before the harvest went on stays a run of its own. */
function isContinuedBy({ parts, undo }: WholeRun, later: KeptRun): boolean {
  if (later.continues === undefined) return false;
  if (undo && undo.startedAt < (later.undo?.startedAt ?? Infinity)) return false;
  return parts.some(({ id, continues }) => later.continues === id || later.continues === continues);
}

/** Both lists have the newest first. */
export function wholeRuns(kept: KeptRun[]): WholeRun[] {
  const wholes: WholeRun[] = [];
  for (const run of kept.toReversed()) {
    const at = wholes.findIndex((whole) => isContinuedBy(whole, run));
    const [earlier] = at < 0 ? [] : wholes.splice(at, 1);
    if (!earlier) {
      wholes.unshift({ ...run, parts: [run] });
      continue;
    }
    wholes.unshift({
      ...run,
      parts: [run, ...earlier.parts],
      changes: sumOfChanges(earlier.changes, run.changes),
      undo: run.undo && sumOfUndos(run.undo, earlier.undo),
      isExpired: run.isExpired ?? earlier.isExpired,
    });
  }
  return wholes;
}
