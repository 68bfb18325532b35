import { createRequire } from 'node:module';
import type { Registry } from 'prom-client';
import { kebabCase } from '../../config/names.js';
import { Declarations } from '../scheduler/declarations.js';
import { Scheduler } from '../scheduler/scheduler.js';
import { registerRunMetrics } from '../scheduler/metrics.js';
import { openWriteStore } from '../../publishing/open.js';
import type { Context } from '../context.js';
import type { ServeOption } from './options.js';
import { PARTNER_OPTIONS } from '../runs/options.js';

const MAIN = createRequire(import.meta.url).resolve('#main');

function harvestCommand({ options }: Context<ServeOption>): string[] {
  const flags = (['config', ...PARTNER_OPTIONS] as const).flatMap((key) =>
    [options[key] ?? []].flat().map((value) => `--${kebabCase(key)}=${value}`),
  );
  return [MAIN, 'harvest', ...flags];
}

/** For one of our own stores. The scheduler starts nothing until it is told to. */
export async function openScheduler(
  context: Context<ServeOption>,
  registry: Registry,
): Promise<{ scheduler: Scheduler; close: () => Promise<void> }> {
  const { options, configuration, logger } = context;
  const store = await openWriteStore(options.store, { readonly: true });
  registerRunMetrics(store, registry);
  const scheduler = new Scheduler({
    store,
    location: options.store,
    declarations: new Declarations(
      configuration,
      { named: options.config, cwd: process.cwd() },
      logger,
    ),
    harvestCommand: harvestCommand(context),
    logger,
  });
  return { scheduler, close: () => scheduler.close().then(() => store.close()) };
}
