import { defineCommand } from '../command.js';
import { describeStatus, printSources } from '../status-text.js';

export const status = defineCommand({
  name: 'status',
  summary: 'Show each source, its last runs and its quarantine',
  options: ['store', 'json'],
  examples: ['sheaf status', 'sheaf status --json'],
  async run(context) {
    const { listSources } = await import('../../app/sources.js');
    printSources(await listSources(context), context.options.json, describeStatus);
    return 'complete';
  },
});
