import type { Collection } from 'mongodb';
import { TEXT_FIELDS } from '../../../search/fields.js';
import type { Connection } from '../connection.js';

// A record has some hundred keys in the text index, each on another page of it. Sorting them all
// once costs less than putting them in one by one, and needs no room in the cache. So a store has
// no text index until its first load has ended, and until then a search tests every record.

/** Time enough for a small store. */
const WAIT_MS = 2000;

const KEY = Object.fromEntries(
  TEXT_FIELDS.map((field) => [`search.words.${field}`, 'text' as const]),
);

const NAME = 'words';

/** A collection can have only one text index, so one that lacks a field has to go first. */
async function build(records: Collection): Promise<void> {
  const { weights } = (await records.indexes()).find(({ name }) => name === NAME) ?? {};
  if (weights && Object.keys(KEY).some((path) => !(path in weights))) await records.dropIndex(NAME);
  await records.createIndex(KEY, {
    name: NAME,
    // No stems and no stop words: the words come folded, as in every store.
    default_language: 'none',
    // By default, one member that is down would hold it up.
    commitQuorum: 'majority',
  });
}

/**
 * Starts the index if there is none, or only that of an earlier release. The server goes on with a
 * long build after we have left.
 */
export async function buildTextIndex({ db }: Connection): Promise<void> {
  const built = build(db.collection('records'));
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, WAIT_MS);
    // The load has been committed and searches are right without it. The next run tries again.
    void built
      .catch(() => undefined)
      .then(() => {
        clearTimeout(timer);
        resolve();
      });
  });
}
