import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { copy } from '../../ingest/copy/copy.js';
import { sha256 } from '../../model/hash.js';
import { parseText } from '../../search/text.js';
import { connect } from '../../store/mongodb/connection.js';
import { openWriteStore } from '../../publishing/open.js';
import { startReplicaSet } from '../support/mongod.js';
import { newDatabase, withDatabase } from '../support/mongodb.js';
import { newStore } from '../support/own-stores.js';
import { dc, deleted, numbered, record, response, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';
import { MongoBackend } from '../../store/mongodb/backend.js';

const mongoStore = () => newStore({ location: newDatabase });

describe("MongoDB's limits", () => {
  it('let in a record that is larger than a document, and leave nothing of it behind', async () => {
    const store = await mongoStore();
    // The digits do not shrink to one piece.
    const digits = Array.from({ length: 40_000 }, (_, at) => sha256(String(at))).join('');
    const description = `early ${digits} ${'x'.repeat(15_000_000)} end`;
    const large = record('large', dc({ title: 'Large', description }));
    expect(await store.load(response([large]))).toMatchObject({ error: undefined, created: 1 });
    const [{ id }] = await store.records();
    expect((await store.xml(id, 'oai_dc')).includes(description)).toBe(true);
    const [original] = await store.writer.tables.originals([{ sourceId: 1, identifier: 'large' }]);
    expect(original.includes(description)).toBe(true);
    const filter = { deleted: 'EXCLUDE', text: parseText('early') };
    expect(await store.reader.search({ filter, total: true, groups: [] })).toMatchObject({
      total: 1,
    });

    await store.writer.removeSource(1);
    expect(await withDatabase(store.place, (db) => db.collection('pieces').countDocuments())).toBe(
      0,
    );
  });

  it('keep apart identifiers that BSON or an index would confuse', async () => {
    const store = await mongoStore();
    const long = 'x'.repeat(5000);
    const identifiers = [
      'a\ud800',
      'a\ud801',
      'a\ufffd',
      'a\\ud800',
      'a\0b',
      'a',
      '$a.b',
      `${long}1`,
      `${long}2`,
    ];
    const holdings = identifiers.map((identifier, at) => ({
      sourceId: 1,
      identifier,
      recordId: `r${at}`,
      deleted: true,
      provenance: [],
      seen: 0,
      part: { root: identifier, key: 'k', slot: 0, position: 0, context: { [identifier]: '' } },
    }));
    await store.writer.restore({ holdings: holdings.map((holding) => ({ holding })) });
    for (const holding of holdings) {
      const { identifier } = holding;
      expect(await store.writer.tables.holdings({ identifiers: [identifier] })).toEqual([holding]);
      expect(await store.writer.tables.holdings({ sourceId: 1, root: identifier })).toEqual([
        holding,
      ]);
    }
  });

  it('do not stop a set of more base URLs than are merged', async () => {
    const store = await mongoStore();
    await store.load(response(numbered(3), { url: 'urn:p7' }), { source: 'in' });
    await store.load(response([titled('x')], { url: 'urn:other' }), { source: 'out' });
    const baseUrls = Array.from({ length: 300 }, (_, at) => `urn:p${at}`);
    const filter = { deleted: 'INCLUDE', set: { by: 'origin', baseUrls, sources: [] } };
    expect((await store.records(filter)).map(({ source }) => source)).toEqual(['in', 'in', 'in']);
    expect(await store.reader.count(filter)).toBe(3);
  });

  it('let a large source be renamed in steps, also when a copy comes between', async () => {
    const store = await mongoStore();
    await store.load(response([...numbered(1100), deleted('never')]));
    const backend = new MongoBackend(await connect(store.place, {}));
    await backend.transact(async (tx) => {
      await tx.putSource({ ...(await tx.sources())[0], name: 'renamed' });
      await tx.markDue(1);
    });
    await backend.close();
    const place = join(tempFolder(), 'copy.db');
    await copy({ from: store.place, store: place });
    for (const { writer } of [store, await newStore({ location: () => place })]) {
      store.tick();
      expect([await writer.republishDue(), await writer.republishDue()]).toEqual([1100, 0]);
    }
  });

  it('let a dump outlast its snapshot only while nothing is committed', async () => {
    const flags = ['--setParameter', 'minSnapshotHistoryWindowInSeconds=0', '--syncdelay', '1'];
    const { origin, members, stop } = await startReplicaSet(1, { flags });
    onTestFinished(stop);
    const url = `${origin}/sheaf`;
    const store = await openWriteStore(url, { create: true });
    onTestFinished(() => store.close());
    await store.putSource('s', {});
    await store.putRun({ sourceId: 1, status: 'complete' });

    async function slowDump(meanwhile?) {
      const slices = [];
      for await (const slice of store.dump()) {
        if (slices.push(slice) > 1) continue;
        await meanwhile?.();
        await withDatabase(url, (db, client) =>
          client.withSession({ snapshot: true }, async (session) => {
            const read = () => db.collection('state').findOne({}, { session });
            await read();
            const age = async () => {
              await members[0].command({ appendOplogNote: 1, data: {} });
              await expect(read()).rejects.toMatchObject({ codeName: 'SnapshotTooOld' });
            };
            await vi.waitFor(age, { timeout: 60_000, interval: 200 });
          }),
        );
      }
      return slices;
    }
    expect((await slowDump()).at(-1).runs).toHaveLength(1);
    await expect(slowDump(() => store.putSource('t', {}))).rejects.toThrow(
      /outlasted its snapshot/,
    );
  });
});
