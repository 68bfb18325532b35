import type { DateText } from '../../model/description.js';
import { gather } from '../../model/lists.js';
import type { Years } from '../../model/values/date-text.js';
import { yearsOf } from '../../model/values/date-years.js';
import { children, first, text, type XmlElement } from '../../xml/tree.js';
import { texts, type Fallback } from './values.js';

/** Where only a date may stand, `800` and `-12000` are years too. */
const SHORT_OR_LONG_YEAR = /^(\d{1,3}|-\d{1,3}|-\d{5,9})$|^(-\d{1,3}|-\d{5,9}|\d{3})-\d\d-\d\d$/;

/** Catalogues write zeros for "no date". */
function bound(set: XmlElement, path: string): string | undefined {
  const value = text(first(set, path));
  return value && /^[0-]+$/.test(value) ? undefined : value;
}

function yearsOfBound(value: string | undefined): Years {
  if (value === undefined) return {};
  const match = SHORT_OR_LONG_YEAR.exec(value);
  if (!match) return yearsOf(value);
  const year = Number(match[1] ?? match[2]);
  return year === 0 ? {} : { fromYear: year, toYear: year };
}

function span(earliest: string | undefined, latest: string | undefined): Years | undefined {
  const { fromYear } = yearsOfBound(earliest);
  const { toYear } = yearsOfBound(latest);
  if (fromYear === undefined) return toYear === undefined ? undefined : { toYear };
  if (toYear === undefined) return { fromYear };
  return fromYear <= toYear ? { fromYear, toYear } : {};
}

/** The text is `displayDate`, or else the bounds as an ISO 8601 interval. */
export function dates(
  sets: XmlElement[],
  type: string | undefined,
  fallback: Fallback,
): DateText[] {
  return gather(sets, (set): DateText[] => {
    const earliest = bound(set, 'date/earliestDate');
    const latest = bound(set, 'date/latestDate');
    const years = span(earliest, latest);
    const displayed = texts(children(set, 'displayDate'), fallback);
    if (displayed.length > 0) {
      return displayed.map(({ value, language }) => ({
        value,
        language,
        type,
        ...(years ?? yearsOf(value)),
      }));
    }
    const value = earliest === latest ? earliest : `${earliest ?? '..'}/${latest ?? '..'}`;
    return value ? [{ value, type, ...years }] : [];
  });
}
