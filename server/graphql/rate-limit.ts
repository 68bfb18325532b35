import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';

const WINDOW_MS = 60_000;
const MOST_CLIENTS = 100_000;

/** One subscriber has a whole /64 of IPv6 addresses. */
function network(address: string): string {
  const host =
    /^\[(.*)\](?::\d+)?$|^(?:::ffff:)?([\d.]+)(?::\d+)?$/i.exec(address)?.slice(1).find(Boolean) ??
    address;
  if (!isIPv6(host)) return host.slice(0, 64);
  const [head = [], tail = []] = host.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => parseInt(group, 16))
    .join(':');
}

/**
 * Each proxy appends the address that it saw to `X-Forwarded-For`. Only what our own proxies wrote
 * is true, so it is counted from the right; a client can put anything further left.
 */
function clientOf(request: IncomingMessage, trustedProxies: number): string {
  const forwarded = [request.headers['x-forwarded-for'] ?? []]
    .flat()
    .flatMap((line) => line.split(','));
  const chain = [...forwarded, request.socket.remoteAddress ?? ''];
  return network((chain.at(-1 - trustedProxies) ?? chain[0] ?? '').trim());
}

/** Gives the seconds that a client must wait, or 0 if it may ask now. */
export type RateLimit = (request: IncomingMessage) => number;

/** A client's minute starts with its first request. */
export function createRateLimit(perMinute: number, trustedProxies: number): RateLimit {
  // In order of start, so that the windows that have ended are at the front.
  const windows = new Map<string, { end: number; used: number }>();
  return (request) => {
    const now = performance.now();
    for (const [client, { end }] of windows) {
      if (end > now && windows.size < MOST_CLIENTS) break;
      windows.delete(client);
    }
    const client = clientOf(request, trustedProxies);
    const window = windows.get(client) ?? { end: now + WINDOW_MS, used: 0 };
    windows.set(client, window);
    return ++window.used > perMinute ? Math.ceil((window.end - now) / 1000) : 0;
  };
}
