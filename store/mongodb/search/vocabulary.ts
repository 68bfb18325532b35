import { distinct, slicesOf } from '../../../model/lists.js';
import { formsAmong, startsOfForms, stemmedWords, withForms } from '../../../search/forms.js';
import type { TextQuery } from '../../../search/text.js';
import { isPlainWord } from '../../../search/words.js';
import type { SearchFields } from '../schema.js';
import type { Session } from '../session.js';

// A text index cannot list its words, so a collection does. A word stays there after its last
// record has gone. That is harmless, as it finds nothing.

const WORDS_AT_ONCE = 50_000;

export async function addWords(session: Session, records: SearchFields[]): Promise<void> {
  const seen = new Set<string>();
  for (const text of records.flatMap(({ words }) => Object.values<string | undefined>(words))) {
    for (const word of text?.split(' ') ?? []) seen.add(word);
  }
  const words = [...seen].filter(isPlainWord);
  for (const some of slicesOf(words, WORDS_AT_ONCE)) {
    const missing = new Set(some);
    const filter = { _id: { $in: [...missing] } };
    const known = await session.fields<{ _id: string }>('words', filter, {
      projection: { _id: 1 },
    });
    for (const { _id } of known) missing.delete(_id);
    await session.write(
      'words',
      Array.from(missing, (word) => ({ insertOne: { document: { _id: word as never } } })),
    );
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
