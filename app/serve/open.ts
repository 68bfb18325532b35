import type { Registry } from 'prom-client';
import { SheafError } from '../../model/errors.js';
import {
  mountServer,
  startServer,
  type MountedServer,
  type RunningServer,
  type ServerOptions,
} from '../../server/server.js';
import { endsWithin } from '../../server/ends-within.js';
import { openSets } from '../../sets/open-sets.js';
import type { Sets } from '../../sets/sets.js';
import type { ReadStore } from '../../store/read-store.js';
import { createRegistry } from '../../telemetry/registry.js';
import type { Context } from '../context.js';
import type { ServeOption } from './options.js';
import type { openScheduler } from './scheduler.js';
import { serverOptionsOf, warningsAbout } from './server-options.js';
import { declaresSources } from './defaults.js';

async function openStore(
  { options, configuration, logger }: Context<ServeOption>,
  sets: Sets,
  registry: Registry,
): Promise<ReadStore> {
  if (options.documentStoreUrl !== undefined) {
    const { openDocStore } = await import('../../store/docstore/store.js');
    return openDocStore({
      url: options.documentStoreUrl,
      maxClients: options.documentStoreClientMaxClients,
      connectTimeout: options.documentStoreClientConnectTimeout,
      requestTimeout: options.documentStoreClientRequestTimeout,
      logger,
      registry,
      sourceNameOf: (baseUrl) => sets.sourceNameOf(baseUrl),
    });
  }
  const { openReadStore, storeName } = await import('../../store/open.js');
  const { openWriteStore } = await import('../../publishing/open.js');
  try {
    return await openReadStore(options.store);
  } catch (error) {
    // Otherwise none is made: a mistyped path must not be served as an empty repository.
    const isMissing = error instanceof SheafError && error.code === 'NOT_FOUND';
    if (!isMissing || !declaresSources(configuration)) throw error;
  }
  await (await openWriteStore(options.store, { create: true })).close();
  logger.info({ store: storeName(options.store) }, 'Made an empty store for the declared sources');
  return openReadStore(options.store);
}

/** Listing the sets warns of entries that match nothing. If the store is down, ListSets will later. */
async function checkSourcesFile(store: ReadStore, sets: Sets): Promise<void> {
  const listed = store.setValues().then((values) => sets.list(values));
  await endsWithin(1000, listed).catch(() => false);
}

/** Opens the sets, the store and the scheduler for a server. Closing the server closes them too. */
async function openServer<Server extends { close(): Promise<void> }>(
  context: Context<ServeOption>,
  start: (options: ServerOptions) => Promise<Server>,
): Promise<Server> {
  const { options, logger } = context;
  for (const warning of warningsAbout(options)) logger.warn(warning);
  const registry = createRegistry();
  const sets = await openSets({
    sourcesPath: options.oaiSetSourcesPath,
    configurablePath: options.oaiSetConfigurablePath,
    namedSources: options.documentStoreUrl === undefined,
    logger,
  });
  let store: ReadStore | undefined;
  let scheduling: Awaited<ReturnType<typeof openScheduler>> | undefined;
  const release = async (): Promise<void> => {
    await scheduling?.close();
    sets.close();
    await store?.close();
  };
  try {
    store = await openStore(context, sets, registry);
    if (options.documentStoreUrl === undefined) {
      scheduling = await (await import('./scheduler.js')).openScheduler(context, registry);
    }
    await scheduling?.scheduler.catchUp();
    if (options.oaiSetSourcesPath) await checkSourcesFile(store, sets);
    const server = await start({
      ...serverOptionsOf(options, process.env),
      store,
      sets,
      logger,
      registry,
      scheduler: scheduling?.scheduler,
    });
    scheduling?.scheduler.start();
    const stop = (): Promise<unknown> =>
      Promise.all([server.close(), scheduling?.scheduler.close()]);
    return {
      ...server,
      close: () =>
        stop()
          .finally(release)
          .then(() => undefined),
    };
  } catch (error) {
    await release();
    throw error;
  }
}

export function listen(context: Context<ServeOption>): Promise<RunningServer> {
  return openServer(context, startServer);
}

export function mount(context: Context<ServeOption>, baseUrl: string): Promise<MountedServer> {
  return openServer(context, (options) => mountServer(options, baseUrl));
}
