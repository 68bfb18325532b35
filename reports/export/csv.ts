import { abbreviate } from '../../model/strings.js';

export type Cell = string | number | boolean | undefined | readonly string[];

/** Without it, Excel reads the file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = '\ufeff';

/** Excel's limit is 32,767, and what is over it spills into the next row. */
const LONGEST_CELL = 32_000;

/** Where the list separator is a semicolon, a spreadsheet starts a cell after each one too. */
const BEFORE_A_FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function cellOf(cell: Cell): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell);
  let text = (typeof cell === 'string' ? cell : cell.join(' | '))
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(BEFORE_A_FORMULA, "$1'");
  text = abbreviate(text, LONGEST_CELL);
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of RFC 4180, in which no cell is a formula. */
export const csvLine = (cells: readonly Cell[]): string => `${cells.map(cellOf).join()}\r\n`;
