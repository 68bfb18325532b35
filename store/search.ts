import { SheafError } from '../model/errors.js';
import type { SetSelection } from '../model/filter.js';
import type { Facet } from '../search/facets.js';
import type { SearchFilter, Sort } from '../search/query.js';
import type { RecordPage } from './record-page.js';

export interface SortedPage {
  /** `relevance` comes only with a text. Equals keep a fixed order of the store's own. */
  sort: Sort;
  limit: number;
  /** A key that this store gave for the same sort. Anything else throws `BAD_CURSOR`. */
  after?: string;
}

/** Counts the filter's live records by the values of one facet, or of two. */
export interface GroupQuery {
  by: [Facet] | [Facet, Facet];
  /** Undefined for every group. */
  limit?: number;
  /** The values of the facet `set`, when `by` has it. */
  sets?: { spec: string; selection: SetSelection }[];
}

export interface Group {
  /** One for each of `by`: null for none, else the least (by code unit) of a key's spellings. */
  values: (string | null)[];
  count: number;
}

export interface Groups {
  /** Largest first, then by their values, with null last. None is empty. */
  groups: Group[];
  /** How many there are without the limit. */
  total: number;
}

/** All that one request asks about one filter, so that a store need match it only once. */
export interface SearchQuery {
  filter: SearchFilter;
  page?: SortedPage;
  total: boolean;
  groups: GroupQuery[];
}

/** Has each part that was asked for. */
export interface SearchResult {
  page?: RecordPage;
  total?: number;
  groups: Groups[];
}

/** Bounds the memory of a count such as subjects by creators. */
export const MOST_PAIRS = 1_000_000;

export interface SearchLimits {
  /** How many searches may wait for those that are running. */
  waiting: number;
  /** For waiting and running together. */
  seconds: number;
}

export const SEARCH_LIMITS: SearchLimits = { waiting: 200, seconds: 30 };

export function tooManyWaiting(waiting: number): SheafError {
  return new SheafError('BUSY', `${waiting} searches are waiting already. Try again shortly.`);
}

export function tooManyPairs(): SheafError {
  return new SheafError(
    'BAD_INPUT',
    `These two facets make more than ${MOST_PAIRS} groups. Narrow the filter.`,
  );
}

export function tookTooLong(seconds: number): SheafError {
  return new SheafError(
    'BUSY',
    `The search did not end within ${seconds} seconds. Narrow it, or try again.`,
  );
}
