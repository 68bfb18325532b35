import type { DateText } from '../../model/description.js';
import { yearsOf } from '../../model/values/date-years.js';
import { attribute, text, type XmlElement } from '../../xml/tree.js';
import { keyword } from './values.js';

/** One date, or the two ends of a range. */
interface Span {
  start?: XmlElement;
  end?: XmlElement;
}

/** Each `point="end"` closes the last start of the same element. */
function spansOf(elements: XmlElement[]): Span[] {
  const spans: Span[] = [];
  const open = new Map<string, Span>();
  for (const element of elements.filter((each) => text(each) !== undefined)) {
    const point = keyword(element, 'point');
    const started = open.get(element.local);
    if (point === 'end' && started) {
      started.end = element;
      open.delete(element.local);
      continue;
    }
    const span = point === 'end' ? { end: element } : { start: element };
    spans.push(span);
    if (point === 'start') open.set(element.local, span);
  }
  return spans;
}

/** MARC writes `u` for an unknown digit, and `9999` for a range that has not ended. */
function written(element: XmlElement | undefined): string | undefined {
  const value = text(element);
  if (value === undefined || /^(?:9999|uuuu|\|+)$/.test(value)) return undefined;
  if (/^\d{1,3}u{1,3}$/.test(value)) return value.replaceAll('u', 'X');
  const isCompact = keyword(element, 'encoding') === 'iso';
  return isCompact ? value.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') : value;
}

/** With the marks that cataloguers use, unless the text has words or marks of its own. */
function qualified(value: string, qualifier: string): string {
  if (!/^[\dX/ -]+$/.test(value)) return value;
  if (qualifier === 'approximate') return `ca. ${value}`;
  if (qualifier === 'inferred') return `[${value}]`;
  return qualifier === 'questionable' ? `${value}?` : value;
}

function rangeText(
  from: string | undefined,
  to: string | undefined,
  hasEnd: boolean,
): string | undefined {
  if (from === undefined) return to && `../${to}`;
  if (to === undefined) return hasEnd ? `${from}/..` : from;
  return from === to ? from : `${from}/${to}`;
}

/** `typeOf` says what the date of an element is of. */
export function datesIn(
  elements: XmlElement[],
  typeOf: (element: XmlElement) => string | undefined,
): DateText[] {
  return spansOf(elements).flatMap(({ start, end }): DateText[] => {
    const element = start ?? end;
    const [from, to] = [written(start), written(end)];
    const value = rangeText(from, to, end !== undefined);
    if (!element || value === undefined) return [];
    const calendar = attribute(element, 'calendar');
    const { fromYear, toYear } = yearsOf(from ?? '', { calendar });
    const lastYear = yearsOf(to ?? '', { calendar }).toYear ?? toYear;
    const isKey = [start, end].some((each) => keyword(each, 'keyDate') === 'yes');
    return [
      {
        value: qualified(value, keyword(start, 'qualifier') || keyword(end, 'qualifier')),
        type: typeOf(element),
        calendar,
        ...(fromYear !== undefined && {
          fromYear,
          toYear: Math.max(fromYear, lastYear ?? fromYear),
        }),
        ...(isKey && { isKey }),
      },
    ];
  });
}
