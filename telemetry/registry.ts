import { collectDefaultMetrics, Registry } from 'prom-client';

/** Made once, because the timer that measures the event loop cannot be stopped with a server. */
let ofProcess: Registry | undefined;

/** The one registry of a server, with the process's own metrics in it. */
export function createRegistry(): Registry {
  if (!ofProcess) {
    ofProcess = new Registry();
    collectDefaultMetrics({ register: ofProcess });
  }
  return Registry.merge([ofProcess]);
}
