import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import DataLoader from 'dataloader';
import { SheafError } from '../model/errors.js';
import type { RecordFilter } from '../model/filter.js';
import { groupBy } from '../model/lists.js';
import { metadataOf } from '../model/record.js';
import type { Repository } from '../model/repository.js';
import type {
  Child,
  ChildQuery,
  PageQuery,
  ReadStore,
  RecordPage,
  SourceKey,
  StoredRecord,
} from '../store/read-store.js';
import { incompleteError, isIncomplete } from './finding-aids.js';
import { servedItems } from './items.js';

export type { RecordPage, StoredRecord };

export type ChildPage = RecordPage & { total: number };

/** All the live components of one unit, in order. */
interface ChildIndex {
  children: Child[];
  /** Where each identifier stands in `children`. */
  indexes: Map<string, number>;
}

/** However many records a query reaches, each of these costs one store call for each level. */
export interface RecordLoaders {
  byId(id: string): Promise<StoredRecord | undefined>;
  bySource(key: SourceKey): Promise<StoredRecord | undefined>;
  page(query: PageQuery): Promise<RecordPage>;
  count(filter: RecordFilter): Promise<number>;
  children(query: ChildQuery): Promise<ChildPage>;
  childIndex(parentId: string): Promise<ChildIndex>;
  /** The record's XML, if it is live and has that format. */
  metadata(record: StoredRecord, prefix: string): Promise<string | undefined>;
}

interface MetadataKey {
  id: string;
  prefix: string;
}

const metadataKeyOf = ({ id, prefix }: MetadataKey): string => `${prefix} ${id}`;

const sourceKeyOf = ({ source, sourceIdentifier }: Partial<SourceKey>): string =>
  JSON.stringify([source, sourceIdentifier]);

/** A query's cost cannot know that one finding aid is as large as ten thousand other records. */
const MOST_XML_MEGABYTES = 128;

type Meter = (xml: Buffer | undefined) => void;

/** Counts a request's XML, and throws past the limit. */
function xmlMeter(): Meter {
  let bytes = 0;
  return (xml) => {
    bytes += xml?.length ?? 0;
    if (bytes <= MOST_XML_MEGABYTES * 2 ** 20) return;
    throw new SheafError(
      'BAD_INPUT',
      `The answer is over the limit of ${MOST_XML_MEGABYTES} MB of XML. Ask for fewer records, or harvest them over OAI-PMH.`,
    );
  };
}

const DECODED_AT_ONCE = 512 * 1024;

/** In steps, since decoding a large finding aid at once would hold up other requests. */
async function textOf(xml: Buffer): Promise<string> {
  const decoder = new StringDecoder();
  let text = '';
  for (let at = 0; at < xml.length; at += DECODED_AT_ONCE) {
    if (at > 0) await nextTurn();
    text += decoder.write(xml.subarray(at, at + DECODED_AT_ONCE));
  }
  return text;
}

async function loadMetadata(
  store: ReadStore,
  repository: Repository,
  keys: readonly MetadataKey[],
  meter: Meter,
): Promise<(Buffer | Error | undefined)[]> {
  const found = new Map<string, Buffer | Error | undefined>();
  for (const [prefix, group] of groupBy(keys, (key) => key.prefix)) {
    const filter = { deleted: 'EXCLUDE' as const, format: prefix, ids: group.map(({ id }) => id) };
    let after: string | undefined;
    do {
      const query = { filter, limit: group.length, after, renderings: true };
      const page = await servedItems(store, repository, query, 'record');
      for (const item of page.items) {
        const { id, rendering } = item;
        const metadata = rendering && metadataOf(rendering);
        meter(metadata);
        const answer = isIncomplete(item, prefix) ? incompleteError(id) : metadata;
        found.set(metadataKeyOf({ id, prefix }), answer);
      }
      after = page.next;
    } while (after !== undefined);
  }
  return keys.map((key) => found.get(metadataKeyOf(key)));
}

/** The filter without deleted records, if the repository hides those. Undefined when nothing can match. */
export function applyDeletedPolicy<Filter extends RecordFilter>(
  filter: Filter,
  repository: Repository,
): Filter | undefined {
  const hidesDeleted = repository.deletedRecord === 'no';
  if (filter.ids?.length === 0 || (hidesDeleted && filter.deleted === 'ONLY')) return undefined;
  return hidesDeleted ? { ...filter, deleted: 'EXCLUDE' } : filter;
}

export function createRecordLoaders(store: ReadStore, repository: Repository): RecordLoaders {
  const hidesDeleted = repository.deletedRecord === 'no';
  const visible = (record?: StoredRecord): StoredRecord | undefined =>
    hidesDeleted && record?.deleted ? undefined : record;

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
  const childIndex = new DataLoader(async (parentIds: readonly string[]) => {
    const found: ChildIndex[] = [];
    for (const parentId of parentIds) {
      const all = await store.childKeys(parentId);
      found.push({ children: all, indexes: new Map(all.map(({ id }, at) => [id, at])) });
    }
    return found;
  });
  // Aliases can have the same XML sent many times, though it is read once.
  const [read, sent] = [xmlMeter(), xmlMeter()];
  const metadata = new DataLoader(
    (keys: readonly MetadataKey[]) => loadMetadata(store, repository, keys, read),
    {
      cacheKeyFn: metadataKeyOf,
    },
  );

  return {
    byId: (id) => byId.load(id),
    bySource: (key) => bySource.load(key),
    children: (query) => children.load(query),
    childIndex: (parentId) => childIndex.load(parentId),
    async page(query) {
      const filter = applyDeletedPolicy(query.filter, repository);
      return filter ? store.list({ ...query, filter }) : { entries: [], hasMore: false };
    },
    async count(wanted) {
      const filter = applyDeletedPolicy(wanted, repository);
      return filter ? store.count(filter) : 0;
    },
    async metadata({ id, deleted, formats, render }, prefix) {
      if (deleted || !formats.includes(prefix)) return undefined;
      const rendering = render?.(prefix);
      const xml = render ? rendering && metadataOf(rendering) : await metadata.load({ id, prefix });
      sent(xml);
      return xml && textOf(xml);
    },
  };
}
