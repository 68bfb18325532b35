import { once } from 'node:events';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { createRequire } from 'node:module';
import { unescape } from 'node:querystring';
import { createInflate, createInflateRaw } from 'node:zlib';
import { got, MaxRedirectsError, TimeoutError, type PlainResponse } from 'got';
import { messageOf, SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/source.js';
import { inflate, isGzip, peek } from '../files/compression.js';
import { baseUrlOf } from './base-url.js';
import type { Body } from './body.js';
import { PartnerFailure } from './failure.js';

const MOST_REDIRECTS = 10;
const CONNECT_SECONDS = 10;
/** A response that trickles in may take this many times the silence that is allowed. */
const WHOLE_REQUEST = 120;

const { version } = createRequire(import.meta.url)('sheaf-gateway/package.json') as {
  version: string;
};

export type Arguments = Record<string, string | undefined>;

/** An HTTP date is measured against the partner's own clock. */
function retryAfter({ headers }: PlainResponse): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  const wait = Date.parse(value) - (Date.parse(headers.date ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait / 1000, 0);
}

/** Undefined where the body may still be an answer: some send protocol errors as 400, 404 or 422. */
function failureByStatus(response: PlainResponse): PartnerFailure | undefined {
  const status = response.statusCode;
  const said = `it answered HTTP ${status}`;
  if (status === 401)
    return new PartnerFailure('refused', `${said}; a user and password go in the URL`);
  if (status === 403)
    return new PartnerFailure(
      'refused',
      `${said}; ask the partner for access`,
      retryAfter(response),
    );
  if (status < 500 && status !== 408 && status !== 429) return undefined;
  return new PartnerFailure(status === 500 ? 'garbled' : 'away', said, retryAfter(response));
}

function failureOf(error: unknown, timeout: number): PartnerFailure {
  if (error instanceof PartnerFailure) return error;
  if (error instanceof SheafError) return new PartnerFailure('rejected', error.message);
  if (error instanceof MaxRedirectsError) {
    return new PartnerFailure('rejected', `it redirects more than ${MOST_REDIRECTS} times`);
  }
  if (error instanceof TimeoutError) {
    if (error.event === 'request')
      return new PartnerFailure(
        'rejected',
        `the response took more than ${timeout * WHOLE_REQUEST} s`,
      );
    const what =
      error.event === 'socket'
        ? `it was silent for ${timeout} s; see --harvest-timeout`
        : 'the connection timed out';
    return new PartnerFailure('silent', what);
  }
  const { code = '' } = error as NodeJS.ErrnoException;
  const cause = messageOf(error) || code;
  if (code.startsWith('Z_'))
    return new PartnerFailure('garbled', `its compressed body is damaged (${cause})`);
  return new PartnerFailure(
    /CERT|PROTOCOL/.test(code) ? 'rejected' : 'away',
    `the request failed (${cause})`,
  );
}

/** Gzip is told by its content, as servers mislabel it. `deflate` comes with and without its header. */
async function decoded(
  stream: AsyncIterable<Buffer>,
  encoding = '',
): Promise<AsyncIterable<Buffer>> {
  const [head, chunks] = await peek(stream);
  if (isGzip(head)) return inflate(chunks);
  if (!/deflate/i.test(encoding)) return chunks;
  const [lead = 0] = head;
  return inflate(chunks, (lead & 0x0f) === 8 ? createInflate : createInflateRaw);
}

/** Single HTTP requests to one endpoint. */
export class Transport {
  /** Where the last redirect led, without credentials. */
  redirectedTo: string | undefined;
  private readonly endpoint: URL;
  private readonly headers: Record<string, string | undefined>;
  private readonly agent = {
    http: new HttpAgent({ keepAlive: true }),
    https: new HttpsAgent({ keepAlive: true }),
  };

  constructor(url: string, contact?: string) {
    const endpoint = (this.endpoint = new URL(url));
    const { username, password } = endpoint;
    const credentials = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    endpoint.username = endpoint.password = endpoint.hash = '';
    this.headers = {
      'user-agent': `Sheaf/${version} (OAI-PMH harvester)`,
      from: contact?.replace(/[^\x20-\x7E]+/g, encodeURIComponent),
      'accept-encoding': 'gzip, deflate',
      // got leaves it out when a redirect leads to another host.
      authorization: username || password ? `Basic ${credentials}` : undefined,
    };
  }

  private urlFor(query: Arguments): URL {
    const url = new URL(this.endpoint);
    // Not URLSearchParams: its `+` for a space is not understood everywhere (§3.1.1.3).
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
    );
    url.search = [url.search.slice(1), ...pairs].filter(Boolean).join('&');
    return url;
  }

  /** Fills the body and gives the HTTP status. Throws `PartnerFailure`. */
  async get(query: Arguments, body: Body, timeout: number, signal?: AbortSignal): Promise<number> {
    const connect = Math.min(timeout, CONNECT_SECONDS) * 1000;
    const stream = got.stream(this.urlFor(query), {
      headers: this.headers,
      agent: this.agent,
      decompress: false,
      throwHttpErrors: false,
      maxRedirects: MOST_REDIRECTS,
      retry: { limit: 0 },
      timeout: {
        lookup: connect,
        connect,
        secureConnect: connect,
        socket: timeout * 1000,
        request: Math.min(timeout * WHOLE_REQUEST * 1000, 2 ** 31 - 1),
      },
      signal,
    });
    // An error between two reads reaches the next one.
    stream.on('error', () => undefined);
    try {
      const [response] = (await once(stream, 'response')) as [PlainResponse];
      const moved = response.redirectUrls.at(-1);
      if (moved) this.redirectedTo = publicUrl(baseUrlOf(moved.href));
      const failure = failureByStatus(response);
      if (failure) throw failure;
      for await (const chunk of await decoded(stream, response.headers['content-encoding']))
        body.add(chunk);
      return response.statusCode;
    } catch (error) {
      throw failureOf(error, timeout);
    } finally {
      stream.destroy();
    }
  }

  close(): void {
    this.agent.http.destroy();
    this.agent.https.destroy();
  }
}
