import { memoize } from '../memoize.js';
import { fold } from './fold.js';
import { COAR_CODES, TERMS, TYPES_BY_SPECIFICITY, type ResourceType } from './type-vocabulary.js';

/** What a partner's word says. `isWhole` is false if the type was found among other words. */
export interface NamedType {
  type: ResourceType;
  specificity: number;
  isWhole: boolean;
}

const LONGEST_TERM_IN_WORDS = 6;
/** Anything longer is a description. */
const LONGEST_VALUE = 300;

const LEVELS = new Map<ResourceType, number>(
  TYPES_BY_SPECIFICITY.flatMap((types, level) => types.map((type) => [type, level] as const)),
);

function wordsOf(text: string): string[] {
  return fold(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).match(/[\p{L}\d]+/gu) ?? [];
}

const keyOf = (term: string): string => wordsOf(term).join('');

const entriesOf = (vocabulary: typeof TERMS, separator: RegExp): [string, ResourceType][] =>
  [...LEVELS.keys()].flatMap((type) =>
    (vocabulary[type]?.split(separator) ?? []).map((term): [string, ResourceType] => [term, type]),
  );

const BY_COAR_CODE = new Map(
  entriesOf(COAR_CODES, /\s+/).map(([code, type]) => [fold(code), type]),
);
const BY_OWN_NAME = new Map([...LEVELS.keys()].map((type) => [keyOf(type), type]));
const ALONE = new Map(BY_OWN_NAME);
const ANYWHERE = new Map<string, ResourceType>();
const ENDINGS: [string, ResourceType][] = [];
for (const [term, type] of entriesOf(TERMS, /,\s+/)) {
  const key = keyOf(term);
  ALONE.set(key, type);
  if (!term.startsWith('=')) ANYWHERE.set(key, type);
  if (term.startsWith('-')) ENDINGS.push([key, type]);
}

const singular = (key: string): string => key.replace(/s$/, '');

function named(type: ResourceType, key: string, isWhole: boolean): NamedType {
  // "Photograph" says more than "Text" does, though its type is as general.
  const isGeneral = /^(?:text|(?:still)?image)e?s?$/.test(key);
  return { type, specificity: 2 * (LEVELS.get(type) ?? 0) + Number(!isGeneral), isWhole };
}

function wholeTerm(words: string[]): NamedType | undefined {
  const key = words.join('');
  const type = ALONE.get(key) ?? ALONE.get(singular(key));
  return type && named(type, key, true);
}

/** The longest term wins at each place, so that a "book review" is no book. */
function termsAmong(words: string[]): NamedType[] {
  const found: NamedType[] = [];
  for (let at = 0; at < words.length; at++) {
    for (let length = Math.min(LONGEST_TERM_IN_WORDS, words.length - at); length > 0; length--) {
      const key = words.slice(at, at + length).join('');
      let type = ANYWHERE.get(key) ?? ANYWHERE.get(singular(key));
      if (length === 1) type ??= ENDINGS.find(([ending]) => key.endsWith(ending))?.[1];
      if (!type) continue;
      found.push(named(type, key, words.length === 1));
      at += length - 1;
      break;
    }
  }
  return found;
}

/** The first of the most specific. */
export function mostSpecific(types: NamedType[]): NamedType | undefined {
  let best: NamedType | undefined;
  for (const each of types) if (!best || each.specificity > best.specificity) best = each;
  return best;
}

function typesInPart(part: string): NamedType[] {
  const words = wordsOf(part);
  const whole = wholeTerm(words);
  return whole ? [whole] : termsAmong(words);
}

/** The type that one value names, as an address, a term or words. Undefined if it is not known. */
export const typeNamedBy = memoize((value): NamedType | undefined => {
  if (value.length > LONGEST_VALUE) return undefined;
  const code = /\bc_[\da-z]{4,8}\b|\b[\da-z]{4}-[\da-z]{4}\b/.exec(value.toLowerCase())?.[0] ?? '';
  const coar = BY_COAR_CODE.get(code);
  if (coar) return named(coar, keyOf(coar), true);
  // Of an address, only the end is the term.
  const text = value.replace(/(?:https?:\/\/|info:)\S*[/#](?=[^\s/#])/gi, '');
  return wholeTerm(wordsOf(text)) ?? mostSpecific(text.split(/[;|/:]/).flatMap(typesInPart));
});

/** DataCite's own spelling of a value of its list. */
export const generalTypeNamed = memoize((value) => BY_OWN_NAME.get(keyOf(value)));
