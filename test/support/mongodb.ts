import { randomUUID } from 'node:crypto';
import { inject } from 'vitest';
import { afterEachFile } from './clean-up.js';

const ORIGIN = inject('mongodb');
const made = [];
const emptied = [];

/** True in the project `mongodb`, which has a replica set. */
export const HAS_MONGODB = ORIGIN !== undefined;

/** The URL of a database that does not exist yet. */
export function newDatabase() {
  made.push(`${ORIGIN}/${randomUUID()}`);
  return made.at(-1);
}

/** The same, or one that `recycle` has emptied: making a store's indexes costs more than most tests. */
export const emptyDatabase = () => emptied.pop() ?? newDatabase();

export async function recycle(url) {
  await withDatabase(url, async (db) => {
    const options = { writeConcern: { w: 1 } };
    await Promise.all((await db.collections()).map((each) => each.deleteMany({}, options)));
  });
  emptied.push(url);
}

/** Works on a database with the bare driver. */
export async function withDatabase(url, work) {
  const { MongoClient } = await import('mongodb');
  const client = new MongoClient(url);
  return work(client.db(), client).finally(() => client.close());
}

// Each collection and index is an open file of the server's.
afterEachFile(() => {
  emptied.length = 0;
  return Promise.all(made.splice(0).map((url) => withDatabase(url, (db) => db.dropDatabase())));
});
