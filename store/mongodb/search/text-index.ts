import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection } from 'mongodb';
import { TEXT_FIELDS } from '../../../search/fields.js';
import type { Connection } from '../connection.js';

// A record has some hundred keys in the text index, each on another page of it. Sorting them all
// once costs less than putting them in one by one, and needs no room in the cache. So a store has
// no text index until its first load has ended, and until then a search tests every record.

/** Time enough for a small store. */
const WAIT_MS = 2000;
/** With more records the build outlasts the wait, so we only see that it begins. */
const SMALL_STORE = 2000;
const POLL_MS = 20;

const KEY = Object.fromEntries(
  TEXT_FIELDS.map((field) => [`search.words.${field}`, 'text' as const]),
);

const NAME = 'words';

/** The fields of the text index, if there is one or its build has begun. */
async function indexedFields(records: Collection): Promise<string[] | undefined> {
  const { weights } = (await records.indexes()).find(({ name }) => name === NAME) ?? {};
  return weights && Object.keys(weights);
}

const hasAll = (fields: string[] = []): boolean =>
  Object.keys(KEY).every((path) => fields.includes(path));

/** A collection can have only one text index, so one that lacks a field has to go first. */
async function build(records: Collection): Promise<void> {
  const fields = await indexedFields(records);
  if (fields && !hasAll(fields)) await records.dropIndex(NAME);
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
export async function buildTextIndex({ db }: Connection, recordCount: number): Promise<void> {
  const records = db.collection('records');
  const hasBegun = (): Promise<boolean> => indexedFields(records).then(hasAll, () => false);
  // The load has been committed and searches are right without it. The next run tries again.
  const ended = build(records).then(
    () => true,
    () => true,
  );
  for (const deadline = performance.now() + WAIT_MS; performance.now() < deadline;) {
    if (await Promise.race([ended, sleep(POLL_MS, false)])) return;
    if (recordCount > SMALL_STORE && (await hasBegun())) return;
  }
}
