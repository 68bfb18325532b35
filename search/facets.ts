import { describe } from '../model/content.js';
import type { Description } from '../model/description.js';
import { distinct, isDefined } from '../model/lists.js';
import type { Body } from '../model/record.js';
import { recogniseStatement } from '../model/rights/statements.js';
import { truncate } from '../model/strings.js';
import { normaliseLanguage } from '../model/values/language-tags.js';
import { languageCodesIn, languageCodesOf } from '../model/values/languages.js';
import { withQualifiedNames } from '../model/values/names.js';
import { resourceTypeOf } from '../model/values/resource-type.js';
import { TYPES_BY_SPECIFICITY } from '../model/values/type-vocabulary.js';
import { yearOf } from '../model/values/year.js';
import { descriptionLanguagesOf, textLanguagesOf } from './text-languages.js';
import { wordsOf } from './words.js';

/**
 * The facets that follow from a record's body. `field` names each field that it has filled, and
 * `textLanguage` decides which forms of a word find it.
 */
export const BODY_FACETS = [
  'language',
  'descriptionLanguage',
  'kind',
  'subject',
  'creator',
  'publisher',
  'place',
  'type',
  'year',
  'rights',
  'access',
  'field',
  'textLanguage',
] as const;
export type BodyFacet = (typeof BODY_FACETS)[number];

/** A source can be renamed and a set redefined, so these two are worked out when asked for. */
export type Facet = BodyFacet | 'source' | 'set';

const LISTS = [
  'creators',
  'contributors',
  'subjects',
  'abstracts',
  'publishers',
  'dates',
  'places',
  'types',
  'languages',
  'identifiers',
  'links',
  'media',
] as const;

/** The fields whose presence is counted. */
export const COUNTED_FIELDS = [...LISTS, 'year', 'rights'] as const;
type CountedField = (typeof COUNTED_FIELDS)[number];

/** Some partners put a whole abstract in a subject. */
const LONGEST_VALUE = 300;
const TITLE_KEY_LENGTH = 80;

/** Latin words with single spaces between them, which are composed already. */
const TIDY = /^(?!.* {2})[!-~¡-ɏ][ -~¡-ɏ]{0,299}(?<! )$/;

function tidy(value: string): string {
  const text = TIDY.test(value) ? value : value.normalize('NFC').replace(/\s+/g, ' ').trim();
  if (text.length <= LONGEST_VALUE) return text;
  return text.slice(0, LONGEST_VALUE).replace(/[\ud800-\udbff ]$/, '');
}

const nameKey = (tidied: string): string => tidied.toLowerCase();

const typeKey = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();
const TYPES = new Map(TYPES_BY_SPECIFICITY.flat().map((type) => [typeKey(type), type]));

/** Values with one key are one bucket. It also puts what someone asks for in the stored form. */
export function facetKey(facet: Facet, value: string): string {
  switch (facet) {
    case 'subject':
    case 'creator':
    case 'publisher':
    case 'place':
      return nameKey(tidy(value));
    case 'language':
    case 'descriptionLanguage':
      return normaliseLanguage(value) ?? languageCodesIn(value)[0] ?? value;
    case 'type':
      return TYPES.get(typeKey(value)) ?? value;
    case 'rights':
      return recogniseStatement(value)?.uri ?? value;
    default:
      return value;
  }
}

const names = (items: { value: string }[]): string[] =>
  distinct(items.map(({ value }) => tidy(value)).filter(Boolean), nameKey);

/** No two values of a facet share a key, and none has a line break. An empty list is "unknown". */
export function facetValues(
  { content, tier }: Body,
  description: Description = describe(content),
): Record<BodyFacet, string[]> {
  const year = yearOf(content, description);
  const field: CountedField[] = LISTS.filter((name) => description[name].length > 0);
  if (year !== undefined) field.push('year');
  if (tier.statement !== undefined) field.push('rights');
  const language = languageCodesOf(description);
  const descriptionLanguage = descriptionLanguagesOf(description);
  return {
    language,
    descriptionLanguage,
    textLanguage: textLanguagesOf(description, [...language, ...descriptionLanguage]),
    kind: [content.kind],
    subject: names(description.subjects),
    creator: names(withQualifiedNames(description.creators)),
    publisher: names(description.publishers),
    place: names(description.places),
    type: [resourceTypeOf(content)].filter(isDefined),
    year: year === undefined ? [] : [String(year)],
    rights: tier.statement === undefined ? [] : [tier.statement],
    access: [tier.access],
    field,
  };
}

/** Orders titles blind to case, accents and punctuation, with "Box 2" before "Box 10". */
export function titleKey(title: string): string {
  const key = wordsOf(title.slice(0, 2 * TITLE_KEY_LENGTH))
    .join(' ')
    .replace(/\d+/g, (digits) => `${Math.min(digits.length, 9)}${digits}`);
  return truncate(key, TITLE_KEY_LENGTH);
}
