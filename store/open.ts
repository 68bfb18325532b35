import type { ReadStore } from './read-store.js';
import { SqliteBackend } from './sqlite/backend.js';
import { connect, type OpenOptions } from './sqlite/connection.js';
import { SqliteReadStore } from './sqlite/read-store.js';
import { WriteStore } from './write-store.js';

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
