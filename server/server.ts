import type { Registry } from 'prom-client';
import type { Repository } from '../model/repository.js';
import type { Sets } from '../sets/sets.js';
import type { ReadStore } from '../store/read-store.js';
import { createLogger, type Logger } from '../telemetry/logger.js';
import { createRegistry } from '../telemetry/registry.js';
import { listen, type ListenOptions } from './http/listen.js';
import { createRouter, type Handler } from './http/router.js';
import { sendError } from './http/send-json.js';
import { createRoutes, oaiPathOf, type RouteOptions } from './routes.js';
import type { Scheduler } from './services.js';

export interface ServerOptions extends ListenOptions, RouteOptions {
  store: ReadStore;
  sets: Sets;
  /** Without a `baseUrl`, the address that the server listens on is published. */
  repository: Omit<Repository, 'baseUrl'> & { baseUrl?: string };
  logger?: Logger;
  /** One for each server. Pass the one that the store was opened with, if it counts anything. */
  registry?: Registry;
  scheduler?: Scheduler;
}

export interface RunningServer {
  /** `http://host:port`, at which this machine reaches the server. */
  origin: string;
  oaiUrl: string;
  /** Lets requests in progress finish, for a bounded time. The store and the sets stay open. */
  close(): Promise<void>;
}

export interface MountedServer {
  handler: Handler;
  close(): Promise<void>;
}

/** Every route as one handler, for any HTTP server. */
export async function mountServer(options: ServerOptions, baseUrl: string): Promise<MountedServer> {
  const { store, sets, scheduler, logger = createLogger(), registry = createRegistry() } = options;
  const repository = { ...options.repository, baseUrl };
  const routes = await createRoutes(
    { store, sets, repository, logger, registry, scheduler },
    options,
  );
  return { handler: createRouter(routes.mounts, logger), close: () => routes.close() };
}

/** Resolves when every route answers. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  // The routes need the base URL and so the port, which only listening settles. Early requests wait.
  let open: (router: Handler) => void = () => undefined;
  const router = new Promise<Handler>((resolve) => (open = resolve));
  const listener = await listen(options, async (request, response) =>
    (await router)(request, response),
  );
  const oaiUrl = listener.origin + oaiPathOf(options);
  try {
    const mounted = await mountServer(options, options.repository.baseUrl ?? oaiUrl);
    open(mounted.handler);
    const close = (): Promise<void> => listener.close().then(() => mounted.close());
    return { origin: listener.origin, oaiUrl, close };
  } catch (error) {
    open(async (_request, response) => sendError(response, 503));
    await listener.close();
    throw error;
  }
}
