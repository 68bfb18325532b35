import { resolve } from 'node:path';
import { pino } from 'pino';
import { listen } from '../../app/serve/open.js';
import { serve } from '../../cli/commands/serve.js';
import { callSheaf } from './call-sheaf.js';
import { afterEachFile } from './clean-up.js';
import { clientOf, ON_LOOPBACK } from './sheaf.js';

const running = new Set();
const stop = async (server) => running.delete(server) && server.close();
afterEachFile(() => Promise.all([...running].map(stop)));

/**
 * Serves as `startSheaf` does, but in this process, which saves over a second. `cwd` and `env`
 * hold only while it starts. Use `startSheaf` for signals, what the command prints, secrets in the
 * log, and a `sheaf.yaml` that the server's own children must find.
 */
export async function hostSheaf(args = [], surroundings?) {
  const lines = [];
  let server;
  async function run({ options, configuration }) {
    // The default store is a relative path, and some parts open it later.
    if (options.store && !options.store.includes('://')) options.store = resolve(options.store);
    const logger = pino({ level: options.loglevel }, { write: (line) => lines.push(line) });
    server = await listen({ options, configuration, logger });
    running.add(server);
    return 'complete';
  }
  const { status, stderr } = await callSheaf([...ON_LOOPBACK, ...args], {
    ...surroundings,
    commands: [{ ...serve, run }],
  });
  if (status !== 0) throw new Error(`Ended with ${status}: ${stderr}`);
  return {
    ...clientOf(server.oaiUrl),
    logs: () => lines.map((line) => JSON.parse(line)),
    stop: () => stop(server),
  };
}
