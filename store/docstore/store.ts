import type { Registry } from 'prom-client';
import { messageOf, SheafError } from '../../model/errors.js';
import type { RecordFilter } from '../../model/filter.js';
import { compareText, distinct } from '../../model/lists.js';
import { SET_SPEC_PART, type Header, type Item, type MetadataFormat } from '../../model/record.js';
import type { SearchAbilities } from '../../model/search.js';
import type { SetValues } from '../../model/set.js';
import { nameForBaseUrl, type PublicSource } from '../../model/source.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { Logger } from '../../telemetry/logger.js';
import type {
  ChildQuery,
  ItemPage,
  ItemQuery,
  PageQuery,
  ReadStore,
  RecordPage,
  SourceKey,
  StoredRecord,
  Totals,
} from '../read-store.js';
import { BriefCache } from './cache.js';
import { DocStoreClient, type Call, type ClientOptions, type Received } from './client.js';
import { isObject, readStudyDocument, type JsonObject, type StudyDocument } from './document.js';
import {
  branchesOf,
  directlyFrom,
  isSelected,
  LANGUAGE,
  LIVE,
  partsOf,
  selectionOf,
} from './filters.js';
import { Monitor } from './monitor.js';
import * as records from './records.js';
import { KEY, MOST_IDENTIFIERS, scan, type Branch } from './scan.js';
import * as survey from './survey.js';

export interface DocStoreOptions extends Omit<ClientOptions, 'retryDelays' | 'onAttempt'> {
  logger?: Logger;
  registry?: Registry;
  /** The name that the sources file gives a base URL. */
  sourceNameOf?: (baseUrl: string) => string | undefined;
  /** How long set lists and totals are kept. Default 5. */
  cacheSeconds?: number;
}

/**
 * The DocStore stamps a study before the write is visible, and tells nobody of writes in flight.
 * So `responseDate` stays this many seconds behind, which a harvester pays for only in repeats.
 */
const WRITE_MARGIN: Seconds = 3;
const RETRY_DELAYS = [0.1, 0.5];
const PING_SECONDS = 3;
const CURSOR_MARK = 'id:';

/** What all requests share. */
interface Shared {
  client: DocStoreClient;
  monitor: Monitor;
  nameOf: records.SourceNamer;
  languages: BriefCache<string[]>;
  baseUrls: BriefCache<string[]>;
  earliest: BriefCache<Seconds | undefined>;
  totals: BriefCache<Totals>;
  liveByBaseUrl: BriefCache<[baseUrl: string, count: number][]>;
}

/** Makes no request, so a server starts while the DocStore is down. */
export function openDocStore(options: DocStoreOptions): ReadStore {
  const { logger, registry, sourceNameOf, cacheSeconds = 5 } = options;
  const monitor = new Monitor(logger, registry);
  const client: DocStoreClient = new DocStoreClient({
    ...options,
    retryDelays: RETRY_DELAYS,
    onAttempt: (attempt) => monitor.attempted(attempt, client.address),
  });
  return new DocStore({
    client,
    monitor,
    nameOf: (baseUrl) => sourceNameOf?.(baseUrl) ?? nameForBaseUrl(baseUrl),
    languages: new BriefCache(cacheSeconds),
    baseUrls: new BriefCache(cacheSeconds),
    earliest: new BriefCache(cacheSeconds),
    totals: new BriefCache(cacheSeconds),
    liveByBaseUrl: new BriefCache(cacheSeconds),
  });
}

interface Reading<Result> {
  /** Conditions that a `RecordFilter` has no words for. */
  also?: JsonObject;
  fields: readonly string[];
  make(document: StudyDocument): Result;
  confirmEnd?: boolean;
}

class DocStore implements ReadStore {
  readonly kind = 'docstore';
  readonly searchAbilities: SearchAbilities = {
    text: false,
    prefixes: false,
    unspacedScripts: false,
    snippets: false,
    facets: false,
    sorting: false,
  };

  constructor(
    private readonly shared: Shared,
    private readonly call: Call = {},
  ) {}

  forRequest(requestId: string): ReadStore {
    return new DocStore(this.shared, { requestId });
  }

