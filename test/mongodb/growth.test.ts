import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { copy } from '../../ingest/copy/copy.js';
import { parseText } from '../../search/text.js';
import { newDatabase, withDatabase } from '../support/mongodb.js';
import { newStore } from '../support/own-stores.js';
import { numbered, response, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

const mongoStore = (place = newDatabase()) => newStore({ location: () => place });

/** What the server says that it did during some work. */
const profile = ({ place }, work) =>
  withDatabase(place, async (db) => {
    await db.dropCollection('system.profile');
    await db.command({ profile: 2 });
    await work();
    await db.command({ profile: 0 });
    return db
      .collection('system.profile')
      .find({ planSummary: { $exists: true } })
      .toArray();
  });

const mostExamined = (steps) =>
  Math.max(
    ...steps.flatMap(({ keysExamined = 0, docsExamined = 0 }) => [keysExamined, docsExamined]),
  );

/** Checks the answer, and tells how many records were read for it. */
async function costOfSearch(store, text) {
  const query = { filter: { deleted: 'EXCLUDE', text: parseText(text) }, total: true, groups: [] };
  const search = async () => expect((await store.reader.search(query)).total).toBe(1);
  const steps = await profile(store, search);
  return mostExamined(steps.filter(({ ns }) => ns.endsWith('.records')));
}

const untilIndexed = (store, text) =>
  vi.waitFor(async () => expect(await costOfSearch(store, text)).toBe(1), { timeout: 60_000 });

describe('a growing MongoDB store', () => {
  it('reads little to commit a few records, or to give a page from the middle', async () => {
    const store = await mongoStore();
    await store.load(response(numbered(300)));
    const filter = { deleted: 'INCLUDE', format: 'oai_dc' };
    const { next } = await store.reader.items({ filter, limit: 150, renderings: false });
    const steps = await profile(store, async () => {
      const changes = response([...numbered(3, (id) => titled(id, 'Changed')), titled('new')]);
      expect(await store.load(changes)).toMatchObject({ created: 1, updated: 3 });
      await store.reader.items({ filter, limit: 10, after: next, renderings: true });
      expect(await store.reader.count(filter)).toBe(301);
    });
    expect(mostExamined(steps)).toBeGreaterThanOrEqual(10);
    expect(mostExamined(steps)).toBeLessThan(30);
  });

  it("gives a page of a whole list without reading the records' own documents", async () => {
    const store = await mongoStore();
    await store.load(response(numbered(5)));
    const query = { filter: { deleted: 'INCLUDE', format: 'oai_dc' }, limit: 4, renderings: true };
    const steps = await profile(store, async () => {
      expect((await store.reader.items(query)).items).toHaveLength(4);
    });
    const ofRecords = steps.filter(({ ns }) => ns.endsWith('.records'));
    expect(ofRecords).toMatchObject([{ keysExamined: 5, docsExamined: 0 }]);
  });

  it('can be searched without its text index, which the end of a run builds', async () => {
    const store = await mongoStore();
    await store.load(response([...numbered(20), titled('x', 'Lighthouse')]));
    await untilIndexed(store, 'lighthouse');
    await withDatabase(store.place, (db) => db.collection('records').dropIndex('words'));
    await store.writer.putRun({ sourceId: 1, status: 'failed' });
    expect(await costOfSearch(store, 'lighthouse')).toBeGreaterThan(20);
    await store.load(response([titled('y')]));
    await untilIndexed(store, 'lighthouse');
  });

  it('has its text index after a copy', async () => {
    const [from, to] = [join(tempFolder(), 'sheaf.db'), newDatabase()];
    const original = await newStore({ location: () => from });
    await original.load(response([...numbered(20), titled('x', 'Lighthouse')]));
    await copy({ from, store: to });
    await untilIndexed(await mongoStore(to), 'lighthouse');
  });
});
