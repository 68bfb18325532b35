import { createHash } from 'node:crypto';
import { once } from '../../loaders/once.js';
import { compress, prefersGzip } from './gzip.js';
import type { Route } from '../services.js';

export interface StaticPage {
  text: string;
  headers: Record<string, string>;
}

/** Serves a page that never changes while the server runs. It is made for the first visitor. */
export function createStaticPageRoute(make: () => Promise<StaticPage>): Route {
  const page = once(async () => {
    const { text, headers } = await make();
    const plain = Buffer.from(text);
    const etag = `W/"${createHash('sha256').update(plain).digest('base64url')}"`;
    return { plain, etag, headers, gzipped: await compress(plain) };
  });
  return async (request, response) => {
    const { plain, gzipped, etag, headers } = await page();
    const cache = { etag, 'cache-control': 'no-cache', vary: 'Accept, Accept-Encoding' };
    if (request.headers['if-none-match'] === etag) return void response.writeHead(304, cache).end();
    const body = prefersGzip(request.headers['accept-encoding']) ? gzipped : plain;
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      ...cache,
      ...headers,
      ...(body === gzipped && { 'content-encoding': 'gzip' }),
      'content-length': body.length,
    });
    response.end(body);
  };
}
