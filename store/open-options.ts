import { SheafError } from '../model/errors.js';
import type { Seconds } from '../model/time.js';

export interface OpenOptions {
  /** Make the store if there is none. `for-copy` makes it incomplete, and opens one that is. */
  create?: boolean | 'for-copy';
  readonly?: boolean;
  /** Stands in for a database server's clock, where time must pass faster than it does. */
  clock?: () => Seconds;
}

export function noStore(name: string): SheafError {
  const advice = 'make one with "sheaf import", "sheaf harvest" or "sheaf copy"';
  return new SheafError('NOT_FOUND', `there is no store at ${name}; ${advice}`);
}

export function newerFormat(name: string, version: number, known: number): SheafError {
  return new SheafError(
    'UNSUPPORTED',
    `the store ${name} has format version ${version}, and this release reads up to ${known}; upgrade Sheaf`,
  );
}

export function incompleteStore(name: string): SheafError {
  return new SheafError(
    'BAD_INPUT',
    `the store ${name} is incomplete: a copy into it has not finished. Run "sheaf copy" again`,
  );
}
