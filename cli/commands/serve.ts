import { applyDefaults } from '../../app/serve/defaults.js';
import { SERVE_OPTIONS } from '../../app/serve/options.js';
import { defineCommand } from '../command.js';

export const serve = defineCommand({
  name: 'serve',
  summary: 'Serve GraphQL, OAI-PMH and metrics. This is the default command',
  options: SERVE_OPTIONS,
  examples: [
    'sheaf serve',
    'sheaf serve --oai-pmh-base-url https://archive.example.org/v0/oai --oai-pmh-admin-email oai@example.org',
  ],
  applyDefaults,
  async run(context) {
    const { serveUntilStopped } = await import('../serve.js');
    await serveUntilStopped(context);
    return 'complete';
  },
});
