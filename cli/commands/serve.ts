import { defineCommand } from '../command.js';
import { settle } from '../../app/serve/settle.js';

export const SERVE_OPTIONS = [
  'config',
  'store',
  'port',
  'host',
  'apiVersion',
  'adminToken',
  'oaiPmhBaseUrl',
  'oaiPmhAdminEmail',
  'oaiPmhRepoName',
  'oaiPmhNamespaceIdentifier',
  'oaiPmhDeletedRecords',
  'oaiPmhListSizeOaiDc',
  'oaiPmhListSizeOaiDdi25',
  'oaiPmhListSizeOaiDatacite',
  'oaiPmhListSizeOther',
  'oaiSetSourcesPath',
  'oaiSetConfigurablePath',
  'oaiPmhStylesheetUrl',
  'oaiPmhRespondWithRequestedUrl',
  'oaiPmhProtocolVersion',
  'documentStoreUrl',
  'documentStoreClientMaxClients',
  'documentStoreClientConnectTimeout',
  'documentStoreClientRequestTimeout',
  'subgraph',
  'subgraphForwardHeader',
  'subgraphTimeout',
  'subgraphPollInterval',
  'rateLimit',
  'trustedProxies',
  'corsOrigin',
  'harvestTimeout',
  'harvestRetries',
  'harvestRetryWait',
  'serverProcessCount',
  'templateFolder',
] as const;

export type ServeOption = (typeof SERVE_OPTIONS)[number];

export const serve = defineCommand({
  name: 'serve',
  summary: 'Serve GraphQL, OAI-PMH and metrics. This is the default command',
  options: SERVE_OPTIONS,
  examples: [
    'sheaf serve',
    'sheaf serve --oai-pmh-base-url https://archive.example.org/v0/oai --oai-pmh-admin-email oai@example.org',
  ],
  settle,
  async run(context) {
    const { serveUntilStopped } = await import('../serve.js');
    await serveUntilStopped(context);
    return 'complete';
  },
});
