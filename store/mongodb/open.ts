import type { Backend } from '../backend.js';
import type { OpenOptions } from '../open-options.js';
import type { ReadStore } from '../read-store.js';
import { MongoBackend } from './backend.js';
import { connect } from './connection.js';
import { MongoReadStore } from './read-store.js';

export async function openReadStore(url: string, options: OpenOptions): Promise<ReadStore> {
  return new MongoReadStore(await connect(url, options));
}

export async function openBackend(url: string, options: OpenOptions): Promise<Backend> {
  return new MongoBackend(await connect(url, options));
}