  async responseDate(): Promise<Seconds> {
    return currentTime() - this.shared.client.clockLag - WRITE_MARGIN;
  }

  earliestDatestamp(): Promise<Seconds | undefined> {
    return this.shared.earliest.get(() => survey.earliestDatestamp(this.shared.client, this.call));
  }

  async records(ids: readonly string[]): Promise<StoredRecord[]> {
    const filter: RecordFilter = { deleted: 'INCLUDE', ids: [...ids] };
    const { entries } = await this.list({ filter, limit: ids.length });
    return entries.map(({ record }) => record);
  }

  async recordsBySource(keys: readonly SourceKey[]): Promise<StoredRecord[]> {
    const baseUrls = await this.urlsOf(distinct(keys.map((key) => key.source)));
    const identifiers = distinct(keys.map((key) => key.sourceIdentifier));
    const limit = baseUrls.length * identifiers.length;
    if (limit === 0) return [];
    const { found } = await this.page(
      { filter: { deleted: 'INCLUDE' }, limit },
      {
        fields: records.ALL_FIELDS,
        make: (document) => records.recordOf(document, this.shared.nameOf),
        also: directlyFrom(baseUrls, identifiers),
      },
    );
    // The query also finds one source's identifier at another source.
    const wanted = new Set(keys.map((key) => JSON.stringify([key.source, key.sourceIdentifier])));
    return found.filter((each) => wanted.has(JSON.stringify([each.source, each.sourceIdentifier])));
  }

  async list(query: PageQuery): Promise<RecordPage> {
    const { found, hasMore } = await this.page(query, {
      fields: records.ALL_FIELDS,
      make: (document) => records.recordOf(document, this.shared.nameOf),
    });
    return { entries: found.map((record) => ({ key: CURSOR_MARK + record.id, record })), hasMore };
  }

  async items(query: ItemQuery): Promise<ItemPage> {
    const { format } = query.filter;
    const { found, hasMore } = await this.page<Item>(query, {
      fields: query.renderings ? records.fieldsFor(format) : records.HEADER_FIELDS,
      make: (document) => ({
        ...records.headerOf(document, this.shared.nameOf),
        rendering: query.renderings ? records.renderDocument(document, format) : undefined,
      }),
      confirmEnd: true,
    });
    const last = found.at(-1);
    return { items: found, next: hasMore && last ? CURSOR_MARK + last.id : undefined };
  }

