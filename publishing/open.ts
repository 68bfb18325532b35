import type { OpenOptions } from '../store/open-options.js';
import { openBackend } from '../store/open.js';
import { WriteStore } from './write-store.js';

export async function openWriteStore(location: string, options?: OpenOptions): Promise<WriteStore> {
  return new WriteStore(await openBackend(location, options));
}
