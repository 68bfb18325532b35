import { looseName, meaningOf } from '../../formats/mapped/names.js';
import { oneLine } from '../../formats/mapped/reading.js';
import { selectorsOf, type Mapping } from '../../model/source.js';
import type { Row } from './row.js';

/** The headings are looked for in this many rows that are not empty. */
export const ROWS_SEARCHED = 50;

/** No heading is longer, so longer cells need no closer look. */
const LONGEST_HEADING = 500;

export const headingsOf = ({ cells }: Row): string[] => cells.map(oneLine);

/** How surely a row holds the headings. One that the source names outweighs all that name a field. */
function scoreOf(row: Row, mapping: Mapping): number {
  const headings = headingsOf(row).filter((cell) => cell && cell.length <= LONGEST_HEADING);
  const names = new Set(headings.map(looseName));
  const selected = selectorsOf(mapping).filter((selector) => names.has(looseName(selector)));
  const meanings = headings.map(meaningOf).map(({ field, isId }) => (isId ? 'identifiers' : field));
  const fields = new Set(meanings.filter(Boolean));
  // One such word alone, such as "Media", may as well be a value.
  const isTelling = fields.size > 1 || fields.has('identifiers') || fields.has('titles');
  return 100 * selected.length + (isTelling ? fields.size : 0);
}

/** Finds the headings below any title and notes. Without a known one, they are the first full row. */
export function findHeadingRow(
  rows: readonly Row[],
  mapping: Mapping,
): { row: Row | undefined; score: number } {
  const candidates = rows.slice(0, ROWS_SEARCHED).filter(({ fault }) => !fault);
  const scores = candidates.map((row) => scoreOf(row, mapping));
  const score = Math.max(0, ...scores);
  if (score > 0) return { row: candidates[scores.indexOf(score)], score };
  const filled = candidates.map(({ cells }) => cells.filter(Boolean).length);
  const most = Math.max(...filled);
  return { row: candidates[filled.findIndex((count) => count > most / 2)], score };
}
