import { describe } from '../../../model/content.js';
import type { Body } from '../../../model/record.js';
import { yearRangeOf } from '../../../model/values/year.js';
import { BODY_FACETS, facetKey, facetValues, titleKey } from '../../../search/facets.js';
import type { BodyFacet } from '../../../search/facets.js';
import { searchedTexts, TEXT_FIELDS } from '../../../search/fields.js';
import { spacedWordsOf } from '../../../search/words.js';
import type { RecordHead } from '../../backend.js';
import type { FacetValue, SearchFields } from '../schema.js';

/** For each field and each facet, so that all of them together fit in one document. */
const MOST_CHARACTERS = 400_000;
/** What BSON spends on a facet's value besides its text, in the same measure. */
const VALUE_OVERHEAD = 10;

/** A space stands on both sides of each word, and a mark that is no word between two values. */
function wordsField(values: string[]): string | undefined {
  if (values.length === 0) return undefined;
  const text = ` ${values.map(spacedWordsOf).join(' | ')} `;
  return text.length <= MOST_CHARACTERS
    ? text
    : text.slice(0, text.lastIndexOf(' ', MOST_CHARACTERS) + 1);
}

function facetField(facet: BodyFacet, names: string[]): FacetValue[] | undefined {
  let room = MOST_CHARACTERS;
  const values = names
    .filter((name) => (room -= name.length + VALUE_OVERHEAD) >= 0)
    .map((name) => {
      const key = facetKey(facet, name);
      return key === name ? key : { key, name };
    });
  return values.length > 0 ? values : undefined;
}

export function searchFieldsOf(head: RecordHead, body: Body): SearchFields {
  const description = describe(body.content);
  const texts = searchedTexts(body.content, head.sourceIdentifier, description);
  const values = facetValues(body, description);
  const years = yearRangeOf(body.content, description);
  const [title = ''] = texts.title;
  const words = TEXT_FIELDS.map((field) => [field, wordsField(texts[field])]);
  return {
    words: Object.fromEntries(words) as SearchFields['words'],
    facets: Object.fromEntries(
      BODY_FACETS.map((facet) => [facet, facetField(facet, values[facet])]),
    ),
    title: titleKey(title) || undefined,
    titleLength: title.length,
    year: years?.from,
    lastYear: years && years.to > years.from ? years.to : undefined,
  };
}
