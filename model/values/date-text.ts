import { isYear, mentionsIn, type Mention } from './date-patterns.js';
import { BCE, CE, DATE_WORD, LATE, NOT_THE_DATE, OTHER_CALENDAR, RANGE } from './date-words.js';
import { fold } from './fold.js';

/** Negative years are BCE. */
export interface Years {
  fromYear?: number;
  toYear?: number;
}

/** Anything longer is a note. */
const LONGEST_DATE = 200;

/** Below this, a number is as likely a box, a page or a year of the Islamic calendar. */
const FIRST_EVIDENT_YEAR = 1500;

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `u${flags}`);

/** An address, a UUID or a constant such as `MONTHS_WITHHELD:1200`. */
const CODE = /:\/\/|^(?:info|urn|doi|hdl):|[a-z]_[a-z]|[\da-f]{8}-[\da-f]{4}-|^10\.\d{4,}\//i;

const NUMBERS = String.raw`\d{3,5}(?: ?[-/] ?\d{2,5})?`;

/** What is taken out of a text before its years are looked for. */
const LEFT_OUT: RegExp[] = [
  // A time of day, whose zone could pass for a year.
  /(?<=\d)[t ]\d\d?:\d\d[\d:.]*(?: ?(?:z|utc|gmt|[ap]\.?m\.?))?(?: ?[+-]\d\d(?::?\d\d)?(?!\d))?/g,
  // What a cataloguer has corrected or converted: `1897 [i.e. 1879]`, `1320 [1902]`.
  /^.*\bi\. ?e\.|^\d{4} ?(?=\[\d{4})/g,
  // A copyright date beside the date of publication: `1975, c1974`.
  /(?<=\d{4}[\]?.]{0,2}[,; ] ?)\[?(?:[c©p℗]|© |cop\. ?|copyright )\d{4}\]?\.?$/g,
  pattern(`${NOT_THE_DATE}.*`, 'g'),
  pattern(`${NUMBERS} ?\\(?${OTHER_CALENDAR}`, 'g'),
  pattern(`${OTHER_CALENDAR} ?${NUMBERS}`, 'g'),
];

const OPEN_START = /^[[{]?(?:\.\.|unknown ?\/|\/)/;
const OPEN_END = pattern(`^[\\]?~%]* ?${RANGE} ?(?:\\.\\.|9999.*|open|present|unknown)?[ \\]})]*$`);
const JOINS_A_RANGE = pattern(`^[^,;]*${RANGE}[^,;]*$`);
const KNOWN_WORDS = pattern(`${BCE}|${CE}|${RANGE}|${DATE_WORD}`, 'g');

const SAYS_LATE = pattern(LATE);

export const isCode = (text: string): boolean => CODE.test(text);

/** Whether the text has words besides its years that are not those of a date. */
function hasOtherWords(text: string, mentions: Mention[]): boolean {
  const gaps = mentions.map(({ start }, at) => text.slice(mentions[at - 1]?.end ?? 0, start));
  const rest = [...gaps, text.slice(mentions.at(-1)?.end)].join(' ');
  return /\p{L}/u.test(
    rest.replace(KNOWN_WORDS, '').replace(/\d(?:st|nd|rd|th)|[年月日년월일]/g, ''),
  );
}

function isInDoubt(text: string, mentions: Mention[]): boolean {
  if (mentions.some(({ from, to }) => from > to)) return true;
  const [first, second] = mentions;
  const runsBackwards =
    first &&
    second &&
    second.to < first.from &&
    JOINS_A_RANGE.test(text.slice(first.end, second.start));
  if (runsBackwards) return true;
  const isEvident = ({ from, isMarked }: Mention): boolean =>
    isMarked || from >= FIRST_EVIDENT_YEAR;
  return !mentions.every(isEvident) && hasOtherWords(text, mentions);
}

/** "Late 19th century" does not begin in 1800. */
function firstYear(text: string, { from, to, start }: Mention): number {
  return to - from >= 99 && SAYS_LATE.test(text.slice(0, start)) ? from + 50 : from;
}

/** Reads a date as a cataloguer writes it. A list of dates runs from its earliest to its latest. */
export function readDate(written: string): Years {
  if (written.length > LONGEST_DATE || isCode(written)) return {};
  let text = fold(written)
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .replace('’', "'")
    .trim();
  for (const part of LEFT_OUT) text = text.replace(part, '');
  // Brackets around the digits that a cataloguer supplied: `[19]23`.
  text = text.replace(/\[(\d\d?)\](?=\d)|(?<=\d)\[(\d\d?)\??\]/g, '$1$2');
  if (OPEN_START.test(text) || /^\d{1,3}$/.test(text)) return {};

  const mentions = mentionsIn(text).filter(({ from }) => isYear(from));
  const last = mentions.at(-1);
  if (!last || isInDoubt(text, mentions)) return {};
  const fromYear = Math.min(...mentions.map((mention) => firstYear(text, mention)));
  if (mentions.length === 1 && OPEN_END.test(text.slice(last.end))) return { fromYear };
  return { fromYear, toYear: Math.max(...mentions.map(({ to }) => to)) };
}
