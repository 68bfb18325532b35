import { get, type IncomingMessage } from 'node:http';
import { gunzipSync } from 'node:zlib';

// A harvester that costs little: it counts records and follows tokens, and parses nothing.

export type Query = Record<string, string>;

export const WHOLE_LIST: Query = { verb: 'ListRecords', metadataPrefix: 'oai_dc' };
export const PAGE_SIZE = 500;

interface Page {
  /** What was asked. */
  query: Query;
  body: Buffer;
  records: number;
  /** What to ask next. */
  next?: Query;
}

export function occurrences(body: Buffer, text: string): number {
  let count = 0;
  for (let at = body.indexOf(text); at >= 0; at = body.indexOf(text, at + 1)) count++;
  return count;
}

export async function ask(url: string, query: Query, gzip = false): Promise<Page> {
  const headers = gzip ? { 'accept-encoding': 'gzip' } : {};
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(`${url}?${new URLSearchParams(query)}`, { headers }, resolve).on('error', reject);
  });
  const sent = Buffer.concat(await response.toArray());
  const body = response.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
  const tail = body.subarray(-2000).toString();
  if (!tail.includes('</OAI-PMH>') || tail.includes('<error')) {
    throw new Error(`${url} answered ${response.statusCode}: ${tail}`);
  }
  const resumptionToken = /<resumptionToken[^>]*>([^<]+)</.exec(tail)?.[1];
  const next = resumptionToken ? { verb: 'ListRecords', resumptionToken } : undefined;
  return { query, body, records: occurrences(body, '</metadata>'), next };
}

export async function* pages(url: string, first = WHOLE_LIST, gzip = false): AsyncGenerator<Page> {
  for (let query: Query | undefined = first; query;) {
    const page: Page = await ask(url, query, gzip);
    yield page;
    query = page.next;
  }
}

/** Harvests to the end. `queries` are those that gave a full page. */
export async function walk(
  url: string,
  first = WHOLE_LIST,
): Promise<{ records: number; bytes: number; queries: Query[] }> {
  const total = { records: 0, bytes: 0, queries: [] as Query[] };
  for await (const { query, body, records } of pages(url, first)) {
    total.records += records;
    total.bytes += body.length;
    if (records === PAGE_SIZE) total.queries.push(query);
  }
  return total;
}
