// Excel keeps dates as numbers, and only a cell's format tells them apart.
import { format, getFormatDateInfo, isDateFormat, isValidFormat } from 'numfmt';

const each = (ids: number[], code: string): [number, string][] => ids.map((id) => [id, code]);

/** The formats of dates and times that a workbook uses without declaring them (ECMA-376, 18.8.30). */
export const BUILT_IN_FORMATS: [id: number, code: string][] = [
  ...each([14, 15, 16, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58], 'yyyy-mm-dd'),
  ...each([18, 19, 20, 21, 32, 33, 45, 46, 47], 'hh:mm:ss'),
  [2, '0.00'],
  [17, 'yyyy-mm'],
  [22, 'yyyy-mm-dd hh:mm'],
];

const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel's own precision. Further digits are noise from binary fractions. */
const DIGITS = 15;
/** Excel's own limit. A longer code would be worked through for every cell. */
const LONGEST_CODE = 255;
/** Zeros and fixed text, as in `000` or `"INV-"0000`, which spell an inventory number. */
const PADDING = /^(?:[0.-]|"[^"]*"|\\.)+$/;

/** The ISO 8601 form of a format of dates or times. Undefined for any other. */
function isoFormatOf(code: string): string | undefined {
  if (!isValidFormat(code) || !isDateFormat(code)) return undefined;
  const { year, month, day, hours } = getFormatDateInfo(code);
  if (!year && !month && !day) return 'hh:mm:ss';
  if (!day) return month ? 'yyyy-mm' : 'yyyy';
  return hours ? 'yyyy-mm-dd"T"hh:mm:ss' : 'yyyy-mm-dd';
}

/** What a format means for the text of its numbers. Most mean nothing. */
export interface NumberFormat {
  iso?: string;
  padding?: string;
}

export function numberFormatOf(code: string): NumberFormat {
  if (code.length > LONGEST_CODE) return {};
  return { iso: isoFormatOf(code), padding: PADDING.test(code) ? code : undefined };
}

export function numberAsText(
  stored: string,
  { iso, padding }: NumberFormat,
  from1904: boolean,
): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  if (iso !== undefined) {
    const date = format(iso, value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0), { throws: false });
    return date.replace(/T00:00:00$/, '');
  }
  if (padding !== undefined) {
    const padded = format(padding, value, { throws: false });
    // A format that rounds would make two numbers one.
    if (Number.isInteger(value) || Number(padded) === value) return padded;
  }
  return /^-?\d+$/.test(stored) ? stored : String(Number(value.toPrecision(DIGITS)));
}
