import { defineCommand } from '../command.js';
import { printReviews } from '../curation/reviews.js';
import { RUN_OPTIONS } from '../../app/runs/options.js';
import { prepareRun } from '../run-controls.js';

export const reprocess = defineCommand({
  name: 'reprocess',
  summary: 'Read stored and quarantined records again, with the current rules and settings',
  arguments: { '[name]': 'A source; without it, every source' },
  options: ['source', 'acceptDeletions', ...RUN_OPTIONS],
  examples: [
    'sheaf reprocess --dry-run',
    'sheaf reprocess museum --default-rights http://rightsstatements.org/vocab/InC/1.0/',
  ],
  async run({ args: [name], ...context }) {
    const { runReprocess } = await import('../../app/runs/reprocess.js');
    const { source, json } = context.options;
    return printReviews(await runReprocess(name ?? source, context, prepareRun()), json);
  },
});
