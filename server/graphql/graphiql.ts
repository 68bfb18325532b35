import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { once } from '../../loaders/once.js';
import { compress, prefersGzip } from '../oai/gzip.js';
import type { Route } from '../services.js';
import { EXAMPLES } from './examples.js';

/** The page is one file. This keeps it so, whatever a later GraphiQL would fetch. */
const POLICY = [
  "default-src 'self' data: blob:",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
].join('; ');

/** Nine megabytes, so it is loaded for the first visitor. It queries the address it was opened at. */
const page = once(async () => {
  const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
  const defaultTabs = EXAMPLES.map((query) => ({ query }));
  const plain = Buffer.from(
    renderGraphiQL({ title: 'Sheaf GraphiQL', logo: 'Sheaf', defaultTabs }),
  );
  const etag = `W/"${createHash('sha256').update(plain).digest('base64url')}"`;
  return { plain, etag, gzipped: await compress(plain) };
});

export const wantsGraphiql = ({ method, headers }: IncomingMessage): boolean =>
  (method === 'GET' || method === 'HEAD') && (headers.accept?.includes('text/html') ?? false);

export const graphiqlRoute: Route = async (request, response) => {
  const { plain, gzipped, etag } = await page();
  const headers = { etag, 'cache-control': 'no-cache', vary: 'Accept, Accept-Encoding' };
  if (request.headers['if-none-match'] === etag) return void response.writeHead(304, headers).end();
  const body = prefersGzip(request.headers['accept-encoding']) ? gzipped : plain;
  response.writeHead(200, {
    ...headers,
    ...(body === gzipped && { 'content-encoding': 'gzip' }),
    'content-type': 'text/html; charset=utf-8',
    'content-length': body.length,
    'content-security-policy': POLICY,
  });
  response.end(body);
};
