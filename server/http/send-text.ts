import type { IncomingMessage, ServerResponse } from 'node:http';
import { compress, prefersGzip } from './gzip.js';

/** A takedown must show at once, so no cache may answer without asking. */
export async function sendText(
  request: IncomingMessage,
  response: ServerResponse,
  status: number,
  text: string,
  headers: Record<string, string>,
): Promise<void> {
  const isGzipped = prefersGzip(request.headers['accept-encoding']);
  const body = isGzipped ? await compress(Buffer.from(text)) : Buffer.from(text);
  response.writeHead(status, {
    ...headers,
    ...(isGzipped && { 'content-encoding': 'gzip' }),
    'cache-control': 'no-cache',
    vary: 'Accept-Encoding',
    'content-length': body.length,
  });
  response.end(body);
}
