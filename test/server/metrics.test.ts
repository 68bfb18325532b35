import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Counter, Histogram, Registry } from 'prom-client';
import { serverOptionsOf } from '../../app/serve/server-options.js';
import { startServer } from '../../server/server.js';
import { openSets } from '../../sets/open-sets.js';
import { openDocStore } from '../../store/docstore/store.js';
import { Exposition } from '../../telemetry/exposition.js';
import { createLogger } from '../../telemetry/logger.js';
import { load } from '../config/support.js';
import { readStudies, startDocStore } from '../support/docstore.js';
import { PATIENT, scrape } from './support.js';

const OPEN_METRICS = 'application/openmetrics-text;version=1.0.0;q=0.5,text/plain;q=0.4';
const studies = readStudies();
const live = (list) => list.filter((study) => study._metadata.status !== 'deleted');
const publishers = [...new Set(studies.map((study) => study._direct_base_url).filter(Boolean))];

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

async function serve(docStore, environment = {}) {
  const logger = createLogger('silent');
  const store = openDocStore({ url: docStore.url, cacheSeconds: 0 });
  const settings = serverOptionsOf((await load()).options, environment);
  const server = await startServer({
    ...settings,
    port: 0,
    store,
    sets: await openSets({ logger }),
    logger,
  });
  closers.push(() =>
    server
      .close()
      .then(() => store.close())
      .then(() => docStore.stop()),
  );
  return server;
}

describe('after one answered request and one refused', () => {
  let server;
  beforeAll(async () => {
    server = await serve(await startDocStore());
    const headers = { 'User-Agent': 'a "quoted" \\ agent' };
    await fetch(`${server.oaiUrl}?verb=Identify`, { headers });
    await fetch(server.oaiUrl, { method: 'PUT', headers });
    await fetch(`${server.origin}/elsewhere`);
  });

  test.each(['text/plain', OPEN_METRICS])(
    '%s has the ten metrics by their exact names',
    async (accept) => {
      const own = studies.filter((study) => study._direct_base_url === publishers[0]);
      await expect
        .poll(() => scrape(server.origin, accept), PATIENT)
        .toContain('\nsheaf_store_up 1.0');
      const lines = (await scrape(server.origin, accept)).split('\n');
      expect(lines).toEqual(
        expect.arrayContaining([
          'requests_total 2.0',
          'requests_per_user_agent_total{harvester="a \\"quoted\\" \\\\ agent"} 2.0',
          'requests_succeeded_total 1.0',
          'requests_failed_total 1.0',
          'requests_duration_count{metadataPrefix="None",verb="Identify"} 1.0',
          `records_total ${studies.length}.0`,
          `records_total_without_deleted ${live(studies).length}.0`,
          `publishers_total ${publishers.length}.0`,
          `publishers_counts{publisher="${publishers[0]}"} ${own.length}.0`,
          `publishers_counts_without_deleted{publisher="${publishers[0]}"} ${live(own).length}.0`,
          '# TYPE records_total gauge',
          '# TYPE requests_duration summary',
          `# TYPE ${accept === OPEN_METRICS ? 'requests' : 'requests_total'} counter`,
          expect.stringMatching(/^requests_created \d{10}\./),
          expect.stringMatching(/^requests_duration_created\{/),
          expect.stringMatching(/^process_resident_memory_bytes \d/),
        ]),
      );
      expect(lines.at(-2) === '# EOF').toBe(accept === OPEN_METRICS);
    },
  );

  test.each([
    ['*/*', 'text/plain; version=0.0.4'],
    ['application/openmetrics-text; q=0, text/plain', 'text/plain; version=0.0.4'],
    [OPEN_METRICS, 'application/openmetrics-text; version=1.0.0'],
  ])('Accept: %s gets %s', async (accept, type) => {
    const response = await fetch(`${server.origin}/metrics`, { headers: { accept } });
    expect(response.headers.get('content-type')).toBe(`${type}; charset=utf-8`);
  });
});

test.each([
  [{ PROMETHEUS_DISABLE_CREATED_SERIES: 'True' }, false],
  [{ PROMETHEUS_DISABLE_CREATED_SERIES: 'False' }, true],
  [{ PROMETHEUS_MULTIPROC_DIR: 'shared' }, false],
])('with %j, _created series: %s', async (environment, present) => {
  const { origin } = await serve(await startDocStore(), environment);
  expect(/_created/.test(await scrape(origin))).toBe(present);
});

test('the gauges go while the store is down, and a vanished publisher does not return', async () => {
  const docStore = await startDocStore();
  const { origin } = await serve(docStore);
  await expect.poll(() => scrape(origin), PATIENT).toContain(publishers[0]);

  await docStore.stop();
  await expect.poll(() => scrape(origin), PATIENT).toContain('\nsheaf_store_up 0.0\n');
  const down = await scrape(origin);
  expect(down).toContain('\nrequests_total 0.0\n');
  expect(down).not.toMatch(/^(records|publishers)_/m);

  const rest = studies.filter((study) => study._direct_base_url === publishers[1]);
  const smaller = await startDocStore({ studies: rest, port: Number(new URL(docStore.url).port) });
  closers.push(() => smaller.stop());
  await expect.poll(() => scrape(origin), PATIENT).toContain('\npublishers_total 1.0\n');
  expect(await scrape(origin)).not.toContain(publishers[0]);
});

test('a store that never answers holds up neither the counters nor the verdict of /readyz', async () => {
  const docStore = await startDocStore();
  docStore.fault = 'stall';
  const { origin } = await serve(docStore);
  const [metrics, ready] = await Promise.all([scrape(origin), fetch(`${origin}/readyz`)]);
  expect(metrics).toContain('\nrequests_total 0.0\n');
  expect(ready.status).toBe(503);
});

test('OpenMetrics keeps the lines of each series together, and its start never moves', async () => {
  const registry = new Registry();
  const common = { help: 'Two\nlines', labelNames: ['a'], registers: [registry] };
  new Counter({ ...common, name: 'runs_total' }).inc({ a: 'x\ny' });
  const sizes = new Histogram({ ...common, name: 'size', buckets: [1] });
  sizes.observe({ a: 'x' }, 0.5);
  sizes.observe({ a: 'y' }, 2);
  const exposition = new Exposition(registry, true);
  const text = await exposition.write('openmetrics');
  expect(text.replace(/ \d{10}\.\d+/g, ' T')).toBe(`# HELP runs Two\\nlines
# TYPE runs counter
runs_total{a="x\\ny"} 1.0
runs_created{a="x\\ny"} T
# HELP size Two\\nlines
# TYPE size histogram
size_bucket{a="x",le="1"} 1.0
size_bucket{a="x",le="+Inf"} 1.0
size_sum{a="x"} 0.5
size_count{a="x"} 1.0
size_created{a="x"} T
size_bucket{a="y",le="1"} 0.0
size_bucket{a="y",le="+Inf"} 1.0
size_sum{a="y"} 2.0
size_count{a="y"} 1.0
size_created{a="y"} T
# EOF
`);
  await new Promise((resolve) => setTimeout(resolve, 5));
  await exposition.write('prometheus');
  expect(await exposition.write('openmetrics')).toBe(text);
});
