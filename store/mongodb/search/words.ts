import type { Document } from 'mongodb';
import { rankedPhrases, TEXT_FIELDS, WEIGHTS } from '../../../search/text.js';
import type { Phrase, TextField, TextQuery } from '../../../search/text.js';

// MongoDB's text index finds records with any of some words, and knows no prefixes. So it only
// gives the candidates, and each is then tested against the whole query.

/** The index drops what Unicode calls a diacritic, which can be all of a word. */
const INDEXED = /(?!\p{Diacritic})[\p{Ll}\p{Lo}\p{Nd}]/u;

function hasPhrase(
  { words, prefix }: Phrase,
  fields: readonly TextField[] = TEXT_FIELDS,
): Document {
  const text = ` ${words.join(' ')}${prefix ? '' : ' '}`;
  return {
    $or: fields.map((field) => ({
      $gte: [{ $indexOfBytes: [`$search.words.${field}`, text] }, 0],
    })),
  };
}

/** A longer word is likely to be rarer. Empty when the index has none of them. */
function longestWord({ words, prefix }: Phrase): string {
  return (prefix ? words.slice(0, -1) : words)
    .filter((word) => INDEXED.test(word))
    .reduce((longest, word) => (word.length > longest.length ? word : longest), '');
}

/** Every match has one of these words. Undefined when each record has to be tested. */
export function candidateWords({ all }: TextQuery): string | undefined {
  const shortest = (words: string[]): number => Math.min(...words.map(({ length }) => length));
  const [best] = all
    .map((group) => group.map(longestWord))
    .sort((a, b) => shortest(b) - shortest(a));
  return best && shortest(best) > 0 ? best.join(' ') : undefined;
}

export function matchesText({ all, none }: TextQuery): Document | false {
  const anyOf = (phrases: Phrase[]): Document => ({ $or: phrases.map((each) => hasPhrase(each)) });
  return all.length > 0 && { $and: [...all.map(anyOf), { $not: [anyOf(none)] }] };
}

export function relevance(text: TextQuery): Document {
  const scores = rankedPhrases(text).flatMap((phrase) =>
    WEIGHTS.map(([fields, weight]) => ({ $cond: [hasPhrase(phrase, fields), weight, 0] })),
  );
  return { $add: [0, ...scores] };
}
