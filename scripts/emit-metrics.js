// Writes docs/reference/metrics.md from a registry that every part which counts anything has joined.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Registry } from 'prom-client';
import { registerRunMetrics } from '../dist/app/scheduler/metrics.js';
import { mountServer } from '../dist/server/server.js';
import { openSets } from '../dist/sets/open-sets.js';
import { openDocStore } from '../dist/store/docstore/store.js';
import { openWriteStore } from '../dist/publishing/open.js';
import { createLogger } from '../dist/telemetry/logger.js';
import { code, table, writePage } from './markdown.js';

// Stands for both a DocStore and a remote subgraph, whose metrics exist only when there is one.
const service = createServer((_request, response) => response.writeHead(503).end());
await once(service.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${service.address().port}/v0`;

const folder = mkdtempSync(join(tmpdir(), 'sheaf-'));
const [registry, logger] = [new Registry(), createLogger('silent')];
const limits = { maxClients: 1, connectTimeout: 1, requestTimeout: 1 };
const store = await openDocStore({ url, ...limits, logger, registry });
const ours = await openWriteStore(join(folder, 'sheaf.db'), { create: true });
registerRunMetrics(ours, registry);
const sets = await openSets({ logger });
const graphql = { subgraph: [{ name: 'remote', url }] };
const server = await mountServer({ store, sets, repository: {}, logger, registry, graphql }, url);

const metrics = registry.getMetricsAsArray().toSorted((a, b) => (a.name < b.name ? -1 : 1));
const section = (isOurs) =>
  table(
    ['Name', 'Type', 'Labels', 'Meaning'],
    metrics
      .filter(({ name }) => name.startsWith('sheaf_') === isOurs)
      .map(({ name, type, labelNames, help }) => [
        code(name),
        type,
        labelNames.map(code).join(', '),
        help,
      ]),
  );

await writePage('metrics.md', 'the metrics registry', [
  '# Metrics',
  "`/metrics` serves these, and Node's `process_*` and `nodejs_*`. [Monitoring](monitoring.md) says how they behave.",
  "## The CESSDA repo handler's",
  section(false),
  "## Sheaf's own",
  section(true),
]);

await Promise.all([server.close(), store.close(), ours.close()]);
sets.close();
service.close().closeAllConnections();
rmSync(folder, { recursive: true });
