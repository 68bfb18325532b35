import DataLoader from 'dataloader';
import type { RecordFilter } from '../model/filter.js';
import { groupBy } from '../model/lists.js';
import type { Repository } from '../model/repository.js';
import type {
  ChildQuery,
  PageQuery,
  ReadStore,
  RecordPage,
  SourceKey,
  StoredRecord,
} from '../store/read-store.js';

export type { RecordPage, StoredRecord };

export type ChildPage = RecordPage & { total: number };

/** However many records a query reaches, each of these costs one store call for each level. */
export interface RecordLoaders {
  byId(id: string): Promise<StoredRecord | undefined>;
  bySource(key: SourceKey): Promise<StoredRecord | undefined>;
  page(query: PageQuery): Promise<RecordPage>;
  count(filter: RecordFilter): Promise<number>;
  children(query: ChildQuery): Promise<ChildPage>;
  /** The record's XML, if it is live and has that format. */
  metadata(record: StoredRecord, prefix: string): Promise<string | undefined>;
}

interface MetadataKey {
  id: string;
  prefix: string;
}

const sourceKeyOf = ({ source, sourceIdentifier }: Partial<SourceKey>): string =>
  JSON.stringify([source, sourceIdentifier]);

async function loadFormat(
  store: ReadStore,
  format: string,
  ids: string[],
): Promise<Map<string, string | undefined>> {
  const filter = { deleted: 'EXCLUDE', format, ids } as const;
  const found = new Map<string, string | undefined>();
  let after: string | undefined;
  do {
    const page = await store.items({ filter, limit: ids.length, after, renderings: true });
    for (const { id, rendering } of page.items) found.set(id, rendering?.metadata.toString());
    after = page.next;
  } while (after !== undefined);
  return found;
}

async function loadMetadata(
  store: ReadStore,
  keys: readonly MetadataKey[],
): Promise<(string | undefined)[]> {
  const byPrefix = new Map<string, Map<string, string | undefined>>();
  for (const [prefix, group] of groupBy(keys, (key) => key.prefix)) {
    byPrefix.set(
      prefix,
      await loadFormat(
        store,
        prefix,
        group.map((key) => key.id),
      ),
    );
  }
  return keys.map(({ id, prefix }) => byPrefix.get(prefix)?.get(id));
}

export function createRecordLoaders(store: ReadStore, repository: Repository): RecordLoaders {
  const hidesDeleted = repository.deletedRecord === 'no';
  const visible = (record?: StoredRecord): StoredRecord | undefined =>
    hidesDeleted && record?.deleted ? undefined : record;

  /** Undefined when nothing can match. */
  const narrow = (filter: RecordFilter): RecordFilter | undefined => {
    if (filter.ids?.length === 0 || (hidesDeleted && filter.deleted === 'ONLY')) return undefined;
    return hidesDeleted ? { ...filter, deleted: 'EXCLUDE' } : filter;
  };

  const byId = new DataLoader(async (ids: readonly string[]) => {
    const found = new Map((await store.records(ids)).map((record) => [record.id, record]));
    return ids.map((id) => visible(found.get(id)));
  });
  const bySource = new DataLoader(
    async (keys: readonly SourceKey[]) => {
      const found = new Map(
        (await store.recordsBySource(keys)).map((record) => [sourceKeyOf(record), record]),
      );
      return keys.map((key) => visible(found.get(sourceKeyOf(key))));
    },
    { cacheKeyFn: sourceKeyOf },
  );
  const children = new DataLoader((queries: readonly ChildQuery[]) => store.children(queries), {
    cacheKeyFn: (query) => JSON.stringify(query),
  });
  const metadata = new DataLoader((keys: readonly MetadataKey[]) => loadMetadata(store, keys), {
    cacheKeyFn: ({ id, prefix }) => `${prefix} ${id}`,
  });

  return {
    byId: (id) => byId.load(id),
    bySource: (key) => bySource.load(key),
    children: (query) => children.load(query),
    async page(query) {
      const filter = narrow(query.filter);
      return filter ? store.list({ ...query, filter }) : { entries: [], hasMore: false };
    },
    async count(wanted) {
      const filter = narrow(wanted);
      return filter ? store.count(filter) : 0;
    },
    async metadata({ id, deleted, formats, render }, prefix) {
      if (deleted || !formats.includes(prefix)) return undefined;
      return render ? render(prefix)?.metadata.toString() : metadata.load({ id, prefix });
    },
  };
}
