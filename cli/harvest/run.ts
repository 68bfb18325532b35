import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { harvestSource } from '../../ingest/adapters.js';
import { spelled } from '../../ingest/oai-pmh/window.js';
import { combine, failedSummary, type Summary } from '../../ingest/run/summary.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { STOPPED } from '../../model/run.js';
import { publicUrl, type Source } from '../../model/source.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Context, Outcome } from '../command.js';
import type { HarvestOption } from '../commands/harvest.js';
import { attend, writerFor, stopSignal, withRunStore } from '../run.js';
import { printSummary } from '../summary.js';
import { everySource, oneSource, type Target } from './targets.js';

/** Sources at a time. They mostly wait for their partners, and each holds a page in memory. */
const SIDE_BY_SIDE = 16;

/** Read first and apart, so that wrong usage leaves no store behind. */
function storedSources({ options }: Context<HarvestOption>): Promise<Source[]> {
  return withRunStore({ ...options, dryRun: true }, async (store) =>
    ((await store?.tables.sources()) ?? []).filter((source) => !source.removed),
  );
}

function harvestOne(
  { options }: Context<HarvestOption>,
  store: WriteStore | undefined,
  { name, given }: Target,
  signal: AbortSignal,
): Promise<Summary> {
  return attend(name, options, async (onProgress) => {
    if (signal.aborted) throw new SheafError('INTERRUPTED', STOPPED);
    const writer = await writerFor(store, options, name, given, 'harvest');
    return harvestSource(writer, { ...options, signal, onProgress });
  });
}

async function harvestAll(
  context: Context<HarvestOption>,
  store: WriteStore | undefined,
  targets: Target[],
  signal: AbortSignal,
): Promise<Summary> {
  const { options, logger } = context;
  setMaxListeners(2 * SIDE_BY_SIDE, signal);
  const summaries = await pLimit(SIDE_BY_SIDE).map(targets, async (target) => {
    const summary = await harvestOne(context, store, target, signal).catch((error: unknown) => {
      logger.error({ err: error, source: target.name }, 'Internal error');
      return failedSummary(target.name, options.dryRun, `internal error: ${messageOf(error)}`);
    });
    if (!options.json) printSummary(summary, false);
    return summary;
  });
  return combine(summaries, options.dryRun);
}

export async function runHarvest(context: Context<HarvestOption>): Promise<Outcome> {
  const { args, options } = context;
  const { from, until } = spelled(options, 'seconds');
  if (from && until && from > until) throw new SheafError('USAGE', '--from is later than --until');
  const signal = stopSignal();
  const name = options.source ?? args[0];
  const summary = await attend(publicUrl(name ?? '*'), options, async () => {
    const stored = await storedSources(context);
    if (name === undefined) {
      const targets = everySource(context, stored);
      return withRunStore(options, (store) => harvestAll(context, store, targets, signal));
    }
    const target = oneSource(context, stored);
    return withRunStore(options, (store) => harvestOne(context, store, target, signal));
  });
  if (options.json || !('sources' in summary)) printSummary(summary, options.json);
  return summary.status;
}
