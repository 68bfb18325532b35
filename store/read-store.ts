import type { RecordFilter } from '../model/filter.js';
import type { Item, StoredPart } from '../model/record.js';
import type { SearchAbilities } from '../search/query.js';
import type { SetValues } from '../model/set.js';
import type { PublicSource } from '../model/source.js';
import type { Seconds } from '../model/time.js';
import type { RecordPage, StoredRecord } from './record-page.js';
import type { SearchQuery, SearchResult } from './search.js';

export type { RecordPage, StoredRecord };

export interface PageQuery {
  filter: RecordFilter;
  limit: number;
  /** A key that this store gave. Anything else throws `BAD_CURSOR`. */
  after?: string;
}

export interface ItemQuery extends PageQuery {
  filter: RecordFilter & { format: string };
  /** False for headers only. */
  renderings: boolean;
}

export interface ItemPage {
  /** Empty only at the end of the list. */
  items: Item[];
  /** The key to pass as `after`; absent on the last page. */
  next?: string;
}

/** Few enough that reading them holds up no other request. */
export const PARTS_AT_ONCE = 500;

/** The store as it was at one moment, however long the reading takes. */
export interface Snapshot {
  items(query: ItemQuery): Promise<ItemPage>;
  /** The live components of a finding aid, in no set order, and at most `PARTS_AT_ONCE` at a time. */
  parts(rootId: string): AsyncIterable<StoredPart[]>;
  /** Likewise, the parts that an unfinished update has replaced, the finding aid's own among them. */
  earlierParts(rootId: string): AsyncIterable<StoredPart[]>;
}

export interface Tally {
  total: number;
  withoutDeleted: number;
}

export interface Totals extends Tally {
  /** By direct base URL. */
  publishers: (Tally & { baseUrl: string })[];
}

export interface ChildQuery {
  parentId: string;
  limit: number;
  /** A key from an earlier page of the same parent's children. */
  after?: string;
}

/** A range of the numbers that our own stores give records as they first come. */
export interface OrderQuery {
  from: number;
  below: number;
  limit: number;
}

export interface NumberedRecord {
  number: number;
  id: string;
  datestamp: Seconds;
}

export interface Child {
  id: string;
  /** The `after` of the page that follows it. */
  key: string;
}

/** How a partner knows a record: the name of its source here, and the partner's identifier. */
export interface SourceKey {
  source: string;
  sourceIdentifier: string;
}

/**
 * All that the public can reach. A store that cannot answer in full throws `STORE_UNAVAILABLE`;
 * it never gives a short or empty result in its place.
 */
export interface ReadStore {
  readonly kind: 'sqlite' | 'docstore' | 'mongodb';
  /** The same store, passing a request's id on to the service behind it. */
  forRequest(requestId: string): ReadStore;
  /**
   * A time before which no record can still appear: now, or the start of a commit in flight.
   * Take it before the query that it dates.
   */
  responseDate(): Promise<Seconds>;
  /** Bounds every datestamp from below; undefined for an empty store. */
  earliestDatestamp(): Promise<Seconds | undefined>;
  /** Those that exist, deleted ones included, in any order. */
  records(ids: readonly string[]): Promise<StoredRecord[]>;
  /** The same, by the `source` and `sourceIdentifier` that each record shows. */
  recordsBySource(keys: readonly SourceKey[]): Promise<StoredRecord[]>;
  /** Pages by a unique key, so that each unchanged record comes exactly once. */
  list(query: PageQuery): Promise<RecordPage>;
  /**
   * The same list, as OAI-PMH needs it. A finding aid comes without its parts, and with no rendering
   * while it is incomplete.
   */
  items(query: ItemQuery): Promise<ItemPage>;
  /** `read` may be run again, so it changes nothing outside its result. */
  snapshot<Result>(read: (snapshot: Snapshot) => Promise<Result>): Promise<Result>;
  /** The live records in a range, by their numbers. Absent in a DocStore. */
  liveInOrder?(query: OrderQuery): Promise<NumberedRecord[]>;
  count(filter: RecordFilter): Promise<number>;
  readonly searchAbilities: SearchAbilities;
  /** Throws `UNSUPPORTED` for what the store cannot do, and `BUSY` when it has no time for it. */
  search(query: SearchQuery): Promise<SearchResult>;
  /**
   * The words in the index that start with one of these, in any order. Some may be of records that
   * are no longer public, so none is shown before a search has found it.
   */
  wordsStartingWith(starts: string[]): Promise<string[]>;
  /** Live components in document order: a page and the whole count for each query, in order. */
  children(queries: readonly ChildQuery[]): Promise<(RecordPage & { total: number })[]>;
  /** All of a unit's live components in document order, without their descriptions. */
  childKeys(parentId: string): Promise<Child[]>;
  /** The prefixes of the formats that it has records in, deleted ones included. */
  prefixes(): Promise<string[]>;
  sources(): Promise<PublicSource[]>;
  /** Live records by source name, in one go. */
  sourceCounts(): Promise<Map<string, number>>;
  setValues(): Promise<SetValues>;
  totals(): Promise<Totals>;
  /** Resolves when the store can be read. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
