import type { DateText } from '../../model/description.js';
import { isPublication } from './names.js';
import { trimmed } from './punctuation.js';
import { fieldsOf, fixedData, valuesOf, type Field, type MarcRecord } from './record.js';

/** Types of date in 008/06 whose second year ends a range. In the others it is of something else. */
const RANGE = /[cdikmqu]/;
/** Types of record in the leader that are never published: manuscripts and archival material. */
const UNPUBLISHED = /[dfpt]/;

/** `9999` means that it still appears. */
const isYear = (text: string): boolean => /^\d{4}$/.test(text) && text !== '0000' && text < '2200';

function codedDate(record: MarcRecord, type: string): DateText | undefined {
  const kind = fixedData(record, 6);
  const [first, second] = [fixedData(record, 7, 10), fixedData(record, 11, 14)];
  // With `b`, the date is before the common era and stands elsewhere.
  if (kind === 'b' || !isYear(first)) return undefined;
  const fromYear = Number(first);
  if (RANGE.test(kind) && second === '9999') return { value: `${first}-`, type, fromYear };
  const last = RANGE.test(kind) && isYear(second) && second > first ? second : first;
  return {
    value: last === first ? first : `${first}-${last}`,
    type,
    fromYear,
    toYear: Number(last),
  };
}

/** `196u` is some year of the 1960s, and `19uu` of that century. */
function vagueDate(record: MarcRecord, type: string): DateText[] {
  const year = fixedData(record, 7, 10);
  if (!/^(?:1\d|20)[\du]u$/.test(year)) return [];
  const [from, to] = [year.replaceAll('u', '0'), year.replaceAll('u', '9')];
  return [{ value: `${from}-${to}`, type }];
}

function typeOf(field: Field, usual: string): string | undefined {
  if (isPublication(field)) return usual;
  return field.ind2 === '0' ? 'Created' : field.ind2 === '4' ? 'Copyrighted' : undefined;
}

/** 008 comes first and so gives the year, since an imprint may count by another calendar. */
export function datesOf(record: MarcRecord): DateText[] {
  const imprints = fieldsOf(record, '260', '264').filter((field) => !field.isOtherScript);
  const isOnlyProduced = !imprints.some(isPublication) && imprints.some(({ ind2 }) => ind2 === '0');
  const usual = isOnlyProduced || UNPUBLISHED.test(record.leader.charAt(6)) ? 'Created' : 'Issued';
  const written = imprints.flatMap((field): DateText[] => {
    const type = typeOf(field, usual);
    const values = valuesOf(field, 'c').map(trimmed);
    return type
      ? values.filter((value) => /\d|^M/.test(value)).map((value) => ({ value, type }))
      : [];
  });
  const coded = codedDate(record, usual);
  if (!coded) return written.length > 0 ? written : vagueDate(record, usual);
  const saysMore = ({ value, type }: DateText): boolean =>
    type !== usual || value.replace(/[[\]c©]/g, '').trim() !== coded.value;
  return [coded, ...written.filter(saysMore)];
}
