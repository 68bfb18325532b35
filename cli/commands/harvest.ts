import { HARVEST_OPTIONS } from '../../app/runs/options.js';
import { defineCommand } from '../command.js';
import { prepareRun } from '../run-controls.js';
import { printSummary } from '../summary.js';

export const harvest = defineCommand({
  name: 'harvest',
  summary: 'Harvest an OAI-PMH endpoint, a known source, or every source',
  arguments: {
    '[url-or-name]': "An endpoint's base URL or a source's name; with neither, every source",
  },
  options: HARVEST_OPTIONS,
  examples: [
    'sheaf harvest https://data.example.org/oai --source archive --prefix oai_ddi25',
    'sheaf harvest archive --full',
    'sheaf harvest',
  ],
  async run({ args: [urlOrName], ...context }) {
    const { runHarvest } = await import('../../app/runs/harvest.js');
    const { json } = context.options;
    const summary = await runHarvest(urlOrName, context, {
      ...prepareRun(),
      onSourceEnded(ended) {
        if (!json) printSummary(ended, false);
      },
    });
    if (json || !('sources' in summary)) printSummary(summary, json);
    return summary.status;
  },
});
