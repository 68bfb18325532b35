import { defineCommand } from '../command.js';
import { RUN_OPTIONS } from '../run-options.js';
import { printSummary } from '../summary.js';

export const importCommand = defineCommand({
  name: 'import',
  summary: 'Read records from XML files, folders, .gz and .zip',
  arguments: { '<paths...>': 'Files or folders; the format of each file is detected' },
  options: ['source', 'baseUrl', 'full', 'acceptDeletions', ...RUN_OPTIONS],
  required: ['source'],
  examples: [
    'sheaf import exports/ --source museum',
    'sheaf import all.xml.gz --source museum --full --dry-run',
  ],
  async run({ args, options, configuration }) {
    const { attend, writerFor, givenSettings, stopSignal, withRunStore } =
      await import('../run.js');
    const { listFiles } = await import('../../ingest/files/inputs.js');
    const { importFiles } = await import('../../ingest/files/import.js');
    const { source, full, acceptDeletions } = options;
    const summary = await attend(source, options, async (onProgress) => {
      // Before the store is made, so that a mistyped path leaves nothing behind.
      const files = await listFiles(args);
      return withRunStore(options, async (store) => {
        const given = givenSettings(configuration, source, { url: options.baseUrl });
        const writer = await writerFor(store, options, source, given, 'import');
        const signal = stopSignal();
        return importFiles(writer, files, { full, acceptDeletions, signal, onProgress });
      });
    });
    printSummary(summary, options.json);
    return summary.status;
  },
});
