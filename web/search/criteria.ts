import type { Access, Facet, RecordFilter, RecordKind } from '../api/operations.generated.js';
import { go, hrefOf, type Address, type Changes } from '../state/address.js';

/** `name` is the address's parameter. An empty value there stands for "unknown". */
export const FACETS = [
  { name: 'source', by: 'SOURCE', label: 'Source', open: true },
  { name: 'kind', by: 'KIND', label: 'Kind', open: true },
  { name: 'type', by: 'TYPE', label: 'Type', open: true },
  { name: 'access', by: 'ACCESS', label: 'Access', open: true },
  { name: 'subject', by: 'SUBJECT', label: 'Subject', open: true },
  { name: 'place', by: 'PLACE', label: 'Place', open: false },
  { name: 'rights', by: 'RIGHTS', label: 'Rights', open: false },
  { name: 'creator', by: 'CREATOR', label: 'Creator', open: false },
  { name: 'publisher', by: 'PUBLISHER', label: 'Publisher or holder', open: false },
  { name: 'language', by: 'LANGUAGE', label: 'Language', open: false },
  { name: 'descriptionLanguage', by: 'DESCRIPTION_LANGUAGE', label: 'Described in', open: false },
] as const satisfies { name: string; by: Facet; label: string; open: boolean }[];

export type FacetDefinition = (typeof FACETS)[number];

export const searchHref = (changes: Changes, from?: Address): string =>
  hrefOf({ view: 'search', ...changes, after: null }, from);

/** Changes the search that is on the screen, and starts it from its first page. */
export const refine = (changes: Changes, from: Address): void =>
  go(searchHref(changes, from), { keepScroll: true });

/** The parameters that narrow a search. */
export const FILTERS = [
  ...FACETS.map(({ name }) => name),
  'yearFrom',
  'yearTo',
  'set',
  'within',
  'media',
  'top',
];

export const hasFilters = (address: Address): boolean => FILTERS.some((name) => address.has(name));

/** `address` is one that `checkFilters` gave. */
export function filterOf(address: Address): RecordFilter {
  const one = (name: string): string | undefined => address.get(name) || undefined;
  const all = (name: string): string[] | undefined =>
    address.has(name) ? address.getAll(name) : undefined;
  const orUnknown = (name: string): (string | null)[] | undefined =>
    all(name)?.map((value) => value || null);
  const year = (name: string): number | undefined => (one(name) ? Number(one(name)) : undefined);
  // Every store can select one source, but only some can select several.
  const sources = address.getAll('source');
  return {
    text: one('q'),
    ...(sources.length > 1 ? { sources } : { source: sources[0] }),
    kind: all('kind') as RecordKind[] | undefined,
    access: all('access') as Access[] | undefined,
    subject: orUnknown('subject'),
    type: orUnknown('type'),
    place: orUnknown('place'),
    rights: orUnknown('rights'),
    creator: orUnknown('creator'),
    publisher: orUnknown('publisher'),
    language: orUnknown('language'),
    descriptionLanguage: orUnknown('descriptionLanguage'),
    yearFrom: year('yearFrom'),
    yearTo: year('yearTo'),
    set: one('set'),
    within: one('within'),
    has: address.has('media') ? ['MEDIA'] : undefined,
    topLevel: address.has('top') || undefined,
  };
}
