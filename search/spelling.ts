import { compareText, distinct } from '../model/lists.js';
import { editDistance } from '../model/nearest.js';
import { FIELD_NAMES } from './text.js';
import { isPlainWord, placedWordsOf, wordsOf } from './words.js';

/** A shorter word is one slip away from too many others. */
const SHORTEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_SLIPS = 8;
/** A slip in these first letters is tried out letter by letter. The index finds any later one. */
const HEAD = 4;
/** What is looked up of each such try, which leaves room for a second slip. */
const LOOKED_UP = 6;
const BLOCK_SIZE = 128;

export const isCorrectable = (word: string): boolean =>
  word.length >= SHORTEST_CORRECTED && isPlainWord(word);

/** The letters that can be in a word of the index, from the same part of Unicode as this one's. */
function alphabetOf(word: string): string[] {
  const code = word.charCodeAt(1);
  const first = code - (code % BLOCK_SIZE);
  return Array.from({ length: BLOCK_SIZE }, (_, at) => String.fromCharCode(first + at)).filter(
    (letter) => /[\p{L}\p{M}]/u.test(letter) && wordsOf(letter)[0] === letter,
  );
}

/** Every word that is one slip away starts with one of these, and so do most that are two away. */
export function startsOfCorrections(word: string): string[] {
  const alphabet = alphabetOf(word);
  const tries: string[] = [];
  for (let at = 0; at < HEAD; at++) {
    const [before, typed, rest] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    tries.push(before + rest, before + rest.charAt(0) + typed + rest.slice(1));
    for (const letter of alphabet)
      tries.push(before + letter + rest, before + letter + typed + rest);
  }
  const starts = [word.slice(0, HEAD), ...tries.map((each) => each.slice(0, LOOKED_UP))];
  return distinct(starts).filter(isPlainWord);
}

export interface Correction {
  word: string;
  slips: number;
}

/** Those of `known` that may have been meant, the nearest first. */
export function correctionsAmong(typed: string, known: string[]): Correction[] {
  const most = typed.length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1;
  return distinct(known)
    .filter((word) => Math.abs(word.length - typed.length) <= most && isPlainWord(word))
    .map((word) => ({ word, slips: editDistance(typed, word) }))
    .filter(({ slips }) => slips > 0 && slips <= most)
    .sort((a, b) => a.slips - b.slips || compareText(a.word, b.word));
}

/** A word of the index with the accents that it has in these texts, in lower case. */
export function asWrittenIn(texts: string[], word: string): string {
  for (const text of texts.filter((each) => wordsOf(each).includes(word))) {
    const composed = text.normalize('NFC');
    const found = placedWordsOf(composed).find((each) => each.word === word);
    if (found) return composed.slice(found.start, found.end).toLowerCase().normalize('NFC');
  }
  return word;
}

/** The text with some words replaced. Quotes, operators and the names of fields stay as typed. */
export function respell(text: string, replacements: ReadonlyMap<string, string>): string {
  let result = text.normalize('NFC');
  for (const { word, start, end } of placedWordsOf(result).reverse()) {
    const replacement = replacements.get(word);
    if (replacement === undefined || (result[end] === ':' && FIELD_NAMES.has(word))) continue;
    const isCapitalised = /^\p{Lu}\p{Ll}/u.test(result.slice(start, end));
    const written = isCapitalised ? replacement.replace(/^./, (l) => l.toUpperCase()) : replacement;
    result = result.slice(0, start) + written + result.slice(end);
  }
  return result;
}
