import { reprocess } from '../../curation/reprocess.js';
import { combineReviews, type Reviews } from '../../curation/review.js';
import { failedSummary } from '../../ingest/run/summary.js';
import { SheafError } from '../../model/errors.js';
import type { Context } from '../context.js';
import { withStore } from '../stores.js';
import type { RunControls } from './controls.js';
import type { RunOptionKey } from './options.js';
import { givenSettings } from './run.js';

/** Reprocesses one source, or without a name every source. */
export async function runReprocess(
  source: string | undefined,
  { options, configuration }: Context<RunOptionKey | 'acceptDeletions'>,
  controls: RunControls,
): Promise<Reviews> {
  const { dryRun } = options;
  const display = controls.progressDisplay(source ?? 'reprocess');
  try {
    // A dry run needs to write too: it rolls each batch back.
    return await withStore(options.store, 'write', (store) =>
      reprocess(store, {
        source,
        dryRun,
        acceptDeletions: options.acceptDeletions,
        given: (name) => givenSettings(configuration, name),
        signal: controls.stopSignal(),
        onProgress: display.show,
      }),
    );
  } catch (error) {
    // A reader of JSON gets a summary also for a run that could not begin.
    if (!options.json || !(error instanceof SheafError) || error.code === 'USAGE') throw error;
    return combineReviews([failedSummary(source ?? '', dryRun, error.message)], dryRun);
  } finally {
    display.clear();
  }
}
