import { defineCommand } from '../command.js';
import { PARTNER_OPTIONS, RUN_OPTIONS } from '../run-options.js';

const HARVEST_OPTIONS = [
  'source',
  'prefix',
  'set',
  'from',
  'until',
  'full',
  'acceptDeletions',
  'allowDuplicates',
  ...RUN_OPTIONS,
  ...PARTNER_OPTIONS,
] as const;

export type HarvestOption = (typeof HARVEST_OPTIONS)[number];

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
  async run(context) {
    const { runHarvest } = await import('../harvest/run.js');
    return runHarvest(context);
  },
});
