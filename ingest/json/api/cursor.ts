import type { Checkpoint, Cursor } from '../../../model/run.js';
import type { Seconds } from '../../../model/time.js';
import type { PagePlace } from './paging.js';

/** An API's list, as far as it has been committed. */
export interface ListPosition {
  /** The id of the run that began it. */
  pass: number;
  /** The value of `{from}`. Without one, the list is the whole collection. */
  from?: string;
  /** The operator chose `from`, so the list says nothing about the next one. */
  byHand: boolean;
  /** By the partner's clock, when the first page was sent. */
  startedAt?: Seconds;
  place: PagePlace;
  pages: number;
  listed: number;
  /** The source's live records when it began, against which a drop is measured. */
  liveBefore: number;
  /** A broken record hid its identifier. */
  hasUnknown: boolean;
  /** Why its end may not have been the true one. */
  doubt?: string;
}

/** Where the harvesting of a JSON API stands. Stores hold these keys, so they must stay. */
export interface JsonCursor {
  /** A digest of the settings that `since` and `list` are about. */
  scope: string;
  /** When the last list that was read to its end began. */
  since?: Seconds;
  /** A list that has not been read to its end. */
  list?: ListPosition;
}

const ADAPTER_NAME = 'json';

export function cursorOf(value: JsonCursor): Cursor {
  return { adapter: ADAPTER_NAME, value, resumesAfter: value.list?.listed };
}

/** An empty one, if what is stored is about another list. */
export function cursorIn(scope: string, { cursor }: Checkpoint = {}): JsonCursor {
  const stored = cursor?.adapter === ADAPTER_NAME ? (cursor.value as JsonCursor) : undefined;
  return stored?.scope === scope ? stored : { scope };
}
