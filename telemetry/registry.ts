import { collectDefaultMetrics, Registry } from 'prom-client';

/** The one registry of a server, with the process's own metrics in it. */
export function createRegistry(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  return registry;
}
