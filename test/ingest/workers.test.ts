import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rule } from '../../curation/rulings.js';
import { importFiles } from '../../ingest/files/import.js';
import { listFiles } from '../../ingest/files/inputs.js';
import { openSource } from '../../ingest/run/batch-writer.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { component, dc, deleted, findingAid, numbered } from '../support/records.js';
import { record, response, titled } from '../support/records.js';
import { CC_BY } from '../support/repositories.js';
import { runSheaf, tempFolder } from '../support/sheaf.js';

/** A worker gets some fifty records at a time if each is followed by this. */
const PADDING = `<!--${' '.repeat(5000)}-->`;
const padded = (xml) => xml.replace('</header>', `</header>${PADDING}`);

const scan = (id, title = `Scan ${id}`, options?) =>
  record(id, dc({ title, identifier: `https://example.org/${id}.jpg`, rights: CC_BY }), options);

const ODD_RECORDS = [
  (id) => deleted(id),
  (id) => titled(id, ''),
  (id) => titled(id, 'Salt & tar&nbsp;\u0001'),
  (id) => titled(id, 'An <b>open tag'),
  (id) => titled(id, '<![CDATA[never closed'),
  (id) => titled(id, `<![CDATA[${'</record><record>'.repeat(9000)}]]>`),
  (id) => titled(id, 'A lone \r return'),
  (id) => titled(id, 'test record'),
  (id) => titled('twice', id),
  (id) => titled(id, id, { via: [['https://origin.example.org/oai', 'shared']] }),
  (id) => record(id, dc({ title: id, rights: 'Ask the library' })),
  (id) => record(id, findingAid(id, 'Fonds', component('Series', component('File')))),
  (id) => `<!--${titled(id).repeat(500)}-->`,
  () => '<record><header>',
  () => response(['|'], { date: '2025-04-01T00:00:00Z' }).split('|').reverse().join(''),
];

/** Imports a folder, and lets `before` see each batch just before it is committed. */
async function importWith(store, folder, workers, before = async () => {}, settings = {}) {
  store.tick();
  const writer = await openSource(store.writer, 'partner', { flags: settings }, 'import');
  let prepared = 0;
  const commit = async (batch) => {
    prepared += batch.entries.filter((entry) => entry.prepared?.published).length;
    await before(batch);
    return writer.commit(batch);
  };
  const summary = await importFiles({ ...writer, commit }, await listFiles([folder]), { workers });
  return { summary, prepared };
}

/** All that a store holds, but for times. */
async function contentsOf(store) {
  const slices = [];
  for await (const { holdings, records, quarantine } of store.writer.dump()) {
    slices.push(
      holdings,
      records?.map(({ head, output }) => [head, output?.body, [...(output?.renderings ?? [])]]),
      quarantine?.map(({ faults, raw, place, identifier }) => ({ faults, raw, place, identifier })),
    );
  }
  const shown = (key, value) =>
    key === 'datestamp' ? undefined : value?.type === 'Buffer' ? `${Buffer.from(value)}` : value;
  return JSON.parse(JSON.stringify(slices, shown));
}

async function expectSameWithWorkers(files, settings = {}) {
  const folder = tempFolder(files);
  const results = [];
  for (const workers of [0, 2]) {
    const store = await newStore();
    const { summary, prepared } = await importWith(store, folder, workers, undefined, settings);
    expect(prepared > 0).toBe(workers > 0);
    results.push({ summary, contents: await contentsOf(store) });
  }
  expect(results[1]).toEqual(results[0]);
}

describe('an import gives the same with workers', () => {
  it.each([
    ['lines', '\n'],
    ['Windows lines', '\r\n'],
    ['one line', ''],
  ])('for XML with odd and broken records, in %s', async (name, lineEnd) => {
    const records = numbered(600, (id) => padded(scan(id, `Å 😀 ${id}`)));
    const anyPlace = fc.integer({ min: 150, max: records.length - 1 });
    const { seed } = fc.readConfigureGlobal();
    const places = fc.sample(anyPlace, { seed: seed + name.length, numRuns: ODD_RECORDS.length });
    for (const [n, at] of places.entries())
      records[at] = ODD_RECORDS[n % ODD_RECORDS.length](`o${n}`);
    const rules = [{ action: 'skip', field: 'titles', if: '^test record' }];
    await expectSameWithWorkers(
      { 'a.xml': `\uFEFF${response(records).replaceAll('\n', lineEnd)}` },
      { rules },
    );
  });

  it('for a table, whose rows the run reads itself', async () => {
    const rows = numbered(
      1100,
      (id) => `${id},${id === 'r7' ? '' : id},https://example.org/${id}.jpg`,
    );
    const table = ['Identifier,Title,Media', ...rows].join('\n');
    await expectSameWithWorkers({ 'a.csv': table }, { id: 'Identifier' });
  });
});

