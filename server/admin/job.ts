import type { Write } from '../../curation/operations.js';
import type { ErrorCode } from '../../model/errors.js';
import type { LongRead } from './long-reads.js';

// What the server and its worker say to each other.

/** Where curation reads and writes. */
export interface CurationSettings {
  /** The location of one of our own stores. */
  store: string;
  /** What `--config` named. The file is read anew for each write, so edits need no restart. */
  config?: string;
}

export interface Job extends CurationSettings {
  name: Write | LongRead;
  input: unknown;
}

export type Reply = { result: unknown } | { code?: ErrorCode; message: string };
