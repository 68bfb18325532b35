import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readItems } from '../../loaders/finding-aids.js';
import { copy } from '../../ingest/copy/copy.js';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { harvestPages } from '../support/harvester.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { component, deleted, findingAid, numbered, response, titled } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { runSheaf, spawnSheaf, tempFolder } from '../support/sheaf.js';
import { expanded } from '../support/items.js';

async function contents(location) {
  const store = await openWriteStore(location, { readonly: true });
  const reader = await openReadStore(location);
  const { tables } = store;
  const holdings = (await tables.holdings({})).sort((a, b) =>
    a.identifier.localeCompare(b.identifier),
  );
  const filter = { deleted: 'INCLUDE' };
  const items = async (format) => {
    const query = { filter: { ...filter, format }, limit: 100, renderings: true };
    const page = await readItems(reader, query, 'page');
    return { ...page, items: expanded(page.items) };
  };
  const all = {
    sources: await tables.sources(),
    holdings,
    originals: await tables.originals(holdings),
    rulings: await tables.rulings(),
    quarantine: await tables.quarantine({}),
    runs: await tables.runs({ limit: 100 }),
    records: await reader.list({ filter, limit: 100 }),
    items: [await items('oai_dc'), await items('ead')],
    totals: await reader.totals(),
  };
  await Promise.all([store.close(), reader.close()]);
  return all;
}

const PAIRS = OWN_STORES.flatMap((from) => OWN_STORES.map((to) => ({ from, to })));

describe.each(PAIRS)('a copy from $from.name to $to.name', ({ from, to }) => {
  it('is whole, and goes on as the original would', async () => {
    const store = await newStore(from);
    const page = response([...numbered(3), titled('untitled', '')]);
    await store.load(page);
    await store.load(response([deleted('r1'), deleted('never')]));
    await store.load(findingAid('f', 'Fonds', component('A', component('A1'))), {
      source: 'archive',
    });
    await store.writer.rule({
      recordId: (await store.records())[0].id,
      kind: 'takedown',
      reason: 'asked',
    });

    const place = await to.location();
    expect(await copy({ from: store.place, store: place })).toMatchObject({
      status: 'complete',
      created: 4,
      deleted: 2,
    });
    const original = await contents(store.place);
    expect([original.rulings.length, original.quarantine.length, original.runs.length]).toEqual([
      1, 1, 3,
    ]);
    expect(await contents(place)).toEqual(original);
    expect(await copy({ from: store.place, store: place })).toMatchObject({
      error: expect.stringMatching(/not empty/),
    });

    const restored = await newStore({ location: () => place });
    expect(await restored.load(page)).toMatchObject({ created: 0, updated: 0, quarantined: 1 });
    expect(await restored.titles()).toEqual(['A', 'A1', 'Fonds', 'Title of r2']);
    expect(await restored.writer.tables.runs({ limit: 100 })).toHaveLength(4);
  });
});

describe.each(OWN_STORES)('a backup of $name', ({ location }) => {
  it('taken during an import is one state of it, and serves', async () => {
    const [store, backup] = [await location(), join(tempFolder(), 'backup.db')];
    const run = spawnSheaf([
      'import',
      tempFolder({ 'a.xml': response(numbered(20_000)) }),
      '--source',
      's',
      '--store',
      store,
    ]);
    const hasRecords = async (reader) =>
      (await reader.totals().finally(() => reader.close())).total > 0;
    await vi.waitUntil(() => openReadStore(store).then(hasRecords, () => false), {
      timeout: 100_000,
    });
    const { created } = JSON.parse(
      (await runSheaf(['copy', store, '--store', backup, '--json'])).stdout,
    );
    await run.stop();

    const { holdings, runs } = await contents(backup);
    expect([holdings.length, runs[0].counts.created]).toEqual([created, created]);
    const pages = await harvestPages(await hostSheaf(['--store', backup]), {
      verb: 'ListRecords',
      metadataPrefix: 'oai_dc',
    });
    expect(pages.flatMap((page) => page.body.all('record/metadata'))).toHaveLength(created);
  });
});
