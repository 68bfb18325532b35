import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { ReadStore } from './read-store.js';
import { SqliteBackend } from './sqlite/backend.js';
import { connect, type OpenOptions } from './sqlite/connection.js';
import { SqliteReadStore } from './sqlite/read-store.js';
import { WriteStore } from './write-store.js';

/** Tells a store from a file of another kind by its first bytes. */
export async function isStore(location: string): Promise<boolean> {
  const facts = await stat(location).catch(() => undefined);
  if (!facts?.isFile()) return false;
  const start = await text(createReadStream(location, { end: 14 })).catch(() => '');
  return start === 'SQLite format 3';
}

/** Opens one of our own stores for the public. Throws `NOT_FOUND` when there is none. */
export async function openReadStore(location: string): Promise<ReadStore> {
  return new SqliteReadStore(connect(location, { readonly: true }));
}

export async function openWriteStore(
  location: string,
  options: OpenOptions = {},
): Promise<WriteStore> {
  return new WriteStore(new SqliteBackend(connect(location, options)));
}
