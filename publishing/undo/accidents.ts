import type { RunChanges } from '../../model/kept-run.js';

/** Fewer records than this are never an accident, however small the source. */
const FEWEST = 5;
/** So many are suspect however large the source. Partners delete in bulk more often than they edit. */
const MANY = { changes: 100, deletions: 1000 };

/** Why a run looks like an accident. `records` is how many the source had before it. */
export function accidentsIn(changes: RunChanges, records: number): string[] {
  const isMany = (count: number, enough = MANY.changes): boolean =>
    count >= FEWEST && count >= Math.min(enough, records / 10);
  const { newTitles, fields, deleted, refusedUpdates } = changes;
  return [
    ...newTitles
      .filter(([, count]) => isMany(count))
      .map(([title, count]) => `${count} titles were replaced by one value, "${title}"`),
    ...Object.entries(fields)
      .filter(([, { emptied }]) => isMany(emptied))
      .map(([field, { emptied }]) => `the field ${field} was emptied in ${emptied} records`),
    isMany(deleted, MANY.deletions) && `${deleted} of ${records} records were deleted`,
    isMany(refusedUpdates) && `${refusedUpdates} stored records came in a version that was refused`,
  ].filter((line) => line !== false);
}
