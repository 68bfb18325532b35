import type { WriteStore } from '../../publishing/write-store.js';

/** Copies from one kind of origin. Making one proves that there is something to copy. */
export interface Copier {
  /** Throws unless it has copied everything. */
  copyInto(store: WriteStore): Promise<void>;
  close(): Promise<void>;
}

/** Gives the name that a sources file has for a base URL. */
export type SourceNamer = (baseUrl: string) => string | undefined;
