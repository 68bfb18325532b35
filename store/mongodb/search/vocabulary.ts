import { distinct, gather, slicesOf } from '../../../model/lists.js';
import { NumberSet } from '../../../model/number-set.js';
import { formsAmong, startsOfForms, stemmedWords, withForms } from '../../../search/forms.js';
import type { TextQuery } from '../../../search/text.js';
import { isPlainWord } from '../../../search/words.js';
import type { SearchFields } from '../schema.js';
import type { Session } from '../session.js';

// A text index cannot list its words, so a collection does. A word stays there after its last
// record has gone. That is harmless, as it finds nothing.

const WORDS_AT_ONCE = 50_000;
/** They take 16 MB. The common words come early, so there is little to gain from more. */
const MOST_REMEMBERED = 1_000_000;
const SPACE = 0x20;

/**
 * Visits each word of a text that has single spaces around them, with a hash of 52 bits. To cut each
 * out as a string and look that up would take a tenth of an import's CPU.
 */
function forEachWord(
  text: string,
  visit: (hash: number, start: number, end: number) => void,
): void {
  let [low, high, start] = [0, 0, 1];
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) {
      visit((high >>> 12) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) + 1, start, at);
      low = high = 0;
      start = at + 1;
    } else {
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul((high ^ (high >>> 15)) + code, 0x9e3779b1);
    }
  }
}

async function missingAmong(session: Session, words: string[]): Promise<string[]> {
  const options = { projection: { _id: 1 } };
  const stored = await session.fields<{ _id: string }>('words', { _id: { $in: words } }, options);
  const found = new Set(stored.map(({ _id }) => _id));
  return words.filter((word) => !found.has(word));
}

/**
 * Adds words to the collection, and remembers those that it has. Looking up every word of every
 * batch would take a fifth of an import's time.
 */
export class Vocabulary {
  private known = new NumberSet();

  /** For when a transaction fails, as the words that it added are then not stored. */
  forget(): void {
    this.known = new NumberSet();
  }

  /** `count` is how many words the collection has. Gives how many it has afterwards. */
  async add(session: Session, records: SearchFields[], count: number): Promise<number> {
    // The store has been emptied.
    if (count < this.known.size) this.forget();
    const { known } = this;
    const knowsAll = count === known.size;
    const unknown = this.unknownIn(records);
    let added = 0;
    for (const words of slicesOf([...unknown.values()].sort(), WORDS_AT_ONCE)) {
      const missing = knowsAll ? words : await missingAmong(session, words);
      await session.insert(
        'words',
        missing.map((_id) => ({ _id })),
      );
      added += missing.length;
    }
    for (const hash of unknown.keys()) if (known.size < MOST_REMEMBERED) known.add(hash);
    return count + added;
  }

  /** By their hashes. */
  private unknownIn(records: SearchFields[]): Map<number, string> {
    const unknown = new Map<number, string>();
    for (const text of gather(records, ({ words }) => Object.values<string | undefined>(words))) {
      if (text === undefined) continue;
      forEachWord(text, (hash, start, end) => {
        if (this.known.has(hash)) return;
        const word = text.slice(start, end);
        if (isPlainWord(word)) unknown.set(hash, word);
      });
    }
    return unknown;
  }
}

export async function wordsStartingWith(
  session: Session,
  starts: string[],
  maxTimeMS: number,
): Promise<string[]> {
  if (starts.length === 0) return [];
  const $or = starts.map((start) => ({ _id: { $gte: start, $lt: `${start}\u{10ffff}` } }));
  const options = { projection: { _id: 1 }, maxTimeMS };
  return (await session.fields<{ _id: string }>('words', { $or }, options)).map(({ _id }) => _id);
}

export async function expand(
  session: Session,
  text: TextQuery,
  maxTimeMS: number,
): Promise<TextQuery> {
  const starts = distinct(stemmedWords(text).flatMap(startsOfForms));
  const known = await wordsStartingWith(session, starts, maxTimeMS);
  return withForms(text, (word) => formsAmong(word, known));
}
