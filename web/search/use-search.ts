import {
  SearchDocument,
  type RecordFilter,
  type RecordSort,
  type SearchQuery,
} from '../api/operations.generated.js';
import { useQuery, type Query } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address } from '../state/address.js';

const SORTS: [RecordSort, string][] = [
  ['RELEVANCE', 'Best match'],
  ['DATESTAMP_DESC', 'Recently changed'],
  ['TITLE', 'Title, A to Z'],
  ['TITLE_DESC', 'Title, Z to A'],
  ['YEAR', 'Oldest first'],
  ['YEAR_DESC', 'Newest first'],
];

export interface Search {
  filter: RecordFilter;
  /** The orders on offer, each with its label. */
  sorts: [RecordSort, string][];
  sort?: RecordSort;
  query: Query<SearchQuery>;
}

/** The page of hits that the address asks for. */
export function useSearch(filter: RecordFilter): Search {
  const here = address.use();
  const { sorting, snippets } = useSite().searchAbilities;
  const sorts = sorting ? SORTS.slice(filter.text ? 0 : 1) : [];
  const [sort] = sorts.find(([name]) => name === here.get('sort')) ?? sorts[0] ?? [];
  // A list in order of first titles has to show those.
  const language = sort?.startsWith('TITLE') ? undefined : navigator.language;
  const after = here.get('after');
  const query = useQuery(SearchDocument, { filter, sort, snippets, language, after });
  return { filter, sorts, sort, query };
}
