import type { RecordFilter } from '../model/filter.js';
import type { Facet } from './facets.js';
import type { TextQuery } from './text.js';

/** Met by a live record with one of these values or, with `not`, with none of them. */
export interface Condition {
  facet: Exclude<Facet, 'set'>;
  /** Each has been through `facetKey`. Null stands for having no value. */
  keys: (string | null)[];
  not?: true;
}

/** A deleted record has no words and no values, so it meets no `text`, `conditions` or `years`. */
export interface SearchFilter extends RecordFilter {
  text?: TextQuery;
  /** What `text` was read from, which a suggestion corrects. */
  typedText?: string;
  conditions?: Condition[];
  /** A record's years must overlap these, bounds included. One with no year never does. */
  years?: { from?: number; to?: number };
  /** True for records that have no parent, false for components. */
  topLevel?: boolean;
  /** Directly below this record. */
  parentId?: string;
  /** Below this record, at any depth. */
  withinId?: string;
}

/** Records with no title or no year come last in both directions. */
export const SORTS = [
  'relevance',
  'title',
  'title-desc',
  'year',
  'year-desc',
  'datestamp',
  'datestamp-desc',
] as const;
export type Sort = (typeof SORTS)[number];

/** What a store's search can do. */
export interface SearchAbilities {
  text: boolean;
  prefixes: boolean;
  unspacedScripts: boolean;
  snippets: boolean;
  /** Facets, their filters, grouped counts and completeness. */
  facets: boolean;
  sorting: boolean;
}

/** Those of our own stores. */
export const FULL_SEARCH: SearchAbilities = {
  text: true,
  prefixes: true,
  unspacedScripts: true,
  snippets: true,
  facets: true,
  sorting: true,
};

/** Whether a filter says more than a `RecordFilter` can. */
export function needsSearch(filter: SearchFilter): boolean {
  const { text, conditions, years, topLevel, parentId, withinId } = filter;
  return [text, conditions?.[0], years, topLevel, parentId, withinId].some(
    (part) => part !== undefined,
  );
}
