import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Searcher } from '../../store/sqlite/search/searcher.js';
import { newStore } from '../support/own-stores.js';
import { numbered, response } from '../support/records.js';

const COUNT = { filter: { deleted: 'EXCLUDE' }, total: true, groups: [] };
/** Far more work than any limit here allows. */
const HEAVY = { ...COUNT, groups: Array(100_000).fill({ by: ['source', 'year'] }) };

async function open(limits?) {
  const store = await newStore();
  await store.load(response(numbered(300)));
  const searcher = new Searcher(store.place, limits);
  onTestFinished(() => searcher.close());
  return { ...store, searcher };
}

test('plain reads are answered while a heavy search runs, and closing ends it', async () => {
  const { reader } = await open();
  const heavy = reader.search(HEAVY).catch((error) => error.code);
  const soon = new Promise((resolve) => setTimeout(resolve, 100));
  const plain = soon.then(() => reader.count({ deleted: 'EXCLUDE' }));
  expect(await Promise.race([heavy, plain])).toBe(300);
  await reader.close();
  expect(await heavy).toBe('STORE_UNAVAILABLE');
});

test('a full queue refuses the next search, and answers those in it', async () => {
  const { searcher } = await open({ waiting: 2, seconds: 60 });
  const asked = [1, 2, 3, 4].map(() =>
    searcher.ask(COUNT).then(
      ({ total }) => total,
      ({ code }) => code,
    ),
  );
  expect(await Promise.all(asked)).toEqual([300, 300, 300, 'BUSY']);
});

test('a search past its time is refused, and the next is answered', async () => {
  const limits = { waiting: 2, seconds: 0.05 };
  const { searcher } = await open(limits);
  await expect(searcher.ask(HEAVY)).rejects.toThrow('did not end within 0.05 seconds');
  limits.seconds = 60;
  expect((await searcher.ask(COUNT)).total).toBe(300);
});

test('a thread that cannot open the store is an error, never an empty result', async () => {
  const { searcher, place } = await open();
  rmSync(place);
  await expect(searcher.ask(COUNT)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  await expect(searcher.ask(COUNT)).rejects.toThrow('there is no store at');
});
