import { BODY_FACETS, facetKey, type BodyFacet } from '../../../search/facets.js';
import { TEXT_FIELDS } from '../../../search/fields.js';
import { withSingleSpaces } from '../../../search/words.js';
import type { EncodedOutput } from '../../backend.js';
import type { FacetValue, SearchFields } from '../schema.js';

/** For each field and each facet, so that all of them together fit in one document. */
const MOST_CHARACTERS = 400_000;
/** What BSON spends on a facet's value besides its text, in the same measure. */
const VALUE_OVERHEAD = 10;

/** A space stands on both sides of each word, and a mark that is no word between two values. */
function wordsField(folded = ''): string | undefined {
  if (folded === '') return undefined;
  const text = ` ${withSingleSpaces(folded)} `;
  return text.length <= MOST_CHARACTERS
    ? text
    : text.slice(0, text.lastIndexOf(' ', MOST_CHARACTERS) + 1);
}

function facetField(facet: BodyFacet, lines = ''): FacetValue[] | undefined {
  if (lines === '') return undefined;
  const values: FacetValue[] = [];
  let room = MOST_CHARACTERS;
  for (const name of lines.split('\n')) {
    if ((room -= name.length + VALUE_OVERHEAD) < 0) break;
    const key = facetKey(facet, name);
    values.push(key === name ? key : { key, name });
  }
  return values;
}

/** In the order of `FACT_COLUMNS`. */
type Facts = [titleLength: number, titleKey: string, lastYear: number | null, ...facets: string[]];

export function searchFieldsOf(output: EncodedOutput): SearchFields {
  const [titleLength, title, lastYear, ...values] = output.facts as Facts;
  const words: SearchFields['words'] = {};
  for (const [at, field] of TEXT_FIELDS.entries()) words[field] = wordsField(output.words[at]);
  const facets: SearchFields['facets'] = {};
  for (const [at, facet] of BODY_FACETS.entries()) facets[facet] = facetField(facet, values[at]);
  const year = facets.year && Number(facets.year[0]);
  return {
    words,
    facets,
    title: title || undefined,
    titleLength,
    year,
    lastYear: lastYear === null || lastYear === year ? undefined : lastYear,
  };
}
