import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { BSON, Timestamp } from 'mongodb';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MongoBackend } from '../../store/mongodb/backend.js';
import { connect } from '../../store/mongodb/connection.js';
import { firstBatchOf } from '../../store/mongodb/flat-documents.js';
import { MongoReadStore } from '../../store/mongodb/read-store.js';
import { emptyDatabase, recycle } from '../support/mongodb.js';
import { newStore } from '../support/own-stores.js';
import { deleted, numbered, response, titled } from '../support/records.js';

const mongoStore = () => newStore({ location: emptyDatabase, recycle });

async function backendOf({ place }) {
  const backend = new MongoBackend(await connect(place, {}));
  onTestFinished(() => backend.close());
  return backend;
}

describe('reading from MongoDB', () => {
  it('gives the wanted fields of any flat documents', () => {
    const value = fc.oneof(
      fc.integer(),
      fc.boolean(),
      fc.string({ unit: 'grapheme' }),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    );
    const fields = { data: value, dat: value, database: value, _id: value };
    const documents = fc.array(fc.record(fields, { requiredKeys: [] }));
    fc.assert(
      fc.property(documents, (firstBatch) => {
        const cursor = Buffer.from(BSON.serialize({ ns: 'a.b', firstBatch }));
        const wanted = firstBatch.map(({ _id, data }) => ({ _id, data }));
        expect(firstBatchOf(cursor, ['_id', 'data'])).toEqual(wanted);
      }),
    );
  });

  it('lists the present headers, also where the renderings have stayed', async () => {
    const store = await mongoStore();
    await store.load(response(numbered(3)));
    const [gone, changed] = await store.records();
    await store.load(response([deleted(gone.sourceIdentifier)]));
    const query = { filter: { deleted: 'INCLUDE', format: 'oai_dc' }, limit: 9, renderings: true };
    await store.reader.items(query);
    const backend = await backendOf(store);
    await backend.transact(async (tx) => {
      const [previous] = await tx.heads([changed.id]);
      const head = { ...previous, languages: ['fi'], datestamp: previous.datestamp + 1 };
      await tx.putRecords([{ head, previous, output: undefined }]);
      await tx.putSource({ ...(await tx.sources())[0], name: 'renamed' });
    });

    const { items } = await store.reader.items(query);
    const stamps = (list) => list.map(({ id, datestamp }) => [id, datestamp]);
    expect(stamps(items)).toEqual(stamps(await store.records()));
    expect(items).toMatchObject([
      { source: 'renamed', deleted: false, rendering: expect.anything() },
      { id: changed.id, languages: ['fi'], rendering: expect.anything() },
      { id: gone.id, deleted: true, rendering: undefined },
    ]);
  });

  it('gives contents that do not fit in one reply', async () => {
    const { writer } = await mongoStore();
    // Each stays just below the size from which it is cut into pieces.
    const noise = (seed) =>
      createHash('shake128', { outputLength: 700_000 }).update(seed).digest('base64');
    const holdings = Array.from({ length: 20 }, (_, at) => ({
      holding: { sourceId: 1, identifier: `${at}`, recordId: `${at}`, provenance: [], seen: 0 },
      original: noise(`${at}`),
    }));
    await writer.restore({ holdings });
    const originals = await writer.tables.originals(holdings.map(({ holding }) => holding));
    expect(holdings.findIndex(({ original }, at) => original !== originals[at])).toBe(-1);
  });

  it('knows the words of several writers, and of one whose transaction failed', async () => {
    const store = await mongoStore();
    await store.load(response([titled('a', 'Lighthouse')]));
    const slices = [];
    for await (const slice of store.writer.dump()) slices.push(slice);
    const [{ head, output }] = slices.flatMap(({ records = [] }) => records);
    const add = (tx, id) =>
      tx.putRecords([{ head: { ...head, id, sourceIdentifier: id }, output }]);

    const backend = await backendOf(store);
    const failing = backend.transact(async (tx) => {
      await add(tx, 'lightning');
      throw new Error('refused');
    });
    await expect(failing).rejects.toThrow('refused');
    await store.load(response([titled('b', 'Lightship lighter')]));
    await backend.transact((tx) => add(tx, 'lightning lighter lightly'));
    await store.load(response([titled('c', 'Lightly lighted')]));
    expect((await store.reader.wordsStartingWith(['light'])).join(' ')).toBe(
      'lighted lighter lighthouse lightly lightning lightship',
    );
  });

  it('takes no snapshot from before the look that gave responseDate', async () => {
    const store = await mongoStore();
    const connection = await connect(store.place, {});
    const reader = new MongoReadStore(connection);
    onTestFinished(() => reader.close());
    await reader.responseDate();
    expect(connection.floor).toBeInstanceOf(Timestamp);

    // As after an election: the first snapshot is older, and a later one has caught up.
    const { operationTime } = await connection.hello();
    connection.floor = new Timestamp(operationTime.toBigInt() + 1n);
    const time = await connection.read(async (session) => {
      await session.state();
      await store.writer.putRun({ sourceId: 1, status: 'failed' });
      return session.time;
    });
    expect(time.greaterThan(operationTime)).toBe(true);
  });
});
