import { defineCommand } from '../command.js';
import { keepHeapSmall } from '../tuning.js';

const OPTIONS = [
  'store',
  'format',
  'sort',
  'text',
  'source',
  'set',
  'prefix',
  'identifier',
  'from',
  'until',
  'deleted',
  'language',
  'descriptionLanguage',
  'kind',
  'subject',
  'creator',
  'publisher',
  'year',
  'yearFrom',
  'yearTo',
  'rightsUri',
  'access',
  'has',
  'lacks',
  'topLevel',
  'within',
  'oaiPmhNamespaceIdentifier',
  'oaiPmhDeletedRecords',
  'oaiSetSourcesPath',
  'oaiSetConfigurablePath',
] as const;

export type ExportOption = (typeof OPTIONS)[number];

export const exportCommand = defineCommand({
  name: 'export',
  summary: 'Write public records to standard output, as CSV or JSON Lines',
  options: OPTIONS,
  examples: [
    'sheaf export > records.csv',
    'sheaf export --format jsonl --text harbour --year-from 1900 --sort year',
  ],
  async run(context) {
    const { exportRecords } = await import('../../reports/export/run.js');
    keepHeapSmall();
    await exportRecords(context);
    return 'complete';
  },
});