describe.each(OWN_STORES)('what a worker has published is not stored in $name', (kind) => {
  it('if a ruling, a duplicate or another policy has come since', async () => {
    const store = await newStore(kind);
    const [gone, gated, relayed, other] = ['r170', 'r171', 'r172', 'r173'];
    await store.load(response([scan(gone, 'Old'), scan(gated, 'Old')]));
    const origin = 'https://origin.example.org/oai';
    const via = (id) => (id === relayed ? [[origin, id]] : []);
    const records = numbered(250, (id) => padded(scan(id, id, { via: via(id) })));
    const meddle = async ({ entries }) => {
      for (const id of [gone, gated, relayed, other]) {
        const entry = entries.find(({ identifier }) => identifier === id);
        if (entry)
          expect(entry.prepared.published.rendered.output.json.toString()).toContain(`${id}.jpg`);
      }
      if (!entries.some(({ identifier }) => identifier === gone)) return;
      const order = { source: 'partner', reason: 'An objection' };
      await rule(store.writer, { ...order, identifier: gone, kind: 'takedown' });
      await rule(store.writer, { ...order, identifier: gated, kind: 'media-takedown' });
      await store.load(response([titled(relayed, 'First hand')], { url: origin }), {
        source: 'origin',
      });
    };
    await importWith(store, tempFolder({ 'a.xml': response(records) }), 1, meddle);
    const shown = async (id) =>
      JSON.stringify(
        (await store.records()).find((each) => each.sourceIdentifier === id).body ?? null,
      );
    expect(await shown(gone)).toBe('null');
    expect(await shown(gated)).toContain('media-takedown');
    expect(await shown(gated)).not.toContain('.jpg');
    expect(await shown(relayed)).toContain('First hand');
    expect(await shown(other)).toContain('.jpg');

    const changed = records.map((xml) => xml.replace('<dc:title>', '<dc:title>New '));
    const showThumbnails = async () => {
      const [{ settings }] = (await store.writer.tables.sources()).filter(
        (each) => each.name === 'partner',
      );
      await store.writer.putSource('partner', { ...settings, showThumbnails: true });
    };
    const marking = async (batch) => {
      await showThumbnails();
      for (const { prepared } of batch.entries) {
        if (prepared?.published) prepared.published.rendered.sourceIdentifier = 'stale';
      }
    };
    const folder = tempFolder({ 'a.xml': response(changed) });
    expect((await importWith(store, folder, 1, marking)).prepared).toBeGreaterThan(0);
    expect((await store.records()).filter((each) => each.sourceIdentifier === 'stale')).toEqual([]);
  });
});

it('loses no record when a worker dies', async () => {
  const cwd = tempFolder({
    'a.xml': response(numbered(600, (id) => padded(titled(id)))),
    'die.cjs': `const { parentPort } = require('node:worker_threads');
      let answers = 0;
      const answer = parentPort?.postMessage.bind(parentPort);
      if (parentPort) parentPort.postMessage = (...all) => (++answers > 3 ? process.exit(9) : answer(...all));`,
  });
  const env = { NODE_OPTIONS: `--require "${join(cwd, 'die.cjs')}"` };
  const args = ['import', 'a.xml', '--source', 's', '--workers', '1', '--json'];
  const { status, stdout } = await runSheaf(args, { cwd, env });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { created: 600, received: 600, warnings: [expect.stringMatching(/worker thread stopped.*9/)] },
  ]);
});

it('does the work itself when the system refuses a thread', async () => {
  const cwd = tempFolder({
    'a.xml': response([titled('a')]),
    'refuse.cjs': `require('node:worker_threads').Worker = function () { throw new Error('EAGAIN'); };`,
  });
  const env = { NODE_OPTIONS: `--require "${join(cwd, 'refuse.cjs')}"` };
  const args = ['import', 'a.xml', '--source', 's', '--workers', '2', '--json'];
  const { status, stdout } = await runSheaf(args, { cwd, env });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { created: 1, warnings: [expect.stringContaining('EAGAIN')] },
  ]);
});

it.each(['new', 'changed'])(
  'quarantines a %s record that only its worker could read',
  async (kind) => {
    const store = await newStore();
    if (kind === 'changed') await store.load(response([titled('r170', 'Old')]));
    // Few others are created, so that it is read again as an example for the run's list of changes.
    const records = numbered(250, (id) => padded(titled(id, /^r17[01]$/.test(id) ? id : '')));
    // This stands in for a pattern that is in time in the worker, and too slow in the run.
    const spoil = async ({ entries }) => {
      const entry = entries.find(({ identifier }) => identifier === 'r170');
      if (entry?.prepared) entry.original.reader = 'unknown';
    };
    await importWith(store, tempFolder({ 'a.xml': response(records) }), 1, spoil);
    expect(await store.titles()).toEqual(kind === 'changed' ? ['Old', 'r171'] : ['r171']);
    const { faults } = (await store.quarantine()).find(({ identifier }) => identifier === 'r170');
    expect(faults[0].message).toBe('this release has no reader for "unknown"');
  },
);
