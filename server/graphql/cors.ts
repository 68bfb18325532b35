import type { IncomingMessage } from 'node:http';

/**
 * With no `origins`, any page may read. Credentials are never allowed, so a page can do nothing
 * with a visitor's cookies.
 */
export function corsHeaders(
  { method, headers }: IncomingMessage,
  origins: readonly string[],
): Record<string, string> {
  const allowed = origins.length === 0 ? '*' : origins.find((each) => each === headers.origin);
  if (allowed === undefined) return {};
  const common = { 'access-control-allow-origin': allowed };
  if (method !== 'OPTIONS')
    return { ...common, 'access-control-expose-headers': 'ETag, Retry-After, X-Request-Id' };
  return {
    ...common,
    'access-control-allow-methods': 'GET, POST',
    'access-control-allow-headers': headers['access-control-request-headers'] ?? 'Content-Type',
    'access-control-max-age': '7200',
  };
}
