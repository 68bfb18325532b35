import type { PartnerSet } from './set.js';
import type { Seconds } from './time.js';

/** A set, in the terms that a store can select by. */
export type SetSelection =
  /** Some title has this language; with no `language`, any language that makes a set. */
  | { by: 'language'; language?: string }
  | { by: 'openaire' }
  /** Came directly from one of these base URLs, or belongs to one of these sources or sets. */
  | { by: 'origin'; baseUrls: string[]; sources: string[]; partnerSets?: PartnerSet[] }
  /** Sorted by code unit, with no repeats. An empty list selects nothing. */
  | { by: 'identifiers'; ids: string[] };

type DeletedFilter = 'EXCLUDE' | 'INCLUDE' | 'ONLY';

/** Every condition given must hold. */
export interface RecordFilter {
  deleted: DeletedFilter;
  set?: SetSelection;
  /** A source's name. */
  source?: string;
  /** A metadata prefix. */
  format?: string;
  ids?: string[];
  /** Both bounds are inclusive. */
  from?: Seconds;
  until?: Seconds;
}
