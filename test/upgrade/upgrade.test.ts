import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { parseText } from '../../search/text.js';
import { curatedStore } from '../curation/support.js';
import { callSheaf } from '../support/call-sheaf.js';
import { newDatabase, withDatabase } from '../support/mongodb.js';
import { OWN_STORES } from '../support/own-stores.js';
import { numbered, startPartner } from '../support/partner.js';
import { ROOT, startSheaf, tempFolder } from '../support/sheaf.js';
import { INPUTS, OLD_PARTNER_PORT, scan } from './inputs.js';

const OLD_URL = `http://127.0.0.1:${OLD_PARTNER_PORT}/oai`;
const LEAKED = ['staff', 'payroll', 'launch', 'future'].map(scan);
const OPEN = ['minutes', 'charts', 'estuary', 'jug'].map(scan);

const fixture = (name) => gunzipSync(readFileSync(join(ROOT, 'test/fixtures/stores', name)));

/** Each gives a copy of the store that release 0.1.0 wrote, whose partner is now at `url`. */
const RESTORE = {
  SQLite(url) {
    const path = join(tempFolder(), 'sheaf.db');
    writeFileSync(path, fixture('format-1.db.gz'));
    const database = new Sqlite(path);
    for (const table of ['sources', 'holdings']) {
      database.prepare(`UPDATE ${table} SET data = replace(data, ?, ?)`).run(OLD_URL, url);
    }
    database.close();
    return path;
  },
  async MongoDB(url) {
    const { BSON } = await import('mongodb');
    const dump = fixture('format-1.mongodb.json.gz').toString().replaceAll(OLD_URL, url);
    const location = newDatabase();
    await withDatabase(location, async (db) => {
      for (const { name, indexes, documents } of BSON.EJSON.parse(dump)) {
        const collection = await db.createCollection(name);
        const added = indexes.filter((index) => index.name !== '_id_');
        if (added.length > 0) await db.command({ createIndexes: name, indexes: added });
        if (documents.length > 0) await collection.insertMany(documents);
      }
    });
    return location;
  },
};

async function everythingIn(store) {
  const records = await store.records();
  const xml = records.flatMap(({ id, formats }) => formats.map((each) => store.xml(id, each)));
  return JSON.stringify(records) + (await Promise.all(xml)).join('');
}

