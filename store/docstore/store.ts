import { Readable } from 'node:stream';
import type { Registry } from 'prom-client';
import { SheafError } from '../../model/errors.js';
import type { RecordFilter } from '../../model/filter.js';
import { compareText, distinct } from '../../model/lists.js';
import type { Item } from '../../model/record.js';
import type { SearchAbilities } from '../../search/query.js';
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
  Snapshot,
  RecordPage,
  SourceKey,
  StoredRecord,
  Totals,
} from '../read-store.js';
import { DocStoreClient, type ClientOptions } from './client.js';
import { directlyFrom } from './filters.js';
import { countList, cursorOf, readPage, urlsOf, type RequestContext } from './lists.js';
import { Monitor } from './monitor.js';
import * as records from './records.js';
import { KEY } from './scan.js';
import { createSurvey } from './survey.js';

interface DocStoreOptions extends Omit<ClientOptions, 'retryDelays' | 'onAttempt'> {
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
    survey: createSurvey(client, cacheSeconds),
    call: {},
  });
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

  constructor(private readonly context: RequestContext) {}

  forRequest(requestId: string): ReadStore {
    return new DocStore({ ...this.context, call: { requestId } });
  }

  async responseDate(): Promise<Seconds> {
    return currentTime() - this.context.client.clockLag - WRITE_MARGIN;
  }

  earliestDatestamp(): Promise<Seconds | undefined> {
    return this.context.survey.earliestDatestamp(this.context.call);
  }

  async records(ids: readonly string[]): Promise<StoredRecord[]> {
    const filter: RecordFilter = { deleted: 'INCLUDE', ids: [...ids] };
    const { entries } = await this.list({ filter, limit: ids.length });
    return entries.map(({ record }) => record);
  }

  async recordsBySource(keys: readonly SourceKey[]): Promise<StoredRecord[]> {
    const baseUrls = await urlsOf(this.context, distinct(keys.map((key) => key.source)));
    const identifiers = distinct(keys.map((key) => key.sourceIdentifier));
    const limit = baseUrls.length * identifiers.length;
    if (limit === 0) return [];
    const { found } = await readPage(
      this.context,
      { filter: { deleted: 'INCLUDE' }, limit },
      {
        fields: records.ALL_FIELDS,
        make: (document) => records.recordOf(document, this.context.nameOf),
        also: directlyFrom(baseUrls, identifiers),
      },
    );
    // The query also finds one source's identifier at another source.
    const wanted = new Set(keys.map((key) => JSON.stringify([key.source, key.sourceIdentifier])));
    return found.filter((each) => wanted.has(JSON.stringify([each.source, each.sourceIdentifier])));
  }

  async list(query: PageQuery): Promise<RecordPage> {
    const { found, hasMore } = await readPage(this.context, query, {
      fields: records.ALL_FIELDS,
      make: (document) => records.recordOf(document, this.context.nameOf),
    });
    return { entries: found.map((record) => ({ key: cursorOf(record), record })), hasMore };
  }

  async items(query: ItemQuery): Promise<ItemPage> {
    const { format } = query.filter;
    const { found, hasMore } = await readPage<Item>(this.context, query, {
      fields: query.renderings ? records.fieldsFor(format) : records.HEADER_FIELDS,
      make: (document) => ({
        ...records.headerOf(document, this.context.nameOf),
        rendering: query.renderings ? records.renderDocument(document, format) : undefined,
      }),
      confirmEnd: true,
    });
    const last = found.at(-1);
    return { items: found, next: hasMore && last ? cursorOf(last) : undefined };
  }

  count(filter: RecordFilter): Promise<number> {
    return countList(this.context, filter);
  }

  async search(): Promise<never> {
    throw new SheafError(
      'UNSUPPORTED',
      'A DocStore cannot search text, sort, or filter and count by facets. Copy it into a store of its own with "sheaf copy", and serve that.',
    );
  }

  wordsStartingWith(): Promise<never> {
    return this.search();
  }

  async children(queries: readonly ChildQuery[]): Promise<(RecordPage & { total: number })[]> {
    return queries.map(() => ({ entries: [], hasMore: false, total: 0 }));
  }

  async childKeys(): Promise<never[]> {
    return [];
  }

  /** A DocStore has no finding aids, so one request for a page is all that there is to read. */
  snapshot<Result>(read: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    const none = (): Readable => Readable.from([]);
    return read({ items: (query) => this.items(query), parts: none, earlierParts: none });
  }

  async prefixes(): Promise<string[]> {
    return records.studyWriters(true).map(({ prefix }) => prefix);
  }

  async sources(): Promise<PublicSource[]> {
    const baseUrls = await this.context.survey.baseUrls(this.context.call);
    const sources = baseUrls.map((baseUrl) => ({ name: this.context.nameOf(baseUrl), baseUrl }));
    return distinct(sources, ({ name }) => name).sort((a, b) => compareText(a.name, b.name));
  }

  async sourceCounts(): Promise<Map<string, number>> {
    const { survey, nameOf, call } = this.context;
    const counts = new Map<string, number>();
    for (const [url, count] of await survey.liveByBaseUrl(call)) {
      counts.set(nameOf(url), (counts.get(nameOf(url)) ?? 0) + count);
    }
    return counts;
  }

  async setValues(): Promise<SetValues> {
    const { survey, call } = this.context;
    const [languages, baseUrls] = await Promise.all([
      survey.languages(call),
      survey.baseUrls(call),
    ]);
    return { languages, baseUrls, sources: [] };
  }

  totals(): Promise<Totals> {
    return this.context.survey.totals(this.context.call);
  }

  async ping(): Promise<void> {
    const call = { ...this.context.call, within: PING_SECONDS, retryDelays: [0] };
    await this.context.client.select({ fields: [KEY], limit: 1 }, call);
  }

  async close(): Promise<void> {
    this.context.client.close();
  }
}
