import { oai } from '../support/sheaf.js';

export const tokenIn = (xml) => /<resumptionToken[^>]*>([^<]+)</.exec(xml)?.[1];

export const identifiersIn = (xml) =>
  [...xml.matchAll(/<header[^>]*>\s*<identifier>([^<]*)</g)].map(([, id]) => id);

/** The pages of a list, each fetched when the one before has been dealt with. */
export async function* pagesOf(endpoint, first) {
  for (let query = first; query;) {
    const xml = await oai(endpoint, query);
    yield xml;
    const resumptionToken = tokenIn(xml);
    query = resumptionToken && { verb: first.verb, resumptionToken };
  }
}

/** Each `record` element of a list, by identifier. */
export async function recordsOf(endpoint, query) {
  const records = {};
  for await (const xml of pagesOf(endpoint, { verb: 'ListRecords', ...query })) {
    for (const record of xml.match(/<record>.*?<\/record>/gs) ?? []) {
      records[identifiersIn(record)[0]] = record;
    }
  }
  return records;
}
