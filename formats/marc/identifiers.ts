import type { Identifier } from '../../model/description.js';
import { trimmed } from './punctuation.js';
import { valuesOf, type Field, type MarcRecord } from './record.js';

/** By the first indicator of 024. With 7, `$2` names the scheme. */
const STANDARD_NUMBERS: Partial<Record<string, string>> = {
  0: 'ISRC',
  1: 'UPC',
  2: 'ISMN',
  3: 'EAN13',
};

function identifierIn(field: Field, value: string): Identifier | undefined {
  switch (field.tag) {
    case '010':
      return { value: value.replace(/ |\/.*/g, ''), type: 'LCCN' };
    case '020':
    case '022':
      // Older records add the binding or the price.
      return {
        value: /^[\dX-]*/i.exec(value)?.[0] ?? '',
        type: field.tag === '020' ? 'ISBN' : 'ISSN',
      };
    case '024': {
      const scheme = valuesOf(field, '2')[0]?.toUpperCase().replace(/^HDL$/, 'Handle');
      const type = STANDARD_NUMBERS[field.ind1] ?? scheme;
      return type === undefined
        ? undefined
        : { value: field.ind1 === '7' ? value : trimmed(value), type };
    }
    case '035':
      // The others are numbers in some library's own system.
      return value.startsWith('(OCoLC)') ? { value, type: 'OCLC' } : undefined;
    default:
      return undefined;
  }
}

/** Only `$a`: cancelled and wrong numbers stand in other subfields. */
export function identifiersOf({ fields }: MarcRecord): Identifier[] {
  return fields
    .filter(({ tag }) => tag.startsWith('0'))
    .flatMap((field) => valuesOf(field, 'a').flatMap((value) => identifierIn(field, value) ?? []));
}
