import { defineCommand } from '../command.js';
import { describeProgress } from '../progress.js';
import { printSummary } from '../summary.js';

export const copy = defineCommand({
  name: 'copy',
  summary: 'Copy a store, a DocStore or its dump into an empty store: migration and backup',
  arguments: {
    '<from>': "A store, a DocStore's URL, a dump of its studies, or - for standard input",
  },
  options: [
    'store',
    'oaiSetSourcesPath',
    'documentStoreClientConnectTimeout',
    'documentStoreClientRequestTimeout',
    'json',
  ],
  examples: [
    'sheaf copy sheaf.db --store backup.db',
    'sheaf copy http://localhost:6001/v0 --store sheaf.db --oai-set-sources-path sources.yaml',
    'sheaf copy studies.jsonl.gz --store sheaf.db',
  ],
  async run({ args: [from = ''], options, logger }) {
    const ingest = await import('../../ingest/copy/copy.js');
    const { readSourcesFile } = await import('../../sets/sources-file.js');
    const name = (await import('../../store/open.js')).storeName(options.store);
    const { attend } = await import('../run.js');
    const path = options.oaiSetSourcesPath;
    const started = performance.now();
    let hasBegun = false;
    const summary = await attend(name, { dryRun: false }, (show) => {
      const sources = path ? readSourcesFile(path, false, logger) : undefined;
      return ingest.copy({
        from,
        store: options.store,
        docStore: {
          connectTimeout: options.documentStoreClientConnectTimeout,
          requestTimeout: options.documentStoreClientRequestTimeout,
          onAttempt({ failure }) {
            // Until then a failure ends the command at once, with a line of its own.
            if (hasBegun && failure !== undefined)
              logger.warn({ failure }, 'DocStore request failed');
          },
        },
        sourceNameOf: (baseUrl) => sources?.sourceNameOf(baseUrl),
        onProgress(progress) {
          if (!hasBegun && progress.fraction !== undefined) {
            const text = describeProgress(progress, (performance.now() - started) / 1000);
            process.stderr.write(`${name}: ${text}\n`);
          }
          hasBegun = true;
          show?.(progress);
        },
      });
    });
    printSummary(summary, options.json);
    return summary.status;
  },
});
