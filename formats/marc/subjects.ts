import type { Term, Text } from '../../model/description.js';
import { headingIn } from './names.js';
import { phrase, trimmed } from './punctuation.js';
import { fieldsOf, subfieldsOf, uriOf, valuesOf, type Field, type MarcRecord } from './record.js';
import { workIn } from './titles.js';

/** By the second indicator. With 7, `$2` names the thesaurus. */
const THESAURI: Partial<Record<string, string>> = {
  0: 'lcsh',
  1: 'lcshac',
  2: 'mesh',
  3: 'nal',
  5: 'cash',
  6: 'rvm',
};

function mainHeading(field: Field): string {
  if (/^6[01]/.test(field.tag)) return headingIn(field);
  return field.tag === '630' ? workIn(field) : phrase(subfieldsOf(field, 'abcd'), { b: '.' });
}

/** In these fields `$x` is a subdivision, and no note for staff. */
export function termIn(field: Field): Term {
  const parts = [mainHeading(field), ...valuesOf(field, 'vxyz').map(trimmed)];
  return {
    value: parts.filter((part) => part !== '').join(' -- '),
    scheme: THESAURI[field.ind2] ?? valuesOf(field, '2').map(trimmed)[0],
    uri: uriOf(field),
  };
}

const eachOf = (fields: Field[], codes: string): Text[] =>
  fields.flatMap((field) => valuesOf(field, codes)).map((value) => ({ value: trimmed(value) }));

export function subjectsOf(record: MarcRecord): Term[] {
  const headings = fieldsOf(record, '600', '610', '611', '630', '647', '648', '650', '651');
  return [...headings.map(termIn), ...eachOf(fieldsOf(record, '653'), 'a')];
}

/** The places that it is about. Where it was published is not among them. */
export function placesOf(record: MarcRecord): Text[] {
  return [
    ...eachOf(fieldsOf(record, '651'), 'a'),
    ...eachOf(fieldsOf(record, '650', '651'), 'z'),
    ...eachOf(fieldsOf(record, '662'), 'abcdfg'),
  ];
}
