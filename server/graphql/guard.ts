import type { IncomingMessage, ServerResponse } from 'node:http';
import { compress, prefersGzip } from '../http/gzip.js';
import { readBody } from '../http/read-body.js';
import type { Route } from '../services.js';
import { corsHeaders } from './cors.js';
import { refuse, type Answer, type Ask, refuseAs } from './exchange.js';
import { limitError, LIMITS } from './limits.js';
import type { Outcome } from './metrics.js';
import type { RateLimit } from './rate-limit.js';

interface Guards {
  corsOrigins: readonly string[];
  rateLimit?: RateLimit;
  observe: () => (outcome: Outcome) => void;
}

/** Below this, a trip to the thread pool costs more than the bytes that it saves. */
const LEAST_COMPRESSED = 4096;

/** The body, or the answer that refuses it. */
async function bodyOf(request: IncomingMessage): Promise<string | Answer> {
  const { most } = LIMITS.bodySize;
  const tooLarge = (): Answer => refuse(413, limitError('bodySize'));
  if (Number(request.headers['content-length']) > most) return tooLarge();
  const body = await readBody(request, most);
  if ('text' in body) return body.text;
  if (body.failure === 'too-large') return tooLarge();
  return refuseAs(400, 'BAD_REQUEST', 'The body was cut short.');
}

async function send(
  request: IncomingMessage,
  response: ServerResponse,
  answer: Answer,
  more: Record<string, string>,
): Promise<void> {
  const headers: Record<string, string> = {
    ...answer.headers,
    ...more,
    vary: ['Accept, Accept-Encoding, Origin', answer.headers.vary].filter(Boolean).join(', '),
  };
  if (answer.status === 304) return void response.writeHead(304, headers).end();
  let body = typeof answer.body === 'string' ? Buffer.from(answer.body) : answer.body;
  if (body.length >= LEAST_COMPRESSED && prefersGzip(request.headers['accept-encoding'])) {
    body = await compress(body);
    headers['content-encoding'] = 'gzip';
  }
  response.writeHead(answer.status, { ...headers, 'content-length': body.length }).end(body);
}

/** The HTTP side of a GraphQL endpoint: CORS, the rate limit, the body's limit, gzip and metrics. */
export function guard(ask: Ask, guards: Guards): Route {
  async function answer(request: IncomingMessage, requestId: string): Promise<Answer> {
    const { method = '', url = '', headers } = request;
    if (method !== 'GET' && method !== 'POST') {
      return refuseAs(405, 'BAD_REQUEST', 'GraphQL takes GET and POST.', { allow: 'GET, POST' });
    }
    const wait = guards.rateLimit?.(request) ?? 0;
    if (wait > 0) {
      const message = `The rate limit is used up. Ask again in ${wait} s.`;
      return refuseAs(429, 'RATE_LIMITED', message, { 'retry-after': String(wait) });
    }
    const body = method === 'POST' ? await bodyOf(request) : '';
    if (typeof body !== 'string') return body;
    const search = url.includes('?') ? url.slice(url.indexOf('?')) : '';
    return ask({ method, search, headers, body, requestId });
  }

  return async (request, response, requestId) => {
    const cors = corsHeaders(request, guards.corsOrigins);
    if (request.method === 'OPTIONS')
      return void response.writeHead(204, { ...cors, vary: 'Origin' }).end();
    const finish = guards.observe();
    const answered = await answer(request, requestId).catch((error: unknown) => {
      finish({ status: 500 });
      throw error;
    });
    finish(answered);
    await send(request, response, answered, cors);
  };
}
