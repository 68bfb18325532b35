import { openBackend } from '../store/open.js';
import type { OpenOptions } from '../store/opening.js';
import { WriteStore } from './write-store.js';

export async function openWriteStore(location: string, options?: OpenOptions): Promise<WriteStore> {
  return new WriteStore(await openBackend(location, options));
}
