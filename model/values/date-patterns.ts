import { BCE, CE, CENTURY, DECADE, DECADE_BEFORE, ORDINAL, RANGE } from './date-words.js';

/** A place in a text that names a year, or several as a decade does. */
export interface Mention {
  from: number;
  to: number;
  /** An era or the word "century" says that it is a date. */
  isMarked: boolean;
  start: number;
  end: number;
}

type Span = [from: number, to: number];

interface DatePattern {
  pattern: RegExp;
  /** Given the pattern's groups. Undefined lets the next pattern try. */
  span: (...groups: string[]) => Span | undefined;
  isMarked: boolean;
}

/** Later years are placeholders, mistakes, or in the Buddhist or the Hebrew calendar. */
const LAST_YEAR = 2099;

/** There was no year 0. */
export const isYear = (year: number): boolean => year !== 0 && year <= LAST_YEAR;

const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100, d: 500, m: 1000 };

function numberOf(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  const values = numeral.split('').map((digit) => ROMAN_DIGITS[digit] ?? 0);
  return values.reduce(
    (sum, value, at) => sum + (value < (values[at + 1] ?? 0) ? -1 : 1) * value,
    0,
  );
}

/** Software writes the years 0001, -0001 and -9999 for "no date". */
function oneYear(numeral: string): Span {
  const year = numberOf(numeral);
  return Math.abs(year) === 1 || year === -9999 ? [0, 0] : [year, year];
}

function centuries(first: string, last: string, era = ''): Span | undefined {
  const [from, to] = [numberOf(first || last), numberOf(last)];
  if (era) return [-100 * from, -100 * to + 99];
  return to > 21 ? undefined : [Math.max(1, 100 * from - 100), 100 * to - 1];
}

function decade(digits: string): Span {
  const year = Number(digits);
  // "The 1800s" are a century, while "the 2000s" are mostly a decade.
  return [year, year + (year % 100 === 0 && year < 1900 ? 99 : 9)];
}

/** `1914-18` is a range, but `2004-05` is a month, and `2001-21` is spring in EDTF. */
function shortRange(first: string, ending: string): Span {
  const [from, end] = [Number(first), Number(ending)];
  const to = from - (from % 100) + end;
  const isSeason = end >= 21 && end <= 41 && from >= 2000 && to - from > 5;
  return [from, end > 12 && to > from && !isSeason ? to : from];
}

function rule(source: string, span: DatePattern['span'], isMarked = false): DatePattern {
  return { pattern: new RegExp(`(?:${source})(?!\\d)`, 'uy'), span, isMarked };
}

const TO = ` ?${RANGE} ?`;
const NTH = String.raw`(\d\d?|[xvi]{1,5})`;
const ROMAN = '([xvi]{1,5})';
const DAY = String.raw`(?:[0-3]?\d|[xu]{2})`;
const LONG_NUMBER = String.raw`(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})`;
const WORD_ENDS = String.raw`(?!\p{L})`;

const before = (digits: string): number => -Number(digits.replace(/\D/g, ''));

/** The first that fits at a place in the text is taken. */
const PATTERNS: DatePattern[] = [
  // 19th century, 18.-19. Jh., XIXe siècle, 5th c. BC
  rule(
    `(?:${NTH}${ORDINAL}?${TO})?${NTH}(?:${ORDINAL}[ -]?| )${CENTURY}(?!\\.? ?(?:[ce]\\b|\\d{3}))\\.? ?(${BCE})?`,
    centuries,
    true,
  ),
  // siglo XIX, sec. XVIII-XIX
  rule(
    `${CENTURY}\\.? ?(?:al )?(?:${ROMAN}${TO})?${ROMAN}${WORD_ENDS} ?(${BCE})?`,
    centuries,
    true,
  ),
  // 44 BC, 300-200 v. Chr.
  rule(
    `(?:${LONG_NUMBER}${TO})?${LONG_NUMBER}\\??\\]? ?${BCE}`,
    (first, last) => [before(first || last), before(last)],
    true,
  ),
  // 79 AD, AD 43-410
  rule(
    `(?:(\\d{1,4})${TO})?(\\d{1,4}) ?${CE}`,
    (first, last) => [Number(first || last), Number(last)],
    true,
  ),
  rule(`${CE} ?(\\d{1,3})`, (year) => [Number(year), Number(year)], true),
  // -0450, and EDTF's Y-12000. After a date, the sign is the dash of a range.
  rule(
    `(?<=^|^[\\[(]|/|\\.\\.)(?:y(-\\d{5,9})|(-0\\d{3}|-[1-9]\\d{3}))(?:-${DAY}){0,2}`,
    (long, year) => oneYear(long || year),
  ),
  // 1920s, 1920er, années 1920
  rule(`(\\d{3}0)${DECADE}${WORD_ENDS}`, decade),
  rule(`${DECADE_BEFORE} (\\d{3}0)`, decade),
  // 192-, 192?, 192u and 192X; 19--, 19uu and 19XX
  rule(`((?:1\\d|20)\\d)[-?ux_*]${WORD_ENDS}`, (known) => [
    Number(`${known}0`),
    Number(`${known}9`),
  ]),
  rule(`(1\\d|20)[-?ux_*]{2}${WORD_ENDS}`, (known) => [Number(`${known}00`), Number(`${known}99`)]),
  // 1987-06-05, 19870605, 198706
  rule(`(\\d{4})([-/._])${DAY}\\2${DAY}`, oneYear),
  rule(String.raw`(\d{4})(?:0\d|1[0-2])(?:[0-3]\d(?:t?\d{6}z?)?)?`, oneYear),
  // 19201939, as MARC has two years
  rule(String.raw`(1\d{3}|20\d\d)(1\d{3}|20\d\d)`, (from, to) => [Number(from), Number(to)]),
  rule(String.raw`(\d{4})[-/](\d\d)(?![./]\d\d?[./]| \p{L})`, shortRange),
  rule(String.raw`(\d{4})`, oneYear),
  // Three digits are a year only after "circa" or in a range: ca. 800, 950-1100
  rule(String.raw`(?<=^\[?(?:ca?\.?|circa|um|vers) ?)([1-9]\d\d)`, oneYear),
  rule(
    String.raw`(?<=^\[?)([1-9]\d\d)(?=${TO}\d{3,4}\]?$)|(?<=^\D*\d{3}${TO})([1-9]\d\d)`,
    (first, last) => oneYear(first || last),
  ),
  // MDCCCXII, as on a title page
  rule(
    String.raw`(?<=^\D*)(m(?:m|cm|cd|dc{0,4}|c{2,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4}))(?=[^\p{L}\d]*$)`,
    (numeral) => (numeral.length > 2 ? oneYear(numeral) : undefined),
  ),
];

/** A whole number, a whole word or one other character, so that no pattern starts inside one. */
const TOKEN = /\d+|\p{L}+|./suy;

function mentionAt(text: string, start: number): Mention | undefined {
  for (const { pattern, span, isMarked } of PATTERNS) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    const found = match && span(...match.slice(1).map((group?: string) => group ?? ''));
    if (found) return { from: found[0], to: found[1], isMarked, start, end: pattern.lastIndex };
  }
  return undefined;
}

/** Each place where a folded text names years, from left to right. */
export function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0; at < text.length;) {
    const mention = mentionAt(text, at);
    if (mention) mentions.push(mention);
    TOKEN.lastIndex = at;
    at = mention?.end ?? at + (TOKEN.exec(text)?.[0].length ?? 1);
  }
  return mentions;
}
