import { fileURLToPath } from 'node:url';
import type { Registry } from 'prom-client';
import { kebabCase } from '../../config/names.js';
import { Keeper } from '../../server/keeper/keeper.js';
import { registerRunMetrics } from '../../server/keeper/metrics.js';
import { openWriteStore } from '../../store/open.js';
import type { Context } from '../command.js';
import type { ServeOption } from '../commands/serve.js';
import { PARTNER_OPTIONS } from '../run-options.js';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));

/** A child reads `sheaf.yaml` for itself, so that it never puts back rights that were since changed. */
function harvestCommand({ options }: Context<ServeOption>): string[] {
  const flags = (['config', ...PARTNER_OPTIONS] as const).flatMap((key) =>
    [options[key] ?? []].flat().map((value) => `--${kebabCase(key)}=${value}`),
  );
  return [MAIN, 'harvest', ...flags];
}

/** For one of our own stores. The keeper starts nothing until it is told to. */
export async function openKeeper(
  context: Context<ServeOption>,
  registry: Registry,
): Promise<{ keeper: Keeper; close: () => Promise<void> }> {
  const { options, configuration, logger } = context;
  const store = await openWriteStore(options.store, { readonly: true });
  registerRunMetrics(store, registry);
  const keeper = new Keeper({
    store,
    location: options.store,
    sources: configuration.sources,
    harvestCommand: harvestCommand(context),
    logger,
  });
  return { keeper, close: () => keeper.close().then(() => store.close()) };
}
