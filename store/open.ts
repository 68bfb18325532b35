import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { SheafError } from '../model/errors.js';
import type { Backend } from './backend.js';
import { isMongoUrl, nameOfUrl } from './mongodb/address.js';
import type { OpenOptions } from './open-options.js';
import type { ReadStore } from './read-store.js';
import { SqliteBackend } from './sqlite/backend.js';
import { connect } from './sqlite/connection.js';
import { SqliteReadStore } from './sqlite/read-store.js';

/** Tells a store from a file of another kind by its first bytes. */
export async function isStore(location: string): Promise<boolean> {
  if (isMongoUrl(location)) return true;
  const facts = await stat(location).catch(() => undefined);
  if (!facts?.isFile()) return false;
  const start = await text(createReadStream(location, { end: 14 })).catch(() => '');
  return start === 'SQLite format 3';
}

/** The driver is loaded only for a store that needs it. */
async function mongoFor(location: string): Promise<typeof import('./mongodb/open.js') | undefined> {
  if (isMongoUrl(location)) return import('./mongodb/open.js');
  const scheme = /^([a-z][a-z+]+):\/\//i.exec(location)?.[1];
  if (scheme === undefined) return undefined;
  throw new SheafError(
    'USAGE',
    `a store is a SQLite file or a mongodb:// URL, not a ${scheme}:// one`,
  );
}

/** What a store is called in messages. It has no password. */
export function storeName(location: string): string {
  return isMongoUrl(location) ? nameOfUrl(location) : location;
}

/** Opens one of our own stores for the public. Throws `NOT_FOUND` when there is none. */
export async function openReadStore(
  location: string,
  options: Pick<OpenOptions, 'clock'> = {},
): Promise<ReadStore> {
  const mongo = await mongoFor(location);
  if (mongo) return mongo.openReadStore(location, options);
  return new SqliteReadStore(connect(location, { readonly: true }));
}

export async function openBackend(location: string, options: OpenOptions = {}): Promise<Backend> {
  const mongo = await mongoFor(location);
  if (mongo) return mongo.openBackend(location, options);
  return new SqliteBackend(connect(location, options));
}
