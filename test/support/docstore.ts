// A stand-in for the read routes of the CESSDA DocStore, as awkward as the real one is known to be.
import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Collection } from './docstore-collection.js';
import { BadQuery, type Json } from './docstore-query.js';
import { readStudies } from './docstore-studies.js';

export * from './docstore-studies.js';

interface LoggedRequest {
  method: string;
  path: string;
  /** `select`, `count` or `distinct`. */
  type: string;
  body: Json;
  headers: IncomingHttpHeaders;
  /** Tells connections apart. */
  remotePort?: number;
}

type Fault =
  /** Answers with this status, and an error body. */
  | { status: number }
  /** Answers 200 with these bytes. */
  | { body: string }
  /** Answers in full, after this many milliseconds. */
  | { delay: number }
  /** Sends half of the reply, then breaks the connection. */
  | 'break'
  /** Sends half of the reply, then ends it as if it were whole. */
  | 'cut'
  /** The same, between two documents. */
  | 'cut between documents'
  /** Sends half of the reply, then nothing. */
  | 'stall';

interface StandInOptions {
  /** Default: the twelve fixtures. */
  studies?: Iterable<Json>;
  port?: number;
}

export class StandIn {
  /** With the version segment. */
  url = '';
  readonly studies: Collection;
  readonly requests: LoggedRequest[] = [];
  /** Applies to every request until unset. A function chooses for each. */
  fault?: Fault | ((request: LoggedRequest) => Fault | undefined);
  /** Added to the clock that the `Date` header shows, in seconds. */
  clockOffset = 0;
  /** The most requests that were ever being answered together. */
  mostAtOnce = 0;

  private atOnce = 0;
  private port: number;
  private readonly server = createServer((request, response) => {
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.atOnce);
    this.answer(request, response)
      .catch(() => response.destroy())
      .finally(() => this.atOnce--);
  });

  constructor(options: StandInOptions) {
    this.studies = new Collection(options.studies ?? readStudies());
    this.port = options.port ?? 0;
  }

  /** After `stop`, it listens on the same port again. */
  async start(): Promise<void> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    this.url = `http://127.0.0.1:${this.port}/v0`;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', headers } = request;
    const { pathname: path, searchParams } = new URL(request.url ?? '', this.url);
    const type = searchParams.get('query_type') ?? 'select';
    const sent = await text(request);
    response.setHeader('content-type', 'application/json');
    response.setHeader('date', new Date(Date.now() + this.clockOffset * 1000).toUTCString());
    response.setHeader('x-request-id', headers['x-request-id'] ?? `${this.requests.length}`);
    const refuse = (code: number, detail: string): void =>
      void response
        .writeHead(code)
        .end(JSON.stringify({ code, message: `HTTP ${code}: ${detail}` }));

    let documents: string[];
    const logged = { method, path, type, body: {}, headers, remotePort: request.socket.remotePort };
    this.requests.push(logged);
    try {
      if (method === 'POST' && /^\/v0\/query\/studies\/?$/.test(path)) {
        if (!headers['content-type']?.startsWith('application/json'))
          throw new BadQuery('not JSON');
        logged.body = JSON.parse(sent);
      } else if (method !== 'GET' || !/^\/v0\/studies\/?$/.test(path))
        return refuse(404, 'Not Found');
      documents = this.studies.query(type, logged.body);
    } catch (error) {
      if (!(error instanceof BadQuery || error instanceof SyntaxError)) throw error;
      return refuse(400, `Bad Request (${error.message})`);
    }

    const fault = typeof this.fault === 'function' ? this.fault(logged) : this.fault;
    if (typeof fault === 'object') {
      if ('status' in fault) return refuse(fault.status, 'Failure');
      if ('body' in fault) documents = [fault.body];
      else await sleep(fault.delay, undefined, { ref: false });
    }
    if (fault === 'cut between documents') documents.length = Math.ceil(documents.length / 2);
    const whole = Buffer.from(documents.join(''));
    const isHalved = fault === 'break' || fault === 'cut' || fault === 'stall';
    await dribble(response, isHalved ? whole.subarray(0, (whole.length >> 1) - 1) : whole);
    if (fault === 'break') response.destroy();
    else if (fault !== 'stall') response.end();
  }
}

/** Chunks grow from one byte, and end inside a character wherever there is one near. */
async function dribble(response: ServerResponse, bytes: Buffer): Promise<void> {
  response.flushHeaders();
  for (let at = 0, size = 1; at < bytes.length; size = Math.min(size * 7, 65_521)) {
    const near = bytes.subarray(at + size, at + size + 500).findIndex((byte) => byte >> 6 === 2);
    const end = at + size + Math.max(near, 0);
    response.write(bytes.subarray(at, end));
    at = end;
    await nextTurn();
  }
}

export async function startDocStore(options: StandInOptions = {}): Promise<StandIn> {
  const standIn = new StandIn(options);
  await standIn.start();
  return standIn;
}
