import { describe, type Content } from '../model/content.js';
import type { Description } from '../model/description.js';
import { SheafError } from '../model/errors.js';
import { distinct, isDefined } from '../model/lists.js';
import { qualifiedName } from '../model/values/names.js';
import { wordsOf } from './words.js';

export const TEXT_FIELDS = ['title', 'creator', 'subject', 'abstract', 'identifier'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/** What a match adds to a record's relevance. One in the abstract adds nothing to being found. */
export const WEIGHTS: [fields: TextField[], weight: number][] = [
  [['title', 'identifier'], 3],
  [['creator', 'subject'], 1],
];

/** Among records of equal relevance, the shorter title is the closer match. */
export const LONGEST_TITLE = 999;

/** Each costs a pass over its part of the index, and a pasted paragraph has hundreds. */
const MOST_RANKED = 8;

const MAX_TEXT_LENGTH = 1000;
const MAX_PREFIXES = 10;

/** Words that follow one another in one value. With `prefix`, the last may go on. */
export interface Phrase {
  words: string[];
  prefix: boolean;
}

/** A record has a phrase of each group in `all`, and no phrase in `none`. No group finds nothing. */
export interface TextQuery {
  all: Phrase[][];
  none: Phrase[];
}

/** The phrases whose matches add to relevance. */
export function rankedPhrases({ all }: TextQuery): Phrase[] {
  const phrases = all.flat().slice(0, MOST_RANKED);
  const last = phrases.at(-1);
  // Words that stand together, as they were typed, count once more.
  if (last && phrases.length > 1) phrases.push({ ...last, words: phrases.flatMap((p) => p.words) });
  return phrases;
}

function localIdentifiers(content: Content): string[] {
  if (content.kind === 'archival-unit') return content.unit.unitIds;
  if (content.kind !== 'museum-object') return [];
  return [...content.object.inventoryNumbers, ...content.object.recordIds].map(
    ({ value }) => value,
  );
}

/** The values that are searched, as written, from a published record's content. */
export function searchedTexts(
  content: Content,
  sourceIdentifier: string | undefined,
  description: Description = describe(content),
): Record<TextField, string[]> {
  const values = (items: { value: string }[]): string[] => items.map(({ value }) => value);
  const identifiers = [...values(description.identifiers), ...localIdentifiers(content)];
  return {
    title: values(description.titles),
    creator: description.creators.map(qualifiedName),
    subject: values(description.subjects),
    abstract: values(description.abstracts),
    identifier: distinct([...identifiers, sourceIdentifier].filter(isDefined)),
  };
}

const QUOTES = '"“”„‟«»「」『』＂';
/** A quotation, which the end of the text closes too, or else what stands between spaces. */
const PIECE = new RegExp(
  `[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]?\\*?|[^\\s,;，；、。${QUOTES}]+`,
  'g',
);
/** A DOI is found however the record and the reader spell its resolver. */
const BEFORE_A_DOI = /(?:(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/|\bdoi: ?)(?=10\.)/gi;

function piecesOf(text: string): { typed: string; phrase: Phrase }[] {
  return [...text.replace(BEFORE_A_DOI, '').matchAll(PIECE)]
    .map(([typed]) => ({ typed, phrase: { words: wordsOf(typed), prefix: /\*\W?$/.test(typed) } }))
    .filter(({ phrase }) => phrase.words.length > 0);
}

const once = <Item>(items: Item[]): Item[] => distinct(items, (item) => JSON.stringify(item));

/**
 * Reads whatever a person types; undefined when it asks for nothing. A hyphen never excludes:
 * Finnish writes "Suomi 100 -hanke", and pasted titles are full of dashes.
 */
export function parseText(text: string): TextQuery | undefined {
  if (text.length > MAX_TEXT_LENGTH) {
    throw new SheafError(
      'BAD_INPUT',
      `The search has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}.`,
    );
  }
  if (/^[\s*]*$/.test(text)) return undefined;
  const pieces = piecesOf(text);
  if (pieces.filter(({ phrase }) => phrase.prefix).length > MAX_PREFIXES) {
    throw new SheafError('BAD_INPUT', `At most ${MAX_PREFIXES} words of a search may end in *.`);
  }
  // A title pasted in capitals must still find itself.
  const operators = text === text.toUpperCase() ? ['AND', 'OR'] : ['AND', 'OR', 'NOT'];
  const all: Phrase[][] = [];
  const none: Phrase[] = [];
  let operator: string | undefined;
  for (const [at, { typed, phrase }] of pieces.entries()) {
    const mayFollow = operator === undefined || (operator === 'AND' && typed === 'NOT');
    if (operators.includes(typed) && mayFollow && at > 0 && at < pieces.length - 1) {
      operator = typed;
      continue;
    }
    const followsExcluded = none.at(-1) === pieces[at - 2]?.phrase;
    if (operator === 'NOT' || (operator === 'OR' && followsExcluded)) none.push(phrase);
    else if (operator === 'OR') all.at(-1)?.push(phrase);
    else all.push([phrase]);
    operator = undefined;
  }
  return { all: once(all.map(once)), none: once(none) };
}
