import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { harvestSource } from '../../ingest/adapters.js';
import { inGranularity } from '../../ingest/oai-pmh/window.js';
import { combine, failedSummary, type Summary } from '../../ingest/run/summary.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/public-url.js';
import { STOPPED } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Context } from '../context.js';
import { withRunStore } from '../stores.js';
import type { RunControls } from './controls.js';
import type { HarvestOption } from './options.js';
import { runWithProgress, writerFor } from './run.js';
import { everySource, oneSource, type Target } from './targets.js';

/** Sources at a time. They mostly wait for their partners, and each holds a page in memory. */
const MOST_AT_ONCE = 16;

interface HarvestControls extends RunControls {
  /** In a harvest of every source, called as each one ends. */
  onSourceEnded(summary: Summary): void;
}

interface Harvest extends Context<HarvestOption> {
  controls: HarvestControls;
  signal: AbortSignal;
}

/** Read before the store is made, so that wrong usage leaves no store behind. */
function storedSources({ options }: Context<HarvestOption>): Promise<Source[]> {
  return withRunStore({ ...options, dryRun: true }, async (store) =>
    ((await store?.tables.sources()) ?? []).filter((source) => !source.removed),
  );
}

function harvestOne(
  { options, controls, signal }: Harvest,
  store: WriteStore | undefined,
  { name, given }: Target,
): Promise<Summary> {
  return runWithProgress(name, options, controls, async (onProgress) => {
    if (signal.aborted) throw new SheafError('INTERRUPTED', STOPPED);
    const writer = await writerFor(store, options, name, given, 'harvest');
    return harvestSource(writer, { ...options, signal, onProgress });
  });
}

async function harvestAll(
  harvest: Harvest,
  store: WriteStore | undefined,
  targets: Target[],
): Promise<Summary> {
  const { options, logger, controls, signal } = harvest;
  setMaxListeners(2 * MOST_AT_ONCE, signal);
  const summaries = await pLimit(MOST_AT_ONCE).map(targets, async (target) => {
    const summary = await harvestOne(harvest, store, target).catch((error: unknown) => {
      logger.error({ err: error, source: target.name }, 'Internal error');
      return failedSummary(target.name, options.dryRun, `internal error: ${messageOf(error)}`);
    });
    controls.onSourceEnded(summary);
    return summary;
  });
  return combine(summaries, options.dryRun);
}

/** Harvests a URL or a named source. With neither, and no `source` option, it harvests every source. */
export async function runHarvest(
  urlOrName: string | undefined,
  context: Context<HarvestOption>,
  controls: HarvestControls,
): Promise<Summary> {
  const { options } = context;
  const { from, until } = inGranularity(options, 'seconds');
  if (from && until && from > until) throw new SheafError('USAGE', '--from is later than --until');
  const harvest = { ...context, controls, signal: controls.stopSignal() };
  const name = options.source ?? urlOrName;
  return runWithProgress(publicUrl(name ?? '*'), options, controls, async () => {
    const stored = await storedSources(context);
    if (name === undefined) {
      const targets = everySource(context, stored);
      return withRunStore(options, (store) => harvestAll(harvest, store, targets));
    }
    const target = oneSource(urlOrName, context, stored);
    return withRunStore(options, (store) => harvestOne(harvest, store, target));
  });
}
