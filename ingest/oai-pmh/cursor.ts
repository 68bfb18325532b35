import type { Checkpoint, Cursor } from '../../model/run.js';
import type { Seconds } from '../../model/time.js';

/** A partner's list, as far as it has been committed. */
export interface ListPosition {
  from?: string;
  until?: string;
  /** The operator chose the window, so it says nothing about the next one. */
  byHand: boolean;
  /** The id of the run that began it. */
  pass: number;
  /** For the next page; absent before the first. */
  token?: string;
  /** The first page's. */
  responseDate?: Seconds;
  pages: number;
  /** Records so far, and the most that the partner has advertised. */
  listed: number;
  expected?: number;
  /** The source's live records when it began, against which a drop is measured. */
  liveBefore: number;
  /** A broken record hid its identifier. */
  hasUnknown: boolean;
  /** The name of the reader of its first record. */
  format?: string;
  /** What to tell the operator, once a record has come in a format that was not asked for. */
  formatChange?: string;
}

/** Where the harvesting of an OAI-PMH endpoint stands. Stores hold these keys, so they must stay. */
export interface OaiCursor {
  /** The URL, prefix and set that `since` and `list` are about. */
  scope: string;
  /** By the partner's clock, when the last list that was read to its end began. */
  since?: Seconds;
  /** A list that has not been read to its end. */
  list?: ListPosition;
}

const ADAPTER_NAME = 'oai-pmh';

export function cursorOf(value: OaiCursor): Cursor {
  return { adapter: ADAPTER_NAME, value, resumesAfter: value.list?.listed };
}

/** Undefined when there is none, or when another adapter wrote it. */
export function cursorIn({ cursor }: Checkpoint = {}): OaiCursor | undefined {
  return cursor?.adapter === ADAPTER_NAME ? (cursor.value as OaiCursor) : undefined;
}
