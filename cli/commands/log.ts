import type { LogView } from '../../curation/log.js';
import { defineCommand } from '../command.js';
import { print, printJson } from '../print.js';

function describe({ at, author = 'unknown', source, summary, reason }: LogView): string {
  const where = source === undefined ? '' : `${source}: `;
  return `${at}  ${author}  ${where}${summary}${reason && ` (${reason})`}`;
}

export const log = defineCommand({
  name: 'log',
  summary: 'List who did what, newest first',
  arguments: { '[author]': 'Only what this curator did' },
  options: ['store', 'source', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf log', 'sheaf log anna --source museum'],
  async run({ args: [author], options }) {
    const { readLog } = await import('../../app/curation/log.js');
    const entries = await readLog(options.store, { author, source: options.source });
    if (options.json) printJson({ entries });
    else print(entries.length > 0 ? entries.map(describe) : ['The log has no such entries.']);
    return 'complete';
  },
});
