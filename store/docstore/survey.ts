import { compareText, isDefined } from '../../model/lists.js';
import { SET_SPEC_PART } from '../../model/set-spec.js';
import type { Seconds } from '../../model/time.js';
import type { Tally, Totals } from '../read-store.js';
import { brieflyCached } from './cache.js';
import type { Call, DocStoreClient } from './client.js';
import { isObject, timeOf, type JsonObject } from '../../formats/docstore/document.js';
import { between, DELETED, directlyFrom, LANGUAGE, LIVE } from './filters.js';
import { KEY } from './scan.js';

type Question<Answer> = (call: Call) => Promise<Answer>;

/** Questions about the whole collection. Few of them have an index, so the answers are cached. */
export interface Survey {
  languages: Question<string[]>;
  baseUrls: Question<string[]>;
  earliestDatestamp: Question<Seconds | undefined>;
  totals: Question<Totals>;
  liveByBaseUrl: Question<[baseUrl: string, count: number][]>;
}

const PUBLISHER = '_direct_base_url';

/**
 * `distinct` also returns URLs that are only ever further down a chain. `_direct_base_url` vouches
 * for most of the others, but older documents lack it, so the rest are looked for one by one.
 */
async function directBaseUrls(client: DocStoreClient, call: Call): Promise<string[]> {
  const [mentioned, publishers] = await Promise.all([
    client.distinct('_provenance.base_url', call),
    client.distinct(PUBLISHER, call),
  ]);
  const candidates = mentioned.filter((url) => url.trim() !== '');
  let doubtful = candidates.filter((url) => !publishers.includes(url));
  while (doubtful.length > 0) {
    const fields = [KEY, '_provenance'];
    const [found] = await client.select(
      { _filter: directlyFrom(doubtful), fields, limit: 1 },
      call,
    );
    const origins = isObject(found?.json) ? [found.json._provenance].flat().filter(isObject) : [];
    const direct = origins.filter((origin) => origin.direct === true).map((each) => each.base_url);
    if (!doubtful.some((url) => direct.includes(url))) break;
    doubtful = doubtful.filter((url) => !direct.includes(url));
  }
  return candidates.filter((url) => !doubtful.includes(url)).sort(compareText);
}

async function earliestDatestamp(client: DocStoreClient, call: Call): Promise<Seconds | undefined> {
  const earliest = async (status: JsonObject, date: string): Promise<Seconds | undefined> => {
    const sort_by = `_metadata.${date}`;
    const _filter = { ...status, [sort_by]: between(0) };
    const [first] = await client.select(
      { _filter, fields: ['_metadata'], limit: 1, sort_by, sort_order: 1 },
      call,
    );
    const metadata = isObject(first?.json) && first.json._metadata;
    return isObject(metadata) ? timeOf(metadata[date]) : undefined;
  };
  const times = await Promise.all([earliest(LIVE, 'updated'), earliest(DELETED, 'deleted')]);
  return times.filter(isDefined).sort((a, b) => a - b)[0];
}

async function totals(client: DocStoreClient, call: Call): Promise<Totals> {
  const tally = async (filter: JsonObject): Promise<Tally> => {
    const [total, withoutDeleted] = await Promise.all([
      client.count(filter, call),
      client.count({ ...filter, ...LIVE }, call),
    ]);
    return { total, withoutDeleted };
  };
  const [all, baseUrls] = await Promise.all([tally({}), client.distinct(PUBLISHER, call)]);
  // One publisher at a time, so that a scrape leaves connections for harvesters.
  const publishers: Totals['publishers'] = [];
  for (const baseUrl of baseUrls.filter((url) => url.trim() !== '').sort(compareText)) {
    publishers.push({ baseUrl, ...(await tally({ [PUBLISHER]: baseUrl })) });
  }
  return { ...all, publishers };
}

async function languages(client: DocStoreClient, call: Call): Promise<string[]> {
  const tags = await client.distinct(LANGUAGE, call);
  return tags.filter((tag) => SET_SPEC_PART.test(tag)).sort(compareText);
}

export function createSurvey(client: DocStoreClient, cacheSeconds: number): Survey {
  const cached = <Answer>(
    ask: (client: DocStoreClient, call: Call) => Promise<Answer>,
  ): Question<Answer> => brieflyCached(cacheSeconds, (call: Call) => ask(client, call));
  const baseUrls = cached(directBaseUrls);
  const countLive = async (url: string, call: Call): Promise<[string, number]> => [
    url,
    await client.count({ ...directlyFrom([url]), ...LIVE }, call),
  ];
  return {
    languages: cached(languages),
    baseUrls,
    earliestDatestamp: cached(earliestDatestamp),
    totals: cached(totals),
    liveByBaseUrl: cached(async (_client, call) =>
      Promise.all((await baseUrls(call)).map((url) => countLive(url, call))),
    ),
  };
}