describe.each(OWN_STORES)('a store of format 1 in $name', ({ name }) => {
  const restore = (url = OLD_URL) => RESTORE[name](url);

  it('loses what leaked, and keeps the rest with its datestamps and rulings', async () => {
    const store = await curatedStore({ location: restore });
    const before = await store.tiers();
    const leaking = await everythingIn(store);
    for (const address of [...LEAKED, ...OPEN]) expect(leaking).toContain(address);
    expect((await store.explain('plain')).overdue).toBe(true);

    store.tick();
    const restamped = await store.restampedBy(() => store.writer.republishDue());
    const closed = [
      'closed',
      'future',
      'harbour#payroll',
      'harbour#staff',
      'prose',
      'prose#launch',
      'reserved',
    ];
    // A finding aid's XML changes with that of a component.
    expect(restamped).toEqual([...closed, 'harbour'].sort());
    const changed = closed.map((each) => [each, expect.stringMatching(/^METADATA_ONLY/)]);
    expect(await store.tiers()).toEqual({ ...before, ...Object.fromEntries(changed) });
    expect(before).toMatchObject({ 'taken-down': 'deleted', ruled: 'OPEN ruling' });
    const everything = await everythingIn(store);
    for (const address of LEAKED) expect(everything).not.toContain(address);
    for (const address of OPEN) expect(everything).toContain(address);
    expect(await store.rulings({ inForce: true })).toHaveLength(2);
    expect((await store.explain('plain')).overdue).toBe(false);
  });

  it("gains the portals' formats with no new datestamp", async () => {
    const store = await curatedStore({ location: restore });
    const study = async () =>
      (await store.records()).find(
        (each) => each.sourceIdentifier === 'oai:alpha.example.org:A1001',
      );
    const { id, datestamp, formats } = await study();
    store.tick();
    await store.writer.republishDue();
    expect(await study()).toMatchObject({
      datestamp,
      formats: [...formats, 'oai_openaire', 'datacite'],
    });
    expect(await store.xml(id, 'datacite')).toContain('<publicationYear>');
  });

  it('is searched as before until it is indexed again, and then in the new ways too', async () => {
    const store = await curatedStore({ location: restore });
    const texts = ['estuary', 'title:"tide tables"', 'estuaries', 'type:file'];
    const counts = () =>
      Promise.all(
        texts.map(async (text) => {
          const filter = { deleted: 'EXCLUDE', text: parseText(text) };
          const page = { sort: 'relevance', limit: 50 };
          return (await store.reader.search({ filter, page, groups: [] })).page.entries.length;
        }),
      );
    expect(await counts()).toEqual([1, 1, 0, 0]);
    await store.writer.republishDue();
    await expect.poll(counts, { timeout: 20_000 }).toEqual([1, 1, 1, 6]);
    await store.rule('open#estuary', 'takedown');
    expect(await counts()).toEqual([0, 1, 0, 5]);
  });

  it('finds the same files unchanged, and keeps its quarantine', async () => {
    const store = await curatedStore({ location: restore });
    await store.writer.republishDue();
    const restamped = await store.restampedBy(async () => {
      for (const [source, xml] of Object.entries(INPUTS)) {
        expect(await store.load(xml, { source })).toMatchObject({ created: 0, updated: 0 });
      }
      const summary = await store.reprocess(undefined, { given: undefined });
      expect(summary).toMatchObject({ status: 'partial', updated: 0, quarantined: 2 });
    });
    expect(restamped).toEqual([]);
    const causes = (await store.quarantine()).map(({ faults }) => faults[0].cause);
    expect(causes.sort()).toEqual(['missing-identifier', 'missing-title']);
  });

  it('is corrected before the server answers, with no command', async () => {
    const server = await startSheaf(['--store', await restore()]);
    const { data } = await server.graphql('{ records(first: 100) { nodes { media { url } } } }');
    const addresses = data.records.nodes.flatMap(({ media }) => media.map(({ url }) => url));
    expect(addresses.sort()).toEqual(OPEN.toSorted());
    const found = await server.graphql('{ records(filter: { text: "estuary" }) { totalCount } }');
    expect(found.data.records.totalCount).toBe(1);
    await server.stop();
  });

  it('is corrected before it is exported', async () => {
    const { stdout } = await callSheaf(['export', '--format=jsonl', '--store', await restore()]);
    expect([...LEAKED, ...OPEN].filter((address) => stdout.includes(address))).toEqual(OPEN);
  });

  it('goes on with a harvest that was half done', async () => {
    const partner = await startPartner({ records: numbered(4) });
    const args = ['harvest', 'feed', '--json', '--store', await restore(partner.url)];
    const { stdout } = await callSheaf(args);
    expect(JSON.parse(stdout)).toMatchObject({ status: 'complete', received: 2, created: 2 });
    expect(partner.lists).toEqual([{ verb: 'ListRecords', resumptionToken: 't2|oai_dc|||' }]);
  });
});

it('gives back the space of a SQLite store of format 1 in a copy, which has all that it had', async () => {
  const old = await curatedStore({ location: () => RESTORE.SQLite(OLD_URL) });
  await old.writer.republishDue();
  const location = join(tempFolder(), 'smaller.db');
  expect(await callSheaf(['copy', old.place, '--store', location])).toMatchObject({ status: 0 });
  const copy = await curatedStore({ location: () => location });

  const measured = (path) => {
    const database = new Sqlite(path, { readonly: true });
    const sql = `SELECT (SELECT page_count FROM pragma_page_count) AS pages,
      (SELECT sum(octet_length(text)) FROM originals) AS originals`;
    const sizes = database.prepare(sql).get();
    database.close();
    return sizes;
  };
  const [before, after] = [measured(old.place), measured(location)];
  expect(after.pages).toBeLessThan(before.pages);
  expect(after.originals).toBeLessThan(0.6 * before.originals);
  const originalsIn = async ({ writer: { tables } }) => tables.originals(await tables.holdings({}));
  expect(await originalsIn(copy)).toEqual(await originalsIn(old));
  expect(await everythingIn(copy)).toBe(await everythingIn(old));
});
