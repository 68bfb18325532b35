import type { CountsFragment } from '../api/operations.generated.js';
import { typeInWords } from '../record/kind.js';
import { inWords } from '../text/format.js';
import { languageName } from '../text/language.js';
import type { FacetDefinition } from './criteria.js';

type FacetName = FacetDefinition['name'];
export type Counted = CountsFragment['values'][number];

/** The spellings that the server takes for one value have one key. */
export function keyOf(facet: FacetName, value: string): string {
  switch (facet) {
    case 'source':
      return value;
    case 'language':
    case 'descriptionLanguage':
      return languageName(value).toLowerCase();
    case 'type':
      return value.replace(/[\s_-]/g, '').toLowerCase();
    case 'rights':
      return value
        .toLowerCase()
        .replace(/^https?:\/\/(?:www\.)?|\/(?:(?:deed|legalcode)[\w.-]*)?$/g, '');
    default:
      return value.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase();
  }
}

export const findValue = (
  facet: FacetName,
  value: string,
  among: Counted[] = [],
): Counted | undefined =>
  among.find((each) => keyOf(facet, each.value ?? '') === keyOf(facet, value));

/** A name for a value that the server has not counted. */
export function labelOf(facet: FacetName, value: string): string {
  if (value === '') return 'Unknown';
  if (facet === 'kind' || facet === 'access') return inWords(value);
  if (facet === 'language' || facet === 'descriptionLanguage') return languageName(value);
  return facet === 'type' && /^(?:[A-Z][a-z]+)+$/.test(value) ? typeInWords(value) : value;
}
