import { SheafError } from '../model/errors.js';
import { distinctData } from '../model/lists.js';
import type { TextField } from './fields.js';
import { wordsOf } from './words.js';

export const MAX_TEXT_LENGTH = 1000;
const MAX_PREFIXES = 10;

/** Other forms of a word. With `languages`, only in a record that has one as a `textLanguage`. */
export interface Forms {
  words: string[];
  languages?: string[];
}

/** Words that follow one another in one value. With `prefix`, the last may go on. */
export interface Phrase {
  words: string[];
  prefix: boolean;
  /** A quotation has no other forms, but it may be a name in another order. */
  isQuoted: boolean;
  /** Undefined for all of them. */
  fields?: readonly TextField[];
  /** Added by `withForms`. */
  forms?: Forms[];
}

/** A record has a phrase of each group in `all`, and no phrase in `none`. No group finds nothing. */
export interface TextQuery {
  all: Phrase[][];
  none: Phrase[];
}

/** What may stand before a colon, and where it looks. */
export const FIELD_NAMES: ReadonlyMap<string, readonly TextField[]> = new Map([
  ['title', ['title']],
  ['creator', ['creator']],
  ['author', ['creator']],
  ['contributor', ['contributor']],
  ['subject', ['subject']],
  ['place', ['place']],
  ['publisher', ['publisher']],
  ['type', ['type']],
  ['abstract', ['abstract']],
  ['identifier', ['identifier', 'address']],
]);

const QUOTES = '"“”„‟«»「」『』＂';
const FIELD = `(?<name>${[...FIELD_NAMES.keys()].join('|')}):(?<space>\\s*)`;
/** The end of the text closes it too. */
const QUOTATION = `(?<quotation>[${QUOTES}][^${QUOTES}]*[${QUOTES}]?\\*?)`;
const BETWEEN_SPACES = `(?<plain>[^\\s,;，；、。${QUOTES}]+)`;
const PIECE = new RegExp(`(?:${FIELD})?(?:${QUOTATION}|${BETWEEN_SPACES})`, 'gi');
/** A DOI is found however the record and the reader spell its resolver. */
const BEFORE_A_DOI = /(?:(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/|\bdoi: ?)(?=10\.)/gi;

/** A record must have one of its phrases. */
interface Piece {
  typed: string;
  phrases: Phrase[];
}

function pieceOf({ 0: typed, groups = {} }: RegExpExecArray): Piece {
  const { name = '', space, quotation, plain } = groups;
  const words = wordsOf(quotation ?? plain ?? '');
  if (words.length === 0) return { typed, phrases: [] };
  const phrase = { words, prefix: /\*\W?$/.test(typed), isQuoted: quotation !== undefined };
  const inField = { ...phrase, fields: FIELD_NAMES.get(name.toLowerCase()) };
  // With a space it may as well be part of a title: "A sense of place: Oulu".
  return { typed, phrases: space ? [{ ...phrase, words: wordsOf(typed) }, inField] : [inField] };
}

function piecesOf(text: string): Piece[] {
  const matches = text.replace(BEFORE_A_DOI, '').matchAll(PIECE);
  return Array.from(matches, pieceOf).filter(({ phrases }) => phrases.length > 0);
}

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
  if (pieces.filter(({ phrases }) => phrases[0]?.prefix).length > MAX_PREFIXES) {
    throw new SheafError('BAD_INPUT', `At most ${MAX_PREFIXES} words of a search may end in *.`);
  }
  // A title pasted in capitals must still find itself.
  const operators = text === text.toUpperCase() ? ['AND', 'OR'] : ['AND', 'OR', 'NOT'];
  const all: Phrase[][] = [];
  const none: Phrase[] = [];
  let operator: string | undefined;
  let group: Phrase[] = [];
  for (const [at, { typed, phrases }] of pieces.entries()) {
    const mayFollow = operator === undefined || (operator === 'AND' && typed === 'NOT');
    if (operators.includes(typed) && mayFollow && at > 0 && at < pieces.length - 1) {
      operator = typed;
      continue;
    }
    if (operator === 'NOT') group = none;
    else if (operator !== 'OR') all.push((group = []));
    group.push(...phrases);
    operator = undefined;
  }
  return { all: distinctData(all.map(distinctData)), none: distinctData(none) };
}
