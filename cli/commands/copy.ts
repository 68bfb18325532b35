import type { CopySummary } from '../../ingest/copy.js';
import { SheafError } from '../../model/errors.js';
import { defineCommand } from '../command.js';

const PROGRESS_EVERY_MS = 2000;

function say(line: string): void {
  process.stderr.write(`${line.replace(/\p{Cc}+/gu, ' ')}\n`);
}

function progressPrinter(): (received: number, expected?: number) => void {
  let printed = -Infinity;
  return (received, expected) => {
    if (performance.now() - printed < PROGRESS_EVERY_MS) return;
    printed = performance.now();
    say(`Copied ${received}${expected === undefined ? '' : ` of ${expected}`}`);
  };
}

function inWords(summary: CopySummary, store: string): string {
  const { received, created, deleted, quarantined, updated, unchanged } = summary;
  const repeated = updated + unchanged > 0 ? `, ${updated + unchanged} repeated` : '';
  return `Copied ${received} documents into ${store}: ${created} live, ${deleted} deleted, ${quarantined} quarantined${repeated}`;
}

export const copy = defineCommand({
  name: 'copy',
  summary: 'Copy a DocStore or its dump into an empty store, keeping identifiers and datestamps',
  arguments: { '<from>': "A DocStore's URL, a dump of its studies, or - for standard input" },
  options: [
    'store',
    'oaiSetSourcesPath',
    'documentStoreClientConnectTimeout',
    'documentStoreClientRequestTimeout',
    'json',
  ],
  examples: [
    'sheaf copy http://localhost:6001/v0 --store sheaf.db --oai-set-sources-path sources.yaml',
    'sheaf copy studies.jsonl.gz --store sheaf.db',
  ],
  async run({ args: [from = ''], options, logger }) {
    const ingest = await import('../../ingest/copy.js');
    const { readSourcesFile } = await import('../../sets/sources-file.js');
    const path = options.oaiSetSourcesPath;
    const sources = path ? readSourcesFile(path, false, logger) : undefined;
    const summary = await ingest.copy({
      from,
      store: options.store,
      docStore: {
        connectTimeout: options.documentStoreClientConnectTimeout,
        requestTimeout: options.documentStoreClientRequestTimeout,
        onAttempt: ({ failure }) => {
          if (failure !== undefined) logger.debug({ failure }, 'DocStore request failed');
        },
      },
      sourceNameOf: (baseUrl) => sources?.sourceNameOf(baseUrl),
      onProgress: progressPrinter(),
    });
    for (const warning of summary.warnings) say(`warning: ${warning}`);
    if (options.json) process.stdout.write(`${JSON.stringify(summary)}\n`);
    if (summary.error !== undefined) throw new SheafError('BAD_INPUT', summary.error);
    if (!options.json) process.stdout.write(`${inWords(summary, options.store)}\n`);
    return summary.status;
  },
});
