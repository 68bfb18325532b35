import type { Document } from 'mongodb';
import { scoresOf } from '../../../search/relevance.js';
import type { Phrase, TextQuery } from '../../../search/text.js';
import { variantsOf, type Variant } from '../../../search/variants.js';

// MongoDB's text index finds records with any of some words, and knows no prefixes. So it only
// gives the candidates, and each is then tested against the whole query.

/** The index drops what Unicode calls a diacritic, which can be all of a word. */
const INDEXED = /(?!\p{Diacritic})[\p{Ll}\p{Lo}\p{Nd}]/u;

/** Words hold only letters and digits, so nothing typed can reach the regular expression's syntax. */
function hasVariant({ runs, prefix, fields, languages }: Variant): Document {
  const texts = runs.map((run) => ` ${run.join(' ')}${prefix ? '' : ' '}`);
  const isIn = (input: string): Document =>
    texts.length > 1
      ? { $regexMatch: { input, regex: texts.join('|') } }
      : { $gte: [{ $indexOfBytes: [input, texts[0]] }, 0] };
  const isFound = { $or: fields.map((field) => isIn(`$search.words.${field}`)) };
  if (!languages) return isFound;
  const own = { $ifNull: ['$search.facets.textLanguage', []] };
  return { $and: [{ $size: { $setIntersection: [own, languages] } }, isFound] };
}

const hasAny = (variants: Variant[]): Document => ({ $or: variants.map(hasVariant) });

/** A longer word is likely to be rarer. Empty when the index has none of them. */
function longestWord({ words, prefix }: Phrase): string {
  return (prefix ? words.slice(0, -1) : words)
    .filter((word) => INDEXED.test(word))
    .reduce((longest, word) => (word.length > longest.length ? word : longest), '');
}

/** Every match has one of these words. Undefined when each record has to be tested. */
export function candidateWords({ all }: TextQuery): string | undefined {
  const shortest = (group: Phrase[]): number =>
    Math.min(...group.map((phrase) => longestWord(phrase).length));
  const [best] = all.toSorted((a, b) => shortest(b) - shortest(a));
  if (!best || shortest(best) === 0) return undefined;
  const formsOf = ({ forms = [] }: Phrase): string[] => forms.flatMap(({ words }) => words);
  return best.flatMap((phrase) => [longestWord(phrase), ...formsOf(phrase)]).join(' ');
}

export function matchesText({ all, none }: TextQuery): Document | false {
  const anyOf = (phrases: Phrase[]): Document => hasAny(phrases.flatMap((p) => variantsOf(p)));
  return all.length > 0 && { $and: [...all.map(anyOf), { $not: [anyOf(none)] }] };
}

export function relevance(text: TextQuery): Document {
  const scores = scoresOf(text).map(({ variants, points }) => ({
    $cond: [hasAny(variants), points, 0],
  }));
  return { $add: [0, ...scores] };
}
