import { afterAll, beforeAll, expect, it } from 'vitest';
import { rule } from '../../curation/rulings.js';
import { busyStore } from '../curation/busy-store.js';
import { expectAccessible, openConsole, signIn, TOKEN } from '../support/console.js';
import { OWN_STORES } from '../support/own-stores.js';
import { numbered, titled } from '../support/records.js';

let store;
beforeAll(async () => {
  store = await busyStore(OWN_STORES[0], TOKEN);
});
afterAll(() => store.close());

async function cardOf(source) {
  const page = await openConsole(`${store.url}/?view=sources`);
  await signIn(page);
  const link = (name) => page.getByRole('region', { name: source }).getByRole('link', { name });
  const confirm = (name) => page.getByRole('dialog').getByRole('button', { name }).click();
  return { page, link, confirm };
}

it('warns of a bad run after a good one has followed, shows it and undoes it', async () => {
  await store.send('museum', numbered(8));
  await store.send(
    'museum',
    numbered(8, (id) => titled(id, 'Untitled', { datestamp: '2025-02-01' })),
  );
  await store.send('museum', [titled('later')]);
  const { page, link, confirm } = await cardOf('museum');
  await page.sees('8 titles were replaced by one value');
  await link('Review that run').click();
  await page.sees('Title of r0');
  await expectAccessible(page);
  await page.button('Undo this run').click();
  await confirm('Undo this run');
  await page.sees('restored 8 records and removed 0');
  await page.getByText('Undone', { exact: true }).first().waitFor();
  expect(await store.published('museum', 'r0')).toBe('Title of r0');
  expect(await store.published('museum', 'later')).toBe('Title of later');
});

it('shows the pairs of a rekey first, and the ruling that has no successor', async () => {
  await store.send(
    'archive',
    ['A', 'B', 'C'].map((title) => titled(`old-${title}`, title)),
  );
  for (const identifier of ['old-B', 'old-C'])
    await rule(store.writer, { identifier, kind: 'takedown' });
  await store.send(
    'archive',
    ['A', 'B'].map((title) => titled(`new-${title}`, title)),
  );
  const { page, link, confirm } = await cardOf('archive');
  await link('Follow new identifiers').click();
  await page.getByLabel('Pair old and new records by').selectOption('Their titles');
  await page.button('Show the pairs').click();
  await page.heading('2 pairs').waitFor();
  await page.link('old-C').waitFor();
  await expectAccessible(page);
  await page.button('Follow the pairs').click();
  await confirm('Follow the pairs');
  await page.sees('Followed 2 records');
  expect(await store.published('archive', 'new-A')).toBe('A');
  expect(await store.published('archive', 'new-B')).not.toBe('B');
});
