import { distinct } from '../model/lists.js';
import { searchedTexts } from '../search/fields.js';
import type { SearchFilter } from '../search/query.js';
import * as spelling from '../search/spelling.js';
import { MAX_TEXT_LENGTH, parseText, type Phrase, type TextQuery } from '../search/text.js';
import type { ReadStore } from '../store/read-store.js';

// The index may still hold words of records that are gone. So it only gives candidates, and a word
// is offered only after a search of what is public now has found it in that very form.

/** With this many hits, or a word in this many records, the spelling is taken to be right. */
const ENOUGH = 3;
/** A word that some record has is corrected only to one that is this many times as common. */
const TIMES_AS_COMMON = 10;
// Each of these costs a search, or several.
const MOST_EXAMINED = 12;
const MOST_CORRECTED = 3;
const MOST_CANDIDATES = 20;
const MOST_TRIES = 5;

/** One word of the text, and how many records it finds by itself. */
interface TypedWord {
  word: string;
  phrase: Phrase;
  count: number;
}

interface Candidate extends spelling.Correction {
  count: number;
}

const searchFor = (phrase: Phrase): SearchFilter => ({
  deleted: 'EXCLUDE',
  text: { all: [[phrase]], none: [] },
});

const searchForExactly = (word: string, { phrase }: TypedWord): SearchFilter =>
  searchFor({ ...phrase, words: [word], isQuoted: true });

async function countOf(store: ReadStore, filter: SearchFilter): Promise<number> {
  return (await store.search({ filter, total: true, groups: [] })).total ?? 0;
}

/** The words that find nothing, or else those that find little. */
async function doubtfulWords(store: ReadStore, { all }: TextQuery): Promise<TypedWord[]> {
  const words = all
    .flat()
    .flatMap((phrase) =>
      (phrase.prefix ? phrase.words.slice(0, -1) : phrase.words)
        .filter(spelling.isCorrectable)
        .map((word) => ({ word, phrase: { ...phrase, words: [word], prefix: false } })),
    );
  const counted: TypedWord[] = [];
  for (const each of distinct(words, ({ word }) => word).slice(0, MOST_EXAMINED)) {
    counted.push({ ...each, count: await countOf(store, searchFor(each.phrase)) });
  }
  const unknown = counted.filter(({ count }) => count === 0);
  const doubtful = unknown.length > 0 ? unknown : counted.filter(({ count }) => count < ENOUGH);
  return doubtful.slice(0, MOST_CORRECTED);
}

/** The nearest first, and then the commonest. */
async function candidatesFor(store: ReadStore, typed: TypedWord): Promise<Candidate[]> {
  const known = await store.wordsStartingWith(spelling.startsOfCorrections(typed.word));
  const candidates: Candidate[] = [];
  for (const each of spelling.correctionsAmong(typed.word, known).slice(0, MOST_CANDIDATES)) {
    if (typed.count > 0 && each.slips > 1) break;
    const count = await countOf(store, searchForExactly(each.word, typed));
    if (count >= Math.max(TIMES_AS_COMMON * typed.count, 1)) candidates.push({ ...each, count });
  }
  return candidates.sort((a, b) => a.slips - b.slips || b.count - a.count);
}

/** The index has "tyo", and the reader should be offered "työ". */
async function withAccents(store: ReadStore, word: string, typed: TypedWord): Promise<string> {
  const { page } = await store.search({
    filter: searchForExactly(word, typed),
    page: { sort: 'relevance', limit: 1 },
    total: false,
    groups: [],
  });
  const { body, sourceIdentifier } = page?.entries[0]?.record ?? {};
  const texts = body ? Object.values(searchedTexts(body.content, sourceIdentifier)).flat() : [];
  return spelling.asWrittenIn(texts, word);
}

/** The filter's text with its spelling corrected, if that finds more than its `found` records. */
export async function suggest(
  store: ReadStore,
  filter: SearchFilter,
  found: number,
): Promise<string | undefined> {
  const { text, typedText } = filter;
  if (!text || typedText === undefined || found >= ENOUGH) return undefined;
  const choices: { typed: TypedWord; candidates: Candidate[] }[] = [];
  for (const typed of await doubtfulWords(store, text)) {
    choices.push({ typed, candidates: await candidatesFor(store, typed) });
  }
  const rounds = Math.max(0, ...choices.map(({ candidates }) => candidates.length));
  for (let round = 0; round < Math.min(rounds, MOST_TRIES); round++) {
    const replacements = new Map<string, string>();
    for (const { typed, candidates } of choices) {
      const { word } = candidates[round] ?? candidates[0] ?? {};
      if (word) replacements.set(typed.word, await withAccents(store, word, typed));
    }
    const suggestion = spelling.respell(typedText, replacements);
    if (suggestion.length > MAX_TEXT_LENGTH) continue;
    if ((await countOf(store, { ...filter, text: parseText(suggestion) })) > found)
      return suggestion;
  }
  return undefined;
}