  async count(filter: RecordFilter): Promise<number> {
    const selection = await selectionOf(filter, (names) => this.urlsOf(names));
    if (!selection) return 0;
    const { conditions, ids } = selection;
    if (filter.set?.by === 'language' && filter.set.language === undefined) {
      conditions[LANGUAGE] = { $in: await this.languages() };
    }
    const ranges = ids ? slices(ids).map(($in) => ({ [KEY]: { $in } })) : [{}];
    const counts = partsOf(filter).flatMap((branch) =>
      ranges.map((range) =>
        this.shared.client.count({ ...conditions, ...branch, ...range }, this.call),
      ),
    );
    return (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
  }

  async search(): Promise<never> {
    throw new SheafError(
      'UNSUPPORTED',
      'A DocStore cannot search text, sort, or filter and count by facets. Copy it into a store of its own with "sheaf copy", and serve that.',
    );
  }

  async children(queries: readonly ChildQuery[]): Promise<(RecordPage & { total: number })[]> {
    return queries.map(() => ({ entries: [], hasMore: false, total: 0 }));
  }

  async formats(): Promise<MetadataFormat[]> {
    return records
      .studyWriters(true)
      .map(({ prefix, namespace, schema }) => ({ prefix, namespace, schema }));
  }

  async sources(): Promise<PublicSource[]> {
    const baseUrls = await this.baseUrls();
    const sources = baseUrls.map((baseUrl) => ({ name: this.shared.nameOf(baseUrl), baseUrl }));
    return distinct(sources, ({ name }) => name).sort((a, b) => compareText(a.name, b.name));
  }

  async sourceCounts(): Promise<Map<string, number>> {
    const { client, liveByBaseUrl, nameOf } = this.shared;
    const countLive = async (url: string): Promise<[string, number]> => [
      url,
      await client.count({ ...directlyFrom([url]), ...LIVE }, this.call),
    ];
    const byUrl = await liveByBaseUrl.get(async () =>
      Promise.all((await this.baseUrls()).map(countLive)),
    );
    const counts = new Map<string, number>();
    for (const [url, count] of byUrl) {
      counts.set(nameOf(url), (counts.get(nameOf(url)) ?? 0) + count);
    }
    return counts;
  }

  async setValues(): Promise<SetValues> {
    const [languages, baseUrls] = await Promise.all([this.languages(), this.baseUrls()]);
    return { languages, baseUrls, sources: [] };
  }

  totals(): Promise<Totals> {
    return this.shared.totals.get(() => survey.totals(this.shared.client, this.call));
  }

  async ping(): Promise<void> {
    const call = { ...this.call, within: PING_SECONDS, retryDelays: [0] };
    await this.shared.client.select({ fields: [KEY], limit: 1 }, call);
  }

  async close(): Promise<void> {
    this.shared.client.close();
  }

  private languages(): Promise<string[]> {
    return this.shared.languages.get(async () => {
      const tags = await this.shared.client.distinct(LANGUAGE, this.call);
      return tags.filter((tag) => SET_SPEC_PART.test(tag)).sort(compareText);
    });
  }

  private baseUrls(): Promise<string[]> {
    return this.shared.baseUrls.get(() => survey.directBaseUrls(this.shared.client, this.call));
  }

  /** A sources file gives only names that fit a setSpec. Any other spells out its own URL. */
  private async urlsOf(names: string[]): Promise<string[]> {
    const known = names.some((name) => SET_SPEC_PART.test(name)) ? await this.baseUrls() : [];
    const urls = distinct([...known, ...names.flatMap((name) => [name, `https://${name}`])]);
    return urls.filter((url) => names.includes(this.shared.nameOf(url)));
  }

  /** Reads one record beyond the page, so that a page which promises more is never the last. */
  private async page<Result extends Header>(
    { filter, limit, after }: PageQuery,
    reading: Reading<Result>,
  ): Promise<{ found: Result[]; hasMore: boolean }> {
    if (after !== undefined && !after.startsWith(CURSOR_MARK)) {
      throw new SheafError('BAD_CURSOR', 'the cursor was not given by this store');
    }
    const found: Result[] = [];
    const selection = await selectionOf(filter, (names) => this.urlsOf(names));
    if (!selection) return { found, hasMore: false };
    const { conditions, ids } = selection;
    const branches = (round: number): Branch[] =>
      branchesOf(filter, reading.fields, round).map((branch) => ({
        ...branch,
        filter: { ...conditions, ...reading.also, ...branch.filter },
      }));
    const documents = scan(this.shared.client, this.call, {
      branches,
      ids,
      after: after?.slice(CURSOR_MARK.length),
      wanted: () => limit + 1 - found.length,
      // A list by date spends both of a page's requests on its first round.
      confirmEnd: reading.confirmEnd && branches(0).length === 1 ? 'first' : undefined,
    });
    for await (const received of documents) {
      const result = this.read(received, reading);
      if (!result || !isSelected(result, filter)) continue;
      if (found.length === limit) return { found, hasMore: true };
      found.push(result);
    }
    return { found, hasMore: false };
  }

  private read<Result>({ json, key }: Received, reading: Reading<Result>): Result | undefined {
    const { monitor } = this.shared;
    try {
      const document = readStudyDocument(json);
      const result = reading.make(document);
      if (document.malformed.length > 0) {
        monitor.malformed('served', document.id, `wrong shape: ${document.malformed.join(', ')}`);
      }
      return result;
    } catch (error) {
      const name = key ?? `_id ${JSON.stringify(isObject(json) && json._id)}`;
      monitor.malformed('skipped', name, messageOf(error));
      return undefined;
    }
  }
}

function slices(ids: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(ids.length / MOST_IDENTIFIERS) }, (_, index) =>
    ids.slice(index * MOST_IDENTIFIERS, (index + 1) * MOST_IDENTIFIERS),
  );
}
