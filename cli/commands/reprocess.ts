import { defineCommand } from '../command.js';
import { printReviews, withStore } from '../curation/store.js';
import { RUN_OPTIONS } from '../run-options.js';

export const reprocess = defineCommand({
  name: 'reprocess',
  summary: "Run stored originals and the quarantine through today's mappings and policy",
  arguments: { '[name]': 'A source; without it, every source' },
  options: ['source', ...RUN_OPTIONS],
  examples: [
    'sheaf reprocess --dry-run',
    'sheaf reprocess museum --default-rights http://rightsstatements.org/vocab/InC/1.0/',
  ],
  async run({ args, options, configuration }) {
    const curation = await import('../../curation/reprocess.js');
    const { combineReviews } = await import('../../curation/review.js');
    const { failedSummary } = await import('../../ingest/run/summary.js');
    const { SheafError } = await import('../../model/errors.js');
    const { progressDisplay } = await import('../progress.js');
    const { givenSettings, stopSignal } = await import('../run.js');
    const { dryRun } = options;
    const source = args[0] ?? options.source;
    const display = progressDisplay(source ?? 'reprocess');
    // A dry run needs to write too: it rolls each batch back.
    const reviews = await withStore(options.store, 'write', (store) =>
      curation.reprocess(store, {
        source,
        dryRun,
        given: (name) => givenSettings(configuration, name),
        signal: stopSignal(),
        onProgress: display.show,
      }),
    )
      .catch((error: unknown) => {
        if (!options.json || !(error instanceof SheafError) || error.code === 'USAGE') throw error;
        return combineReviews([failedSummary(source ?? '', dryRun, error.message)], dryRun);
      })
      .finally(display.clear);
    return printReviews(reviews, options.json);
  },
});
