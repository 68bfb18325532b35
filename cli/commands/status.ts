import { defineCommand } from '../command.js';

export const status = defineCommand({
  name: 'status',
  summary: 'Show each source, its last runs and its quarantine',
  options: ['store', 'json'],
  examples: ['sheaf status', 'sheaf status --json'],
  async run(context) {
    const { describeStatus, printSources } = await import('../harvest/status.js');
    await printSources(context, describeStatus);
    return 'complete';
  },
});
