import type { PublicRecord, Rendering } from '../model/record.js';

export interface StoredRecord extends PublicRecord {
  /** Given by a store that renders when it reads, to save asking it for the same record again. */
  render?: (prefix: string) => Rendering | undefined;
}

export interface RecordPage {
  /** Each with the key to pass as `after` for the records that follow it. */
  entries: { key: string; record: StoredRecord }[];
  hasMore: boolean;
}
