import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';

const WINDOW_MS = 60_000;
const MOST_CLIENTS = 100_000;

/** Some proxies add the client's port: `192.0.2.1:443` or `[2001:db8::1]:443`. */
const WITH_PORT = /^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/;

/** What is counted as one client. A proxy may also write a name, such as `unknown`. */
function network(address: string): string {
  const host = address.replace(WITH_PORT, '$1$2');
  if (!ipaddr.isValid(host)) return host.slice(0, 64);
  const parsed = ipaddr.process(host);
  // One subscriber has a whole /64 of IPv6 addresses.
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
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
