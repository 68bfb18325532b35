import { once } from 'node:events';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { got, RequestError, TimeoutError, type PlainResponse } from 'got';
import { messageOf, SheafError } from '../../model/errors.js';
import { isObject, keyOf, type JsonObject } from '../../formats/docstore/document.js';
import { splitDocuments, type Piece } from './split.js';

type QueryType = 'select' | 'count' | 'distinct';

interface Select {
  _filter?: JsonObject;
  fields?: readonly string[];
  /** Always given, so that no reply is unbounded. */
  limit: number;
  sort_by?: string;
  sort_order?: 1 | -1;
}

/** One document of a reply. `json` is absent when the bytes are not JSON. */
export interface Received {
  bytes: Buffer;
  json?: unknown;
  key?: string;
}

export interface Attempt {
  type: QueryType;
  seconds: number;
  requestId?: string;
  /** Why it failed. It names no address, so the public may read it. */
  failure?: string;
}

export interface ClientOptions {
  /** With the version segment: `http://localhost:6001/v0`. */
  url: string;
  /** Requests at a time; others wait. Default 10. */
  maxClients?: number;
  /** Seconds. Default 3. */
  connectTimeout?: number;
  /** Seconds for a whole attempt, its wait for a connection included. Default 120. */
  requestTimeout?: number;
  /** Seconds to wait before each further attempt. */
  retryDelays: readonly number[];
  onAttempt?: (attempt: Attempt) => void;
}

export interface Call {
  requestId?: string;
  /** Seconds, where that is less than the client's `requestTimeout`. */
  within?: number;
  /** In place of the client's. */
  retryDelays?: readonly number[];
}

const HEADER_VALUE = /^[\x21-\x7E]{1,200}$/;
const KEY_IN_TEXT = /"_aggregator_identifier"\s*:\s*"([^"\\]*)"/;

class Refusal extends Error {
  constructor(readonly status: number) {
    super(`it answered HTTP ${status}`);
  }
}

/** Speaks to the DocStore's query route, and to no other, so it cannot write. */
export class DocStoreClient {
  /** The DocStore's URL without credentials or query. */
  readonly address: string;
  /** How many seconds its clock is at least behind ours, by its last `Date` header. */
  clockLag = 0;

  private readonly route: URL;
  private readonly authorization: string | undefined;
  private readonly agent: { http: HttpAgent; https: HttpsAgent };
  private readonly closing = new AbortController();

