import { randomUUID } from 'node:crypto';
import { afterAll, inject } from 'vitest';

const ORIGIN = inject('mongodb');
const made = [];

/** True in the project `mongodb`, which has a replica set. */
export const HAS_MONGODB = ORIGIN !== undefined;

/** The URL of a database that does not exist yet. */
export function newDatabase() {
  made.push(`${ORIGIN}/${randomUUID()}`);
  return made.at(-1);
}

/** Works on a database with the bare driver. */
export async function withDatabase(url, work) {
  const { MongoClient } = await import('mongodb');
  const client = new MongoClient(url);
  return work(client.db(), client).finally(() => client.close());
}

// Each collection and index is an open file of the server's.
afterAll(() =>
  Promise.all(made.splice(0).map((url) => withDatabase(url, (db) => db.dropDatabase()))),
);
