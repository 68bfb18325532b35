import type * as CsvParse from 'csv-parse/sync';
import { lazyRequire } from '../../model/lazy-require.js';

/** Loaded on first use, since most commands meet no table. */
export const csvParse = lazyRequire('csv-parse/sync') as () => typeof CsvParse;

/** One row, as RFC 4180 writes it. */
export function writeRow(cells: readonly string[], delimiter = ','): string {
  const quoted = (cell: string): string =>
    /["\r\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return cells.map(quoted).join(delimiter);
}

/** The cells of a row that `writeRow` wrote with commas. */
export function readRow(row: string): string[] {
  if (!row.includes('"')) return row.split(',');
  return csvParse().parse(row, { record_delimiter: '\n' })[0] ?? [];
}
