import { IMPORT_OPTIONS } from '../../app/runs/options.js';
import { defineCommand } from '../command.js';
import { prepareRun } from '../run-controls.js';
import { printSummary } from '../summary.js';

export const importCommand = defineCommand({
  name: 'import',
  summary: 'Read records from XML, MARC, tables, JSON, folders, .gz and .zip',
  arguments: { '<paths...>': 'Files or folders; the format of each file is detected' },
  options: IMPORT_OPTIONS,
  required: ['source'],
  examples: [
    'sheaf import exports/ --source museum',
    'sheaf import all.xml.gz --source museum --full --dry-run',
  ],
  async run({ args: paths, ...context }) {
    const { runImport } = await import('../../app/runs/import.js');
    const summary = await runImport(paths, context, prepareRun());
    printSummary(summary, context.options.json);
    return summary.status;
  },
});
