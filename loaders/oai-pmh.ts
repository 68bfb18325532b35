import type { Bytes, Item, MetadataFormat } from '../model/record.js';
import { bareIdentifier, servedIdentifier, type Repository } from '../model/repository.js';
import { formatTime, type Seconds } from '../model/time.js';
import type { Sets } from '../sets/sets.js';
import type { ItemPage, ItemQuery, ReadStore } from '../store/read-store.js';
import { formatsOffered, type CatalogueLoaders } from './catalogue.js';
import { incompleteError, isIncomplete } from './finding-aids.js';
import { servedItems } from './items.js';

/** The store need not be asked about these. */
const ALWAYS_OFFERED = formatsOffered([]).map(({ prefix }) => prefix);

interface ServedItem {
  identifier: string;
  datestamp: string;
  deleted: boolean;
  setSpecs: string[];
  containers?: Bytes;
  xmlIds?: string[];
}

interface ServedPage {
  items: ServedItem[];
  next?: string;
  total?: number;
}

interface ListQuery {
  prefix: string;
  set?: string;
  from?: Seconds;
  until?: Seconds;
  after?: string;
  limit: number;
  renderings: boolean;
}

/** What OAI-PMH needs. Identifiers count only in the form that we issue. */
export interface HarvestLoaders {
  responseDate(): Promise<Seconds>;
  /** Undefined when the repository has no such format. */
  page(query: ListQuery): Promise<ServedPage | undefined>;
  item(identifier: string, prefix: string): Promise<ServedItem | undefined>;
  /** Undefined when there is no such record. */
  formatsOf(identifier: string): Promise<MetadataFormat[] | undefined>;
}

/** To leave out a finding aid that is not whole would tell a full harvest that it is gone. */
async function wholeItems(
  store: ReadStore,
  repository: Repository,
  query: ItemQuery,
): Promise<ItemPage> {
  const page = await servedItems(store, repository, query, 'page');
  const incomplete =
    query.renderings && page.items.find((item) => isIncomplete(item, query.filter.format));
  if (incomplete) throw incompleteError(incomplete.id);
  return page;
}

export function createHarvestLoaders(
  store: ReadStore,
  sets: Sets,
  repository: Repository,
  catalogue: CatalogueLoaders,
): HarvestLoaders {
  const deleted = repository.deletedRecord === 'no' ? 'EXCLUDE' : 'INCLUDE';

  const idOf = (identifier: string): string | undefined => {
    const id = bareIdentifier(identifier, repository);
    return servedIdentifier(id, repository) === identifier ? id : undefined;
  };
  const isFormat = async (prefix: string): Promise<boolean> =>
    ALWAYS_OFFERED.includes(prefix) ||
    (await catalogue.formats()).some((format) => format.prefix === prefix);

  // Neighbours in a list mostly share their datestamp, and formatting one is the slowest step here.
  let last = { time: NaN, text: '' };
  const serve = (item: Item): ServedItem => {
    const { datestamp: time, rendering } = item;
    if (time !== last.time) last = { time, text: formatTime(time) };
    return {
      identifier: servedIdentifier(item.id, repository),
      datestamp: last.text,
      deleted: item.deleted,
      setSpecs: sets.specsOf(item),
      containers: rendering?.containers,
      xmlIds: rendering?.ids.length ? rendering.ids : undefined,
    };
  };

  return {
    responseDate: () => store.responseDate(),

    async page({ prefix, set: spec, from, until, after, limit, renderings }) {
      if (!(await isFormat(prefix))) return undefined;
      const set = spec === undefined ? undefined : await catalogue.selectSet(spec);
      const filter = { deleted, format: prefix, set, from, until } as const;
      const { items, next } = await wholeItems(store, repository, {
        filter,
        after,
        limit,
        renderings,
      });
      const isSplit = after === undefined && next !== undefined;
      return {
        items: items.map(serve),
        next,
        total: isSplit ? await store.count(filter) : undefined,
      };
    },

    async item(identifier, prefix) {
      const id = idOf(identifier);
      if (id === undefined || !(await isFormat(prefix))) return undefined;
      const { items } = await wholeItems(store, repository, {
        filter: { deleted, format: prefix, ids: [id] },
        limit: 1,
        renderings: true,
      });
      return items.map(serve)[0];
    },

    async formatsOf(identifier) {
      const id = idOf(identifier);
      const [record] = id === undefined ? [] : await store.records([id]);
      if (!record || (record.deleted && deleted === 'EXCLUDE')) return undefined;
      return (await catalogue.formats()).filter(({ prefix }) => record.formats.includes(prefix));
    },
  };
}
