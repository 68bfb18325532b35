/** Negative years are BCE. */
export interface Years {
  fromYear?: number;
  toYear?: number;
}

const YEAR_FIRST = String.raw`(-?\d{4})(?:[-/.][01]?\d(?:[-/.][0-3]?\d(?:[T ][\d:.+Z-]+)?)?|[01]\d[0-3]\d|-00-00)?`;
const YEAR_LAST = String.raw`(?:[0-3]?\d[-/.]){1,2}(\d{4})`;
const MONTH_IN_WORDS = String.raw`(?:\d\d?\.? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?)?,? (\d{4})`;
const ONE_DATE = `(?:${YEAR_FIRST}|${YEAR_LAST}|${MONTH_IN_WORDS})`;
const DATE_OR_RANGE = new RegExp(`^${ONE_DATE}(?:\\s*(?:[-–—/]|to)\\s*${ONE_DATE})?$`, 'i');
const COMMON_YEAR = /^[12]\d{3}$/;
const BCE = /^(\d{1,4})\s*(?:b\.?c\.?(?:e\.?)?|v\. ?chr\.?)$/i;

/** Placeholders that catalogues use for "no date". */
const NO_YEAR = new Set([0, 9999, -9999]);

/** The years that a date's text names beyond doubt. Prose and guesses give none. */
export function yearsOf(text: string): Years {
  if (COMMON_YEAR.test(text)) return { fromYear: Number(text), toYear: Number(text) };
  const plain = text.trim().replace(/^\[(.*)\]$|^(.*)[.,]$/, '$1$2');
  const bce = BCE.exec(plain);
  const found = bce
    ? [-Number(bce[1])]
    : (DATE_OR_RANGE.exec(plain)?.slice(1).filter(Boolean).map(Number) ?? []);
  const [fromYear, toYear = fromYear] = found;
  if (fromYear === undefined || toYear === undefined) return {};
  if (NO_YEAR.has(fromYear)) return {};
  if (NO_YEAR.has(toYear)) return { fromYear };
  return fromYear <= toYear ? { fromYear, toYear } : {};
}
