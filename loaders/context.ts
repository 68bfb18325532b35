import type { Repository } from '../model/repository.js';
import type { Sets } from '../sets/sets.js';
import type { ReadStore } from '../store/read-store.js';
import { createCatalogueLoaders, type CatalogueLoaders } from './catalogue.js';
import { createHarvestLoaders, type HarvestLoaders } from './oai-pmh.js';
import { createRecordLoaders, type RecordLoaders } from './records.js';
import { createSearchLoaders, type SearchLoaders } from './search.js';

interface ContextParts {
  store: ReadStore;
  sets: Sets;
  repository: Repository;
  requestId: string;
}

/** What resolvers get. It holds no store: loaders are their only way to data. */
export interface Context {
  requestId: string;
  repository: Repository;
  catalogue: CatalogueLoaders;
  records: RecordLoaders;
  search: SearchLoaders;
  harvest: HarvestLoaders;
}

/** One for each request, so that nothing cached outlives it. */
export function createContext(parts: ContextParts): Context {
  const { sets, repository, requestId } = parts;
  const store = parts.store.forRequest(requestId);
  const catalogue = createCatalogueLoaders(store, sets);
  const records = createRecordLoaders(store, repository);
  return {
    requestId,
    repository,
    catalogue,
    records,
    search: createSearchLoaders(store, repository, catalogue, records),
    harvest: createHarvestLoaders(store, sets, repository, catalogue),
  };
}
