import { EXPORT_OPTIONS } from '../../app/export/options.js';
import { defineCommand } from '../command.js';
import { keepHeapSmall } from '../runtime-tuning.js';

export const exportCommand = defineCommand({
  name: 'export',
  summary: 'Write public records to standard output, as CSV or JSON Lines',
  options: EXPORT_OPTIONS,
  examples: [
    'sheaf export > records.csv',
    'sheaf export --format jsonl --text harbour --year-from 1900 --sort year',
  ],
  async run(context) {
    const { exportRecords } = await import('../../app/export/run.js');
    keepHeapSmall();
    await exportRecords(context, process.stdout);
    return 'complete';
  },
});
