import { once } from 'node:events';
import type { ClientRequest, IncomingHttpHeaders } from 'node:http';
import type { Agent as HttpsAgent } from 'node:https';
import { checkServerIdentity } from 'node:tls';
import { createInflate, createInflateRaw } from 'node:zlib';
import { got, type PlainResponse, type Request } from 'got';
import { peek } from '../../text/peek.js';
import { version } from '../../telemetry/version.js';
import { inflate, isGzip, SIGNATURE_SIZE } from '../files/compression.js';
import { Agents } from './agents.js';
import { Credentials, type Headers } from './credentials.js';
import { failureByStatus, failureOf, proxyRefusal, type TimeLimits } from './diagnose.js';
import { hostOf, proxyFor } from './proxy.js';
import type { Body } from './body.js';
import { PartnerFailure } from './failure.js';

const REDIRECT_STATUSES = [300, 301, 302, 303, 304, 307, 308];
const MOST_REDIRECTS = 10;
const CONNECT_SECONDS = 10;
/** A response that trickles in may take this many times the silence that is allowed. */
const WHOLE_REQUEST = 120;

export interface TransportOptions {
  /** What `User-Agent` says that we are, such as `OAI-PMH harvester`. */
  role: string;
  /** An e-mail address for the `From` header. */
  contact?: string;
  /** The source's own headers. They are credentials, and replace ours of the same name. */
  headers?: Headers;
  /** Further values that no other origin may get in a query. */
  secrets?: string[];
  /** For the `Accept` header. */
  accept?: string;
}

export interface ResponseHead {
  /** The URL that answered, after any redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
}

/** Gzip is told by its content, as servers mislabel it. `deflate` comes with and without its header. */
async function decoded(
  stream: AsyncIterable<Buffer>,
  encoding = '',
): Promise<AsyncIterable<Buffer>> {
  const [head, chunks] = await peek(stream, SIGNATURE_SIZE);
  if (isGzip(head)) return inflate(chunks);
  if (!/deflate/i.test(encoding)) return chunks;
  const [lead = 0] = head;
  return inflate(chunks, (lead & 0x0f) === 8 ? createInflate : createInflateRaw);
}

function redirectOf({ url, status, headers }: ResponseHead): URL | undefined {
  if (!headers.location || !REDIRECT_STATUSES.includes(status)) return undefined;
  // Node reads headers as Latin-1, and servers write this one in UTF-8.
  const location = Buffer.from(headers.location, 'latin1').toString();
  const target = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
  if (target?.protocol === 'http:' || target?.protocol === 'https:') return target;
  throw new PartnerFailure('rejected', 'it redirects to something that is not a web address');
}

/** Waits for the head of the response. got's own timers start only when a proxy has given a socket. */
function responseOf(stream: Request, limits: TimeLimits): Promise<PlainResponse> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<PlainResponse>((resolve, reject) => {
    const giveUp = (): void => reject(new PartnerFailure('silent', 'the connection timed out'));
    timer = setTimeout(giveUp, limits.connect * 1000);
    stream.once('request', (request: ClientRequest) => {
      // A proxy's refusal of a tunnel would otherwise arrive as if it were the partner's response.
      request.once('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
        if (statusCode !== 200) reject(proxyRefusal(statusCode));
      });
      if (request.socket) clearTimeout(timer);
      else request.once('socket', () => clearTimeout(timer));
    });
    once(stream, 'response').then(([response]) => resolve(response as PlainResponse), reject);
  }).finally(() => clearTimeout(timer));
}

/** The HTTP requests of one run to one source, whatever its protocol. */
export class Transport {
  /** Where the last redirect led. Its query may hold an API key. */
  redirectedTo: URL | undefined;
  private readonly credentials: Credentials;
  private readonly headers: Headers;
  private readonly agents = new Agents();

  /** `source` is the source's URL, with any password or API key. */
  constructor(source: string, { role, contact, headers, secrets, accept }: TransportOptions) {
    this.credentials = new Credentials(new URL(source), headers, secrets);
    this.headers = {
      'user-agent': `Sheaf/${version} (${role})`,
      from: contact?.replace(/[^\x20-\x7E]+/g, encodeURIComponent),
      accept,
      'accept-encoding': 'gzip, deflate',
    };
  }

  /**
   * Fills the body, or throws `PartnerFailure`. Any URL is safe to ask for, such as a link to the
   * next page. `timeout` is the silence that is allowed, in seconds.
   */
  async get(target: URL, body: Body, timeout: number, signal?: AbortSignal): Promise<ResponseHead> {
    const limits: TimeLimits = {
      connect: Math.min(timeout, CONNECT_SECONDS),
      silence: timeout,
      whole: timeout * WHOLE_REQUEST,
    };
    // Redirects are followed here, because each step needs its own credentials and proxy. got would
    // pass on all headers but two to any host, and a password from https to http.
    let url = this.credentials.urlFor(target);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const head = await this.request(url, body, limits, signal);
      const next = redirectOf(head);
      if (!next) return head;
      url = this.redirectedTo = this.credentials.urlFor(next);
    }
    throw new PartnerFailure('rejected', `it redirects more than ${MOST_REDIRECTS} times`);
  }

  /** One request. The body of a redirect is not read. */
  private async request(
    url: URL,
    body: Body,
    limits: TimeLimits,
    signal?: AbortSignal,
  ): Promise<ResponseHead> {
    let proxy: URL | undefined;
    let stream: Request | undefined;
    try {
      proxy = proxyFor(url);
      stream = this.open(url, proxy, limits, signal);
      const response = await responseOf(stream, limits);
      const { statusCode: status, headers } = response;
      const head: ResponseHead = { url, status, headers };
      this.credentials.keepCookies(url, headers['set-cookie']);
      if (redirectOf(head)) return head;
      const failure = failureByStatus(response, this.credentials.areWithheldFrom(url));
      if (failure) throw failure;
      for await (const chunk of await decoded(stream, headers['content-encoding'])) body.add(chunk);
      return head;
    } catch (error) {
      const { kind, message, retryAfter } = failureOf(error, limits);
      const route = proxy ? ` (through the proxy ${proxy.host})` : '';
      throw new PartnerFailure(kind, message + route, retryAfter);
    } finally {
      stream?.destroy();
    }
  }

  private open(
    url: URL,
    proxy: URL | undefined,
    limits: TimeLimits,
    signal?: AbortSignal,
  ): Request {
    const agent = this.agents.for(url, proxy);
    const connect = limits.connect * 1000;
    const stream = got.stream(url, {
      headers: { ...this.headers, ...this.credentials.headersFor(url) },
      agent: url.protocol === 'https:' ? { https: agent as HttpsAgent } : { http: agent },
      // In a tunnel to an IP address, Node would check the certificate against the proxy's name.
      https: proxy
        ? { checkServerIdentity: (_, certificate) => checkServerIdentity(hostOf(url), certificate) }
        : {},
      decompress: false,
      throwHttpErrors: false,
      followRedirect: false,
      retry: { limit: 0 },
      timeout: {
        lookup: connect,
        connect,
        secureConnect: connect,
        socket: limits.silence * 1000,
        request: Math.min(limits.whole * 1000, 2 ** 31 - 1),
      },
      signal,
    });
    // An error between two reads reaches the next one.
    stream.on('error', () => undefined);
    return stream;
  }

  close(): void {
    this.agents.close();
  }
}
