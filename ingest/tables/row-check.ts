import type { Fault } from '../../model/quarantine.js';
import { inMiB } from '../../xml/limits.js';
import { ROW_TOO_LONG, TABLE_LIMITS, trimmed, type Row } from './row.js';

export function faultOfSize({ cells }: Row): Fault | undefined {
  if (cells.reduce((sum, cell) => sum + cell.length, 0) > TABLE_LIMITS.row) return ROW_TOO_LONG;
  if (cells.every((cell) => cell.length <= TABLE_LIMITS.cell)) return undefined;
  return { cause: 'limit', message: `a cell passes the limit of ${inMiB(TABLE_LIMITS.cell)}` };
}

/**
 * Tells a row whose cells have slipped into other columns. Programs differ in whether they write
 * the empty cells at a row's end, so a row is judged by the others of its file.
 */
export class WidthCheck {
  /** Some row has written an empty cell at its end, so a short row has lost something. */
  private readonly isPadded: boolean;
  private hasShortRows = false;
  /** Most rows end with a delimiter that the headings lack. */
  private readonly isOverlong: boolean;

  constructor(
    private readonly width: number,
    sample: readonly Row[],
  ) {
    const count = (test: (cells: string[]) => boolean): number =>
      sample.filter(({ cells, fault }) => !fault && test(cells)).length;
    const padded = count((cells) => cells.length >= width && cells.at(-1) === '');
    this.isPadded = padded > 0 && padded >= count((cells) => cells.length < width);
    this.isOverlong = count((cells) => cells.length > width) > sample.length / 2;
  }

  faultOf({ cells, isUnended }: Row): Fault | undefined {
    const { width } = this;
    if (cells.length === width) return undefined;
    const counts = `the row has ${cells.length} cells, and the headings are ${width}`;
    if (cells.length > width) {
      const filled = trimmed(cells).length;
      if (filled < width || (filled === width && this.isOverlong)) return undefined;
      const message = `${counts}; put quotation marks around a cell that has the separator in it`;
      return { cause: 'ill-formed', message };
    }
    if (this.isPadded || (isUnended && !this.hasShortRows)) {
      return { cause: 'ill-formed', message: counts };
    }
    this.hasShortRows = true;
    return undefined;
  }
}
