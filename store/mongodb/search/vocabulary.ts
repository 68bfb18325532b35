import { distinct, slicesOf } from '../../../model/lists.js';
import { formsAmong, startsOfForms, stemmedWords, withForms } from '../../../search/forms.js';
import type { TextQuery } from '../../../search/text.js';
import { isPlainWord } from '../../../search/words.js';
import type { SearchFields } from '../schema.js';
import type { Session } from '../session.js';

// A text index cannot list its words, so a collection does. A word stays there after its last
// record has gone. That is harmless, as it finds nothing.

const WORDS_AT_ONCE = 50_000;
/** The common words come early, so there is little to gain from more. */
const MOST_REMEMBERED = 200_000;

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
  private readonly known = new Set<string>();

  /** For when a transaction fails, as the words that it added are then not stored. */
  forget(): void {
    this.known.clear();
  }

  /** `count` is how many words the collection has. Gives how many it has afterwards. */
  async add(session: Session, records: SearchFields[], count: number): Promise<number> {
    const { known } = this;
    // The store has been emptied.
    if (count < known.size) this.forget();
    const knowsAll = count === known.size;
    let added = 0;
    for (const words of slicesOf(this.unknownIn(records), WORDS_AT_ONCE)) {
      const missing = knowsAll ? words : await missingAmong(session, words);
      await session.insert(
        'words',
        missing.map((_id) => ({ _id })),
      );
      added += missing.length;
      for (const word of words) if (known.size < MOST_REMEMBERED) known.add(word);
    }
    return count + added;
  }

  private unknownIn(records: SearchFields[]): string[] {
    const unknown = new Set<string>();
    for (const text of records.flatMap(({ words }) => Object.values<string | undefined>(words))) {
      for (const word of text?.split(' ') ?? []) {
        if (!this.known.has(word) && isPlainWord(word)) unknown.add(word);
      }
    }
    // Copies, since a word that is cut from a text keeps all of that text in memory.
    return structuredClone([...unknown].sort());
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