  constructor(private readonly options: ClientOptions) {
    const url = URL.canParse(options.url) ? new URL(options.url) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new SheafError('USAGE', 'a DocStore URL looks like http://localhost:6001/v0');
    }
    const credentials = Buffer.from(unescape(`${url.username}:${url.password}`));
    this.authorization =
      url.username || url.password ? `Basic ${credentials.toString('base64')}` : undefined;
    this.address = url.origin + url.pathname.replace(/\/+$/, '');
    this.route = new URL(`${this.address}/query/studies${url.search}`);
    const pool = { keepAlive: true, maxSockets: options.maxClients ?? 10 };
    this.agent = { http: new HttpAgent(pool), https: new HttpsAgent(pool) };
  }

  select(query: Select, call: Call = {}): Promise<Received[]> {
    return this.query('select', query, call, query.limit, (pieces) => pieces.flatMap(documentIn));
  }

  count(_filter: JsonObject, call: Call = {}): Promise<number> {
    return this.query('count', { _filter }, call, 1, (pieces) => {
      const count = answerIn(pieces, 'count');
      if (typeof count === 'number') return count;
      throw new Error('its reply holds no count');
    });
  }

  /** The values that are text. */
  distinct(fieldname: string, call: Call = {}): Promise<string[]> {
    return this.query('distinct', { fieldname }, call, 1, (pieces) => {
      const values = answerIn(pieces, fieldname);
      if (Array.isArray(values)) return values.filter((value) => typeof value === 'string');
      throw new Error(`its reply holds no values of ${fieldname}`);
    });
  }

  close(): void {
    this.closing.abort();
    this.agent.http.destroy();
    this.agent.https.destroy();
  }

  private async query<Result>(
    type: QueryType,
    body: object,
    call: Call,
    most: number,
    read: (pieces: Piece[]) => Result,
  ): Promise<Result> {
    const delays = [...(call.retryDelays ?? this.options.retryDelays)];
    for (;;) {
      const started = performance.now();
      const report = (failure?: string): void => {
        const seconds = (performance.now() - started) / 1000;
        this.options.onAttempt?.({ type, seconds, requestId: call.requestId, failure });
      };
      try {
        const result = read(await this.send(type, body, call, most));
        report();
        return result;
      } catch (error) {
        const failure = describeFailure(error);
        if (!this.closing.signal.aborted) report(failure);
        const delay = this.closing.signal.aborted ? undefined : delays.shift();
        if (delay === undefined || !isTransient(error)) {
          // No `cause`: got's errors carry the request's headers, and so the password.
          throw new SheafError('STORE_UNAVAILABLE', `the DocStore cannot be read: ${failure}`);
        }
        await sleep(delay * 1000);
      }
    }
  }

  private async send(type: QueryType, body: object, call: Call, most: number): Promise<Piece[]> {
    if (this.closing.signal.aborted) throw new Error('the client is closed');
    const { connectTimeout = 3, requestTimeout = 120 } = this.options;
    const url = new URL(this.route);
    url.searchParams.set('query_type', type);
    const sent = Date.now();
    const reply = got.stream.post(url, {
      body: JSON.stringify(body, withoutEmptyFilter),
      headers: {
        'content-type': 'application/json',
        'user-agent': 'sheaf',
        'x-request-id': HEADER_VALUE.test(call.requestId ?? '') ? call.requestId : undefined,
        authorization: this.authorization,
      },
      agent: this.agent,
      followRedirect: false,
      throwHttpErrors: false,
      retry: { limit: 0 },
      timeout: {
        lookup: connectTimeout * 1000,
        connect: connectTimeout * 1000,
        secureConnect: connectTimeout * 1000,
        request: Math.min(requestTimeout, call.within ?? Infinity) * 1000,
      },
    });
    const [{ statusCode, headers }] = (await once(reply, 'response')) as [PlainResponse];
    if (statusCode !== 200) {
      reply.destroy();
      throw new Refusal(statusCode);
    }
    const pieces: Piece[] = [];
    for await (const piece of splitDocuments(reply)) {
      if (pieces.push(piece) > most) throw new Error('its reply is not what was asked for');
    }
    // The header has whole seconds, so the clock may have been up to one more.
    const lag = (sent - Date.parse(headers.date ?? '')) / 1000 - 1;
    this.clockLag = lag > 0 ? Math.ceil(lag) : 0;
    return pieces;
  }
}

function withoutEmptyFilter(key: string, value: unknown): unknown {
  return key === '_filter' && isObject(value) && Object.keys(value).length === 0
    ? undefined
    : value;
}

function parse(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

function answerIn([piece]: Piece[], key: string): unknown {
  const json = piece && parse(piece.bytes);
  return isObject(json) ? json[key] : undefined;
}

/** Tells a malformed study, which a list passes over, from a reply that is no list of studies. */
function documentIn({ bytes }: Piece): Received[] {
  const json = parse(bytes);
  if (isObject(json)) {
    if (Object.keys(json).length === 0) return [];
    const isStudy = '_id' in json || '_aggregator_identifier' in json || '_metadata' in json;
    if (isStudy) return [{ bytes, json, key: keyOf(json) }];
  }
  // Python writes NaN and Infinity, which JSON does not have.
  const key = KEY_IN_TEXT.exec(bytes.toString())?.[1];
  if (key !== undefined && bytes.at(-1) === 0x7d) return [{ bytes, key }];
  throw new Error('its reply holds something other than studies');
}

function describeFailure(error: unknown): string {
  if (error instanceof TimeoutError) return `it did not answer in time (${error.event})`;
  if (error instanceof RequestError) return `the connection failed (${error.code})`;
  if (error instanceof SheafError) return `its reply is broken (${error.message})`;
  return messageOf(error);
}

/** A refusal would be repeated, and a slow query is only made worse by asking again. */
function isTransient(error: unknown): boolean {
  if (error instanceof TimeoutError) return error.event !== 'request';
  return !(error instanceof Refusal) || error.status >= 500 || error.status === 429;
}
