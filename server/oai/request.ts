import type { IncomingMessage } from 'node:http';
import { readBody } from '../http/read-body.js';

const MOST_BODY_KIB = 64;

/** A request that is refused before it reaches the protocol. */
export class HttpRefusal extends Error {
  override readonly name: string = 'HttpRefusal';

  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

async function readForm(request: IncomingMessage): Promise<string> {
  const body = await readBody(request, MOST_BODY_KIB * 1024);
  if ('text' in body) return body.text;
  if (body.failure === 'cut-short') throw new HttpRefusal(400, 'the body was cut short');
  const message = `the body passed the limit of ${MOST_BODY_KIB} KiB`;
  throw new HttpRefusal(413, message, { Connection: 'close' });
}

function splitTarget({ url = '' }: IncomingMessage): [path: string, query: string] {
  const mark = url.indexOf('?');
  return mark < 0 ? [url, ''] : [url.slice(0, mark), url.slice(mark + 1)];
}

/** OAI-PMH §3.1.1. A POST's arguments may be in the URL too; one that is in both is repeated. */
export async function readQuery(request: IncomingMessage): Promise<URLSearchParams> {
  const [, query] = splitTarget(request);
  if (request.method === 'GET' || request.method === 'HEAD') return new URLSearchParams(query);
  if (request.method !== 'POST') {
    throw new HttpRefusal(405, 'OAI-PMH takes GET and POST', { Allow: 'GET, HEAD, POST' });
  }
  // A body that was sent from a file ends in a line break.
  return new URLSearchParams(`${query}&${(await readForm(request)).trim()}`);
}

/** The URL as it was called, without its query. */
export function requestedUrl(request: IncomingMessage): string | undefined {
  const { host, 'x-forwarded-proto': forwarded } = request.headers;
  const [path] = splitTarget(request);
  return host ? `${forwarded === 'https' ? 'https' : 'http'}://${host}${path}` : undefined;
}
