import { memoize } from '../memoize.js';
import { readDate, type Years } from './date-text.js';

/** How a format says that a date is counted, in the partner's words, such as `bce` or `hijri`. */
export interface Reckoning {
  era?: string;
  calendar?: string;
}

/** Nearly every date is one of these, and needs no closer reading. */
const ISO_DATE = /^(?:1\d|20)\d\d(?:-(?:0\d|1[0-2])(?:-\d\d(?:T[\d:.]+Z?)?)?)?$/;
const BEFORE_COMMON_ERA = /^b\.?\s?c\b|^bce/i;
const COMMON_ERA = /^(?:c\.?\s?e|a\.?\s?d)\.?$/i;

const yearsOfText = memoize(readDate);

/** The Julian calendar numbers its years as the Gregorian does. */
function isWesternCalendar(calendar: string | undefined): boolean {
  return calendar === undefined || /gregor|julian|iso.?8601|w3cdtf|edtf/i.test(calendar);
}

/** The years that a date's text names. A date in doubt, or in another calendar, gives none. */
export function yearsOf(text: string, { era, calendar }: Reckoning = {}): Years {
  if (!isWesternCalendar(calendar)) return {};
  if (era !== undefined && !COMMON_ERA.test(era)) {
    return BEFORE_COMMON_ERA.test(era) ? yearsOfText(`${text} BCE`) : {};
  }
  if (ISO_DATE.test(text) || (era !== undefined && /^[1-9]\d\d$/.test(text))) {
    const year = Number(text.slice(0, 4));
    return { fromYear: year, toYear: year };
  }
  return yearsOfText(text);
}
