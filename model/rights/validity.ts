import { DAY, hasTimeOfDay, parseTime, type Seconds } from '../time.js';

/** The time in which a claim holds. */
export interface Validity {
  /** The dates as written, such as `2011/2012`. */
  text: string;
  from?: Seconds;
  /** The first moment at which it no longer holds. */
  until?: Seconds;
  /** A date could not be read. A licence then never holds, and a restriction always. */
  isUnreadable?: true;
}

type Period = [start: Seconds, end: Seconds];

const YEAR_OR_MONTH = /^(\d{4})(?:-(0?[1-9]|1[0-2]))?$/;

/** Catalogues write zeros or a word for "no date", and the year 9999 for "no end". */
const isNoDate = (date: string): boolean => !/[1-9]/.test(date) || /\b9999/.test(date);

/** A year, a month, a day or a moment. `01/02/2010` is ambiguous, but `1.2.2010` is day first. */
export function periodOf(written: string): Period | undefined {
  const date = written
    .trim()
    .replace(/^(\d\d?)\.(\d\d?)\.(\d{4})$/, '$3-$2-$1')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?:-00){1,2}$/, '');
  const [, year, month] = YEAR_OR_MONTH.exec(date) ?? [];
  if (year !== undefined) {
    const [first, last] = month === undefined ? [1, 12] : [Number(month), Number(month)];
    const startOf = (index: number): Seconds => new Date(0).setUTCFullYear(+year, index) / 1000;
    return [startOf(first - 1), startOf(last)];
  }
  const start = parseTime(date);
  return start === undefined ? undefined : [start, hasTimeOfDay(date) ? start : start + DAY];
}

/** From the first and the last date, as written. Both are included, so `2010` ends with that year. */
export function validityOf(first = '', last = ''): Validity | undefined {
  const [hasFirst, hasLast] = [!isNoDate(first), !isNoDate(last)];
  if (!hasFirst && !hasLast) return undefined;
  const text = `${hasFirst ? first : '..'}/${hasLast ? last : '..'}`;
  const from = hasFirst ? periodOf(first)?.[0] : undefined;
  const until = hasLast ? periodOf(last)?.[1] : undefined;
  const isUnreadable = (hasFirst && from === undefined) || (hasLast && until === undefined);
  return isUnreadable ? { text, isUnreadable } : { text, from, until };
}

export function holdsAt({ from, until, isUnreadable }: Validity, now: Seconds): boolean {
  return !isUnreadable && (from ?? now) <= now && (until === undefined || now < until);
}
