import { distinct, groupBy } from '../model/lists.js';
import { memoize } from '../model/memoize.js';
import { STEMMERS, type Stemmer } from './stemmers.js';
import { ANY_LANGUAGE } from './text-languages.js';
import type { Forms, Phrase, TextQuery } from './text.js';
import { isPlainWord, SHORTEST_WORD, wordsOf } from './words.js';

// The index has words as they are written, and the query is given the other forms that the index
// holds. So an import stems nothing, and one index serves every language. Whether a record matches
// still depends on its own words alone.

/** A longer text has been pasted, and its words have the right forms already. */
const MOST_STEMMED = 16;

/** A stem of a typed word, and how the words that share it can start. */
interface Root {
  stemmer: Stemmer;
  stem: string;
  starts: string[];
}

function stemsOf({ stem, respell }: Stemmer, word: string): string[] {
  const respelt = respell?.(word) ?? word;
  const spellings = respelt === word ? [word] : [word, respelt];
  return spellings.map((spelling) => wordsOf(stem(spelling)).join(''));
}

const rootsOf = memoize((word): Root[] =>
  STEMMERS.filter(({ script }) => script.test(word)).flatMap((stemmer) =>
    distinct(stemsOf(stemmer, word))
      .filter(({ length }) => length >= SHORTEST_WORD)
      .map((stem) => {
        const others = stemmer.starts?.(stem).filter(({ length }) => length >= SHORTEST_WORD);
        return { stemmer, stem, starts: [stem, ...(others ?? [])] };
      }),
  ),
);

const startsWithAny = (word: string, starts: string[]): boolean =>
  starts.some((start) => word.startsWith(start));

/** Every form of the word starts with one of these. None starts with another. */
export function startsOfForms(word: string): string[] {
  const starts = distinct(rootsOf(word).flatMap((root) => root.starts));
  return starts.filter((start) => !starts.some((each) => each !== start && start.startsWith(each)));
}

/** The languages in which `other` is a form. Undefined when it is one in every record. */
function languagesJoining(roots: Root[], other: string): string[] | undefined {
  const languages: string[] = [];
  for (const { stemmer, stem, starts } of roots) {
    if (!startsWithAny(other, starts) || !stemsOf(stemmer, other).includes(stem)) continue;
    if (!stemmer.codes) return undefined;
    languages.push(...stemmer.codes);
    if (stem.length >= stemmer.shortestGuess) languages.push(ANY_LANGUAGE);
  }
  return distinct(languages).sort();
}

/** Those of `known`, which are distinct, that Snowball gives the same stem as the word. */
export function formsAmong(word: string, known: string[]): Forms[] {
  const [roots, starts] = [rootsOf(word), startsOfForms(word)];
  const found = known
    .filter((other) => other !== word && startsWithAny(other, starts) && isPlainWord(other))
    .map((other) => ({ other, languages: languagesJoining(roots, other) }))
    .filter(({ languages }) => languages?.length !== 0);
  return Array.from(groupBy(found, ({ languages }) => languages?.join()).values(), (group) => ({
    words: group.map(({ other }) => other),
    languages: group[0]?.languages,
  }));
}

function stemmable({ words: [word = '', ...more], prefix, isQuoted }: Phrase): string | undefined {
  return more.length === 0 && !prefix && !isQuoted && isPlainWord(word) ? word : undefined;
}

/** The words of a query that find their other forms too. */
export function stemmedWords({ all, none }: TextQuery): string[] {
  const words = [...all.flat(), ...none].flatMap((phrase) => stemmable(phrase) ?? []);
  return distinct(words).slice(0, MOST_STEMMED);
}

/** `formsOf` is asked once for each of `stemmedWords`. */
export function withForms(query: TextQuery, formsOf: (word: string) => Forms[]): TextQuery {
  const forms = new Map(stemmedWords(query).map((word) => [word, formsOf(word)]));
  const expand = (phrase: Phrase): Phrase => ({
    ...phrase,
    forms: forms.get(stemmable(phrase) ?? ''),
  });
  return { all: query.all.map((group) => group.map(expand)), none: query.none.map(expand) };
}
