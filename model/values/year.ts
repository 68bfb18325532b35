import { describe, type Content } from '../content.js';
import type { DateText, Description } from '../description.js';
import { yearsOf } from './date-years.js';
import { isCode } from './date-text.js';
import { UNDATED } from './date-words.js';

/** Both years are part of it. Negative years are BCE. */
export interface YearRange {
  from: number;
  to: number;
}

/** How well a date tells when the work was made or issued, the best first. */
const RANK = {
  key: -1,
  stated: 0,
  plain: 1,
  copyright: 2,
  statedTime: 3,
  indirect: 4,
  deposit: 5,
  never: 6,
};

const MADE_OR_ISSUED = /^(?:Created|Issued|PublicationYear)$/i;
const NEVER =
  /updat|modif|revis|coverage|temporal|collected|valid|embargo|withdraw|digiti[sz]|captured/i;
const DEPOSIT = /accession|deposit/i;
const INDIRECT = /accepted|submitted|^other$|^bulk$/i;
const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const SAYS_UNDATED = new RegExp(UNDATED, 'iu');

const startOf = ({ fromYear, toYear }: DateText): number | undefined => fromYear ?? toYear;

/** Gives its years to each date that a reader or a rule left without. */
export function withYears(description: Description): Description {
  let { dates } = description;
  for (const [at, date] of description.dates.entries()) {
    if (startOf(date) !== undefined) continue;
    const { fromYear, toYear } = yearsOf(date.value, date);
    if (fromYear === undefined) continue;
    if (dates === description.dates) dates = [...dates];
    dates[at] = Object.assign({}, date, { fromYear, toYear });
  }
  return dates === description.dates ? description : { ...description, dates };
}

/** The days that a record names as those of its deposit, or of its embargo's end. */
interface RepositoryDays {
  deposit: Set<string>;
  embargoEnd: Set<string>;
}

function repositoryDays(dates: DateText[]): RepositoryDays {
  const days: RepositoryDays = { deposit: new Set(), embargoEnd: new Set() };
  for (const { value } of dates) {
    if (TIMESTAMP.test(value)) days.deposit.add(value.slice(0, 10));
    else if (value.includes('/embargoEnd/')) days.embargoEnd.add(value.slice(-10));
  }
  return days;
}

function rankOf({ value, type, isKey }: DateText, days: RepositoryDays): number {
  if (isKey && !NEVER.test(type ?? '')) return RANK.key;
  const isTimestamp = TIMESTAMP.test(value);
  if (type !== undefined) {
    if (MADE_OR_ISSUED.test(type)) return isTimestamp ? RANK.statedTime : RANK.stated;
    // With no time of day, the date of availability is the end of an embargo.
    if (NEVER.test(type) || (/^available$/i.test(type) && !isTimestamp)) return RANK.never;
    if (DEPOSIT.test(type) || isTimestamp) return RANK.deposit;
    if (/copyright/i.test(type)) return RANK.copyright;
    return INDIRECT.test(type) ? RANK.indirect : RANK.plain;
  }
  if (isTimestamp) return RANK.deposit;
  if (days.embargoEnd.has(value)) return RANK.never;
  // DSpace fills in the day of deposit where nobody gave a date of issue.
  return days.deposit.has(value) ? RANK.indirect : RANK.plain;
}

/** A date that is meant as one, but gave no year: `n.d.`, or a year in another calendar. */
const isUnread = (date: DateText): boolean =>
  startOf(date) === undefined &&
  !isCode(date.value) &&
  (/\d/.test(date.value) || SAYS_UNDATED.test(date.value));

/** The dates with a year that have the best rank. */
function bestDates(dates: DateText[]): DateText[] {
  const days = repositoryDays(dates);
  let best: DateText[] = [];
  let bestRank = RANK.deposit;
  for (const date of dates) {
    const rank = rankOf(date, days);
    if (rank > bestRank || startOf(date) === undefined) continue;
    if (rank < bestRank) [best, bestRank] = [[], rank];
    best.push(date);
  }
  const hasOwnDate = (): boolean =>
    dates.some((date) => isUnread(date) && rankOf(date, days) < RANK.indirect);
  return bestRank === RANK.deposit && hasOwnDate() ? [] : best;
}

/** For a study with no date of its own: when its description, or a version of it, was published. */
function datesOfDocument(content: Content): DateText[] {
  if (content.kind !== 'study' || !content.supplement?.documentDates.length) return [];
  const dates = [...content.supplement.documentDates, ...content.study.publicationDates];
  return dates.map(({ value = '' }) => ({ value, ...yearsOf(value) }));
}

/** The years in which the work was made or issued, which `yearFrom` and `yearTo` must overlap. */
export function yearRangeOf(
  content: Content,
  { dates }: Description = describe(content),
): YearRange | undefined {
  const best = bestDates(dates);
  let range: YearRange | undefined;
  for (const date of best.length > 0 ? best : datesOfDocument(content)) {
    const from = startOf(date);
    if (from === undefined) continue;
    const to = date.toYear ?? from;
    if (range && content.kind === 'archival-unit') {
      // Each of a unit's dates is that of some of its papers.
      range = { from: Math.min(from, range.from), to: Math.max(to, range.to) };
    } else if (!range || (date.type === undefined && from < range.from)) {
      // Where dates do not say what they are, the later ones are revisions and digitisations.
      range = { from, to };
    }
  }
  return range;
}

/** When the work was made or issued; of a range, the first year. Negative years are BCE. */
export function yearOf(content: Content, description?: Description): number | undefined {
  return yearRangeOf(content, description)?.from;
}
