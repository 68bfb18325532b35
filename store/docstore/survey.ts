import { compareText, isDefined } from '../../model/lists.js';
import type { Seconds } from '../../model/time.js';
import type { Tally, Totals } from '../read-store.js';
import type { Call, DocStoreClient } from './client.js';
import { isObject, timeOf, type JsonObject } from './document.js';
import { between, DELETED, directlyFrom, LIVE } from './filters.js';

// Questions about the whole collection. Few of them have an index, so the store caches the answers.

const PUBLISHER = '_direct_base_url';

/**
 * `distinct` also returns URLs that are only ever further down a chain. `_direct_base_url` vouches
 * for most of the others, but older documents lack it, so the rest are looked for one by one.
 */
export async function directBaseUrls(client: DocStoreClient, call: Call): Promise<string[]> {
  const [mentioned, publishers] = await Promise.all([
    client.distinct('_provenance.base_url', call),
    client.distinct(PUBLISHER, call),
  ]);
  const candidates = mentioned.filter((url) => url.trim() !== '');
  let doubtful = candidates.filter((url) => !publishers.includes(url));
  while (doubtful.length > 0) {
    const fields = ['_aggregator_identifier', '_provenance'];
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

export async function earliestDatestamp(
  client: DocStoreClient,
  call: Call,
): Promise<Seconds | undefined> {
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

export async function totals(client: DocStoreClient, call: Call): Promise<Totals> {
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
