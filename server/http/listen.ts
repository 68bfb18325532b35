import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { messageOf, SheafError } from '../../model/errors.js';
import type { Handler } from './router.js';

export interface ListenOptions {
  /** 0 takes a free one. */
  port: number;
  /** Default: 127.0.0.1. `*` is all interfaces, IPv6 too where the machine has it. */
  host?: string;
  /** How long a client may take to send its request, or go without reading. Default: 60 s. */
  stallMs?: number;
  /** How long `close` lets requests in progress finish. Default: 8 s, within Docker's 10. */
  drainMs?: number;
}

interface Listener {
  /** `http://host:port`, at which this machine reaches the server. */
  origin: string;
  close(): Promise<void>;
}

export const LOOPBACK = '127.0.0.1';
export const ALL_INTERFACES = '*';

/** Above the 60 s after which common proxies drop an idle connection, so that they close first. */
const KEEP_ALIVE_MS = 65_000;

const CAUSES: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with --port',
  EACCES: 'this user may not use the port. Choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
  ENOTFOUND: 'the host name is unknown. Check --host',
};

function originOf({ address, port }: AddressInfo): string {
  if (address === '::' || address === '0.0.0.0') return `http://${LOOPBACK}:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

async function drain(server: Server, milliseconds: number): Promise<void> {
  // `close` ends only the connections that are idle at that moment.
  const sweep = setInterval(() => server.closeIdleConnections(), 25);
  const deadline = setTimeout(() => server.closeAllConnections(), milliseconds);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(deadline);
}

export async function listen(options: ListenOptions, handle: Handler): Promise<Listener> {
  const { port, host = LOOPBACK, stallMs = 60_000, drainMs = 8000 } = options;
  const limits = {
    headersTimeout: stallMs,
    requestTimeout: stallMs,
    connectionsCheckingInterval: Math.ceil(stallMs / 10),
    keepAliveTimeout: KEEP_ALIVE_MS,
  };
  const server = createServer(limits, (request, response) => {
    // Silence while we wait for the store is ours; with bytes unsent, it is the client's.
    response.on('timeout', () => {
      if (request.socket.writableLength > 0) request.socket.destroy();
    });
    handle(request, response).catch(() => response.destroy());
  });
  server.timeout = stallMs;
  try {
    server.listen(port, host === ALL_INTERFACES ? undefined : host.replace(/^\[(.*)\]$/, '$1'));
    await once(server, 'listening');
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new SheafError('CONFLICT', `Cannot listen on ${host}:${port}: ${cause}`, {
      cause: error,
    });
  }
  return { origin: originOf(server.address() as AddressInfo), close: () => drain(server, drainMs) };
}
