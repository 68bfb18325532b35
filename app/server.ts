import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Context } from './context.js';
import { SERVE_OPTIONS, type ServeOption } from './serve/options.js';
import { applyDefaults } from './serve/defaults.js';
import { mistake } from '../config/given.js';
import type { Options } from '../config/options.js';
import { createLogger } from '../telemetry/logger.js';
import { configure } from './configure.js';

type Written<Value> = Value extends readonly unknown[] ? readonly string[] : NonNullable<Value>;

/** The options of `sheaf serve` in camel case: `oaiPmhBaseUrl` is `--oai-pmh-base-url`. */
export type ServerOptions = { [Key in ServeOption | 'loglevel']?: Written<Options[Key]> };

export interface RunningServer {
  /** `http://host:port`, at which this machine reaches the server. */
  url: string;
  oaiUrl: string;
  /** Lets requests in progress finish, and closes the store. */
  close(): Promise<void>;
}

export interface MountedServer {
  /** Answers every route. `request.url` must be without your prefix, and the body unread. */
  handler: (request: IncomingMessage, response: ServerResponse) => void;
  /** Closes the store. Stop your own server first. */
  close(): Promise<void>;
}

async function contextOf(given: ServerOptions): Promise<Context<ServeOption>> {
  const configuration = await configure([...SERVE_OPTIONS, 'loglevel'], given);
  applyDefaults(configuration);
  const { options } = configuration;
  return { options, configuration, logger: createLogger(options.loglevel) };
}

/** Loaded on first use, so that a program which only harvests does not pay for GraphQL. */
const serving = (): Promise<typeof import('./serve/open.js')> => import('./serve/open.js');

/** Does what `sheaf serve` does, and leaves signals and the end of the process to the caller. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const context = await contextOf(options);
  const server = await (await serving()).listen(context);
  return { url: server.origin, oaiUrl: server.oaiUrl, close: () => server.close() };
}

/** The same routes for an HTTP server of your own, which alone knows their public address. */
export async function mountServer(
  options: Omit<ServerOptions, 'port' | 'host'> & { oaiPmhBaseUrl: string },
): Promise<MountedServer> {
  const context = await contextOf(options);
  const baseUrl = context.options.oaiPmhBaseUrl;
  if (baseUrl === undefined) throw mistake('oaiPmhBaseUrl', 'a mounted server needs its address');
  const server = await (await serving()).mount(context, baseUrl);
  return {
    handler: (request, response) => void server.handler(request, response),
    close: () => server.close(),
  };
}
