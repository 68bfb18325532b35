import DataLoader from 'dataloader';
import type { Repository } from '../model/repository.js';
import {
  needsSearch,
  type SearchAbilities,
  type SearchFilter,
  type Sort,
} from '../search/query.js';
import type { ReadStore, RecordPage } from '../store/read-store.js';
import type { Group, GroupQuery, Groups, SearchResult, SortedPage } from '../store/search.js';
import type { CatalogueLoaders } from './catalogue.js';
import { applyDeletedPolicy, type RecordLoaders } from './records.js';
import { suggest } from './suggestion.js';

export type { Group, GroupQuery, Groups };

/** Calls that pass the same filter object in the same tick share one store call. */
export interface SearchLoaders {
  abilities: SearchAbilities;
  page(filter: SearchFilter, page: Omit<SortedPage, 'sort'> & { sort?: Sort }): Promise<RecordPage>;
  count(filter: SearchFilter): Promise<number>;
  groups(filter: SearchFilter, query: Omit<GroupQuery, 'sets'>): Promise<Groups>;
  /** `found` is the filter's count. */
  suggestion(filter: SearchFilter, found: number): Promise<string | undefined>;
}

interface Question {
  page?: SortedPage;
  total?: true;
  group?: GroupQuery;
}

/** Gives each question the result, with its own groups only. */
async function askAll(
  store: ReadStore,
  filter: SearchFilter | undefined,
  questions: readonly Question[],
): Promise<SearchResult[]> {
  if (!filter) return questions.map(() => ({ groups: [] }));
  const groups = questions.flatMap(({ group }) => group ?? []);
  const result = await store.search({
    filter,
    page: questions.find(({ page }) => page)?.page,
    total: questions.some(({ total }) => total),
    groups,
  });
  return questions.map(({ group }) => ({
    ...result,
    groups: result.groups.filter((_, at) => groups[at] === group),
  }));
}

export function createSearchLoaders(
  store: ReadStore,
  repository: Repository,
  catalogue: CatalogueLoaders,
  records: RecordLoaders,
): SearchLoaders {
  const abilities = store.searchAbilities;
  const loaders = new WeakMap<SearchFilter, DataLoader<Question, SearchResult>>();
  const ask = (filter: SearchFilter, question: Question): Promise<SearchResult> => {
    const loader =
      loaders.get(filter) ??
      new DataLoader(
        (questions: readonly Question[]) =>
          askAll(store, applyDeletedPolicy(filter, repository), questions),
        { cache: false },
      );
    loaders.set(filter, loader);
    return loader.load(question);
  };
  const plainCounts = new Map<string, Promise<number>>();
  const selections = async (): Promise<GroupQuery['sets']> =>
    Promise.all(
      (await catalogue.sets()).map(async ({ spec }) => ({
        spec,
        selection: await catalogue.selectSet(spec),
      })),
    );

  return {
    abilities,
    async page(filter, { sort, ...window }) {
      const natural = filter.text ? 'relevance' : undefined;
      const order = sort === undefined || sort === 'relevance' ? natural : sort;
      if (!order && !needsSearch(filter)) return records.page({ ...window, filter });
      const { page } = await ask(filter, { page: { ...window, sort: order ?? 'datestamp' } });
      return page ?? { entries: [], hasMore: false };
    },
    async count(filter) {
      // With conditions, a count may have to test every record, so it goes where searches go.
      const { set, source, format, from, until, ids } = filter;
      const isHeavy = !ids && (set ?? source ?? format ?? from ?? until) !== undefined;
      if (needsSearch(filter) || (isHeavy && abilities.facets)) {
        return (await ask(filter, { total: true })).total ?? 0;
      }
      const key = JSON.stringify(filter);
      const count = plainCounts.get(key) ?? records.count(filter);
      plainCounts.set(key, count);
      return count;
    },
    async groups(filter, query) {
      const sets = query.by.includes('set') ? await selections() : undefined;
      const { groups } = await ask(filter, { group: { ...query, sets } });
      return groups[0] ?? { groups: [], total: 0 };
    },
    async suggestion(filter, found) {
      const narrowed = applyDeletedPolicy(filter, repository);
      return narrowed && suggest(store, narrowed, found);
    },
  };
}
