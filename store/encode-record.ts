import { describe } from '../model/content.js';
import type { Body, Rendering } from '../model/record.js';
import { yearRangeOf } from '../model/values/year.js';
import { BODY_FACETS, facetValues, titleKey } from '../search/facets.js';
import { searchedTexts, TEXT_FIELDS } from '../search/fields.js';
import { foldBeyondAscii } from '../search/words.js';
import type { EncodedOutput, EncodedRecord, Output } from './backend.js';
import { isPacked, pack, packTogether, unpack } from './compression/packed.js';

// All the work of storing a record that needs no database, so that any thread can do it.

/**
 * Every live record has this rendering, and its body is packed with it. The other formats stay
 * plain: they have so many tags to expand that their lists would be a fifth slower.
 */
export const BODY_FOLLOWS = 'oai_dc';

/** The columns of `search_facts` that follow from a body. */
export const FACT_COLUMNS = ['title_length', 'title_key', 'last_year', ...BODY_FACETS];

/** A word that no text folds to, so that a phrase never runs from one value into the next. */
const BETWEEN_VALUES = ' ¶ ';

function searchEntryOf(
  body: Body,
  sourceIdentifier: string | undefined,
): Pick<EncodedOutput, 'words' | 'facts'> {
  const description = describe(body.content);
  const texts = searchedTexts(body.content, sourceIdentifier, description);
  const values = facetValues(body, description);
  const [title = ''] = texts.title;
  return {
    words: TEXT_FIELDS.map((field) => texts[field].map(foldBeyondAscii).join(BETWEEN_VALUES)),
    facts: [
      title.length,
      titleKey(title),
      yearRangeOf(body.content, description)?.to ?? null,
      ...BODY_FACETS.map((facet) => values[facet].join('\n')),
    ],
  };
}

const idsOf = ({ ids }: Rendering): string | null => (ids.length > 0 ? JSON.stringify(ids) : null);

export function encodeOutput(output: Output, sourceIdentifier: string | undefined): EncodedOutput {
  const { body, json = JSON.stringify(body) } = output;
  const shared = output.renderings.get(BODY_FOLLOWS);
  const [first, second] = shared ? packTogether(shared.containers, json) : [];
  const renderings: EncodedOutput['renderings'] = [];
  for (const [prefix, rendering] of output.renderings) {
    const containers = first && prefix === BODY_FOLLOWS ? first : rendering.containers;
    renderings.push([prefix, containers, idsOf(rendering)]);
  }
  const { words, facts } = searchEntryOf(body, sourceIdentifier);
  return { body: second ?? pack(json), renderings, words, facts };
}

/** Bytes that have come from another thread are no Buffer any more. */
export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, length);

export function decodeOutput(encoded: EncodedOutput): Output & { json: Buffer } {
  const renderings = new Map<string, Rendering>();
  let shared: Buffer | undefined;
  for (const [prefix, bytes, ids] of encoded.renderings) {
    let containers = asBuffer(bytes);
    if (isPacked(containers)) containers = Buffer.from(unpack((shared = containers)));
    renderings.set(prefix, { containers, ids: JSON.parse(ids ?? '[]') as string[] });
  }
  const json = unpack(asBuffer(encoded.body), shared);
  return { body: JSON.parse(json) as Body, json: Buffer.from(json), renderings };
}

/** `sourceIdentifier` is the one in the record's head, which is searched too. */
export function encodeRecord(
  original: string | undefined,
  output: Output | null | undefined,
  sourceIdentifier: string | undefined,
): EncodedRecord {
  return {
    // Alone: an original must stay readable whatever becomes of its public record.
    original: original === undefined ? undefined : pack(original),
    output: output ? encodeOutput(output, sourceIdentifier) : undefined,
  };
}
