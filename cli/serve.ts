import type { Context } from '../app/context.js';
import { listen } from '../app/serve/open.js';
import type { ServeOption } from '../app/serve/options.js';
import type { RunningServer } from '../server/server.js';
import { redactValue } from '../telemetry/secrets.js';
import { leaveRoomForPages, reuseFreedMemory } from './runtime-tuning.js';

/** A repeated signal changes nothing: under `npm start`, one Ctrl-C arrives twice. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

function addressesOf({ origin, oaiUrl }: RunningServer): string {
  return `Sheaf is serving at ${origin}
  Console  ${origin}/
  GraphQL  ${origin}/graphql
  Metrics  ${origin}/metrics
  OAI-PMH  ${oaiUrl}?verb=Identify
`;
}

export async function serveUntilStopped(context: Context<ServeOption>): Promise<void> {
  const { options, logger } = context;
  reuseFreedMemory();
  leaveRoomForPages();
  const stopped = stopSignal();
  const server = await listen(context);
  const served = redactValue(options.documentStoreUrl ?? options.store);
  logger.info({ url: server.origin, host: options.host, store: served }, 'Listening');
  process.stdout.write(addressesOf(server));
  logger.info({ signal: await stopped }, 'Stopping');
  await server.close();
}
