import { existsSync } from 'node:fs';
import type { Registry } from 'prom-client';
import { startServer, type RunningServer } from '../../server/server.js';
import { endsWithin } from '../../server/within.js';
import { openSets } from '../../sets/open-sets.js';
import type { Sets } from '../../sets/sets.js';
import type { ReadStore } from '../../store/read-store.js';
import { createRegistry } from '../../telemetry/registry.js';
import { redactValue } from '../../telemetry/secrets.js';
import type { Context } from '../command.js';
import type { ServeOption } from '../commands/serve.js';
import type { openKeeper } from './keeper.js';
import { serverOptionsOf, warningsAbout } from './server-options.js';
import { declaresSources } from './settle.js';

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
  const { openReadStore, openWriteStore } = await import('../../store/open.js');
  // Otherwise none is made: a mistyped path must not be served as an empty repository.
  if (declaresSources(configuration) && !existsSync(options.store)) {
    await (await openWriteStore(options.store, { create: true })).close();
    logger.info({ store: options.store }, 'Made an empty store for the declared sources');
  }
  return openReadStore(options.store);
}

/** Listing the sets warns of entries that match nothing. If the store is down, ListSets will later. */
async function checkSourcesFile(store: ReadStore, sets: Sets): Promise<void> {
  const listed = store.setValues().then((values) => sets.list(values));
  await endsWithin(1000, listed).catch(() => false);
}

/** A repeated signal changes nothing: under `npm start`, one Ctrl-C arrives twice. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

function addressesOf({ origin, oaiUrl }: RunningServer): string {
  return `Sheaf is serving at ${origin}
  GraphQL  ${origin}/graphql
  Metrics  ${origin}/metrics
  OAI-PMH  ${oaiUrl}?verb=Identify
`;
}

export async function serveUntilStopped(context: Context<ServeOption>): Promise<void> {
  const { options, logger } = context;
  const stopped = stopSignal();
  for (const warning of warningsAbout(options)) logger.warn(warning);
  const registry = createRegistry();
  const sets = await openSets({
    sourcesPath: options.oaiSetSourcesPath,
    configurablePath: options.oaiSetConfigurablePath,
    namedSources: options.documentStoreUrl === undefined,
    logger,
  });
  const store = await openStore(context, sets, registry);
  let keeping: Awaited<ReturnType<typeof openKeeper>> | undefined;
  try {
    if (options.documentStoreUrl === undefined) {
      keeping = await (await import('./keeper.js')).openKeeper(context, registry);
    }
    if (options.oaiSetSourcesPath) await checkSourcesFile(store, sets);
    const server = await startServer({
      ...serverOptionsOf(options, process.env),
      store,
      sets,
      logger,
      registry,
      keeper: keeping?.keeper,
    });
    keeping?.keeper.start();
    const served = redactValue(options.documentStoreUrl ?? options.store);
    logger.info({ url: server.origin, host: options.host, store: served }, 'Listening');
    process.stdout.write(addressesOf(server));
    logger.info({ signal: await stopped }, 'Stopping');
    await Promise.all([server.close(), keeping?.keeper.close()]);
  } finally {
    await keeping?.close();
    sets.close();
    await store.close();
  }
}
