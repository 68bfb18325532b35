// A curator's action does what she saw, whatever happens between her look and her click.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { rule, lift } from '../../curation/rulings.js';
import { busyStore, unlicensed, untitled } from '../curation/busy-store.js';
import { eventually, expectAccessible, openConsole, signIn, TOKEN } from '../support/console.js';
import { OWN_STORES } from '../support/own-stores.js';
import { numbered, titled } from '../support/records.js';

let store;
beforeAll(async () => {
  store = await busyStore(OWN_STORES[0], TOKEN);
});
afterAll(() => store.close());

async function open(query) {
  const page = await openConsole(`${store.url}/?${query}`);
  await signIn(page);
  const dialog = page.getByRole('dialog');
  return Object.assign(page, {
    dialog,
    editor: page.getByLabel('The record’s XML'),
    press: (name) => dialog.getByRole('button', { name }).click(),
  });
}

async function openEditor(source, name) {
  const page = await open(`view=group&source=${source}`);
  await page.link(name).click();
  await page.button('Correct the XML').click();
  return page;
}

async function setRights(page, meanwhile?) {
  await page.button('Set rights').click();
  await page.getByLabel('Rights statement').selectOption('CC BY 4.0');
  await meanwhile?.();
  await page.press('Set rights');
}

const LATE = ['x1', 'x2', 'x3'];
const sendLate = (source) =>
  store.send(
    source,
    LATE.map((id) => unlicensed(id, 'Do not publish')),
  );

it('releases only the 30 that she saw when a harvest adds 3', async () => {
  await store.send('release', numbered(30, unlicensed));
  const page = await open('view=group&source=release');
  await setRights(page, () => sendLate('release'));
  await page.sees('Released 30 records.');
  await page.sees('3 records. Tick some');
  expect(await store.waiting('release')).toEqual(LATE);
});

it('discards only those that she saw, and tells of one that has changed since', async () => {
  await store.send('discard', numbered(30, unlicensed));
  const page = await open('view=group&source=discard');
  await page.link('Next page').waitFor();
  await sendLate('discard');
  await page.link('Next page').click();
  await page.sees('3 entries have come or changed since you opened this list.');
  await expectAccessible(page);
  await page.button('Discard').click();
  await page.heading('Discard 30 records').waitFor();
  await store.send('discard', [unlicensed('r0', 'Keep this one')]);
  await page.press('Discard');
  await page.sees('Discarded 29 records.');
  await page.sees('1 entry was left alone');
  await page.link('Show the list as it is now').click();
  await page.sees('4 records. Tick some');
  expect(await store.waiting('discard')).toEqual(['r0', ...LATE]);
});

it('keeps ticks from page to page', async () => {
  await store.send('ticks', numbered(30, unlicensed));
  const page = await open('view=group&source=ticks');
  await page.getByRole('checkbox').nth(0).check();
  await page.getByRole('checkbox').nth(1).check();
  await page.link('Next page').click();
  await page.link('Previous page').click();
  await eventually(() => page.getByRole('checkbox', { checked: true }).count()).toBe(2);
  await page.link('Next page').click();
  await page.link('Previous page').waitFor();
  await page.button('Discard').click();
  await page.heading('Discard 2 records').waitFor();
  await page.press('Discard');
  await page.sees('28 records. Tick some');
  expect(await store.waiting('ticks')).toHaveLength(28);
});

it("refuses a correction that takes a public record's identifier, and keeps her text", async () => {
  await store.send('taken', [titled('lamp', 'Harbour lamp'), titled('', 'Jug')]);
  const page = await openEditor('taken', 'Jug');
  await page.editor.fill(titled('lamp', 'Jug'));
  await page.press('Correct the XML');
  await page.dialog.getByText('belongs to the record "Harbour lamp"').waitFor();
  expect(await page.editor.inputValue()).toBe(titled('lamp', 'Jug'));
  expect(await store.published('taken', 'lamp')).toBe('Harbour lamp');
});

it('lifts the ruling in its row, and not one that has taken its place', async () => {
  await store.send('stale', [titled('chart')]);
  const record = { identifier: 'chart', source: 'stale' };
  await rule(store.writer, { ...record, kind: 'takedown', reason: 'First objection' });
  const page = await open('view=rulings');
  const row = page.getByRole('listitem').filter({ hasText: 'First objection' });
  await row.waitFor();
  await lift(store.writer, record);
  await rule(store.writer, { ...record, kind: 'takedown', reason: 'Second objection' });
  await row.getByRole('button', { name: 'Lift' }).click();
  expect(await page.dialog.innerText()).toMatch(/stale: chart\s.*First objection/);
  await page.press('Lift');
  await page.sees('This ruling has already ended.');
  expect(await store.published('stale', 'chart')).toBe('deleted');
  await page.press('Cancel');
  await page.sees('Second objection');
});

it('returns a record to the quarantine when the ruling that released it is lifted', async () => {
  await store.send('return', [unlicensed('bell')]);
  const page = await open('view=story&id=bell');
  await setRights(page);
  await page.sees('The rights are set. The record is public.');
  await page.button('Lift').click();
  await page.press('Lift');
  await page.sees('Lifted. The record is not public.');
  await page.sees('In quarantine');
  expect(await store.published('return', 'bell')).toBe('deleted');
  expect(await store.waiting('return')).toEqual(['bell']);
});

it('releases a discarded record when she sets its rights', async () => {
  await store.send('revive', [unlicensed('oar')]);
  const page = await open('view=group&source=revive');
  await page.button('Discard').click();
  await page.press('Discard');
  await page.sees('Discarded 1 record.');
  await page.goto(`${store.url}/?view=story&id=oar`);
  await setRights(page);
  await page.sees('The rights are set. The record is public.');
  expect(await store.published('revive', 'oar')).toBe('Title of oar');
});

it('sets no rights on a record that the partner has changed since she read it', async () => {
  await store.send('changed', [unlicensed('net')]);
  const page = await open('view=story&id=net');
  await setRights(page, () => store.send('changed', [unlicensed('net', 'Do not publish')]));
  await page.dialog.getByText('has changed since you saw it').waitFor();
  expect(await store.waiting('changed')).toEqual(['net']);
});

it('keeps a discarded and a corrected entry closed when only their datestamps change', async () => {
  await store.send('again', [untitled('junk'), untitled('map')]);
  const page = await openEditor('again', 'map');
  await page.editor.fill(titled('map', 'Her title'));
  await page.press('Correct the XML');
  await page.link('No title: again').click();
  await page.sees('1 record. Tick some');
  await page.button('Discard').click();
  await page.press('Discard');
  await page.sees('Discarded 1 record.');
  await store.send('again', [untitled('junk', '2025-02-02'), untitled('map', '2025-02-02')]);
  await page.reload();
  await page.heading('No such entries are waiting').waitFor();
  expect(await store.published('again', 'map')).toBe('Her title');
});

it('asks before it drops edits, and keeps them through signing in again', async () => {
  await store.send('edits', [untitled('log')]);
  const page = await openEditor('edits', 'log');
  const questions = [];
  let answer = 'dismiss';
  page.on('dialog', (question) => (questions.push(question.message()), question[answer]()));
  await page.keyboard.press('Escape');
  await page.button('Correct the XML').click();
  expect(questions).toEqual([]);

  await page.editor.fill('A false start');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  expect(await page.editor.inputValue()).toBe('A false start');
  answer = 'accept';
  await page.press('Cancel');
  expect(questions).toEqual(Array(3).fill('Close the editor and lose your edits?'));
  await page.button('Correct the XML').click();
  expect(await page.editor.inputValue()).toContain('Harbours');

  await page.editor.fill(titled('log', 'Her title'));
  const withOldToken = (route, request) =>
    route.continue({ headers: { ...request.headers(), authorization: 'Bearer an-old-token' } });
  await page.route('**/graphql', withOldToken, { times: 1 });
  await page.press('Correct the XML');
  await page.sees('Your edits are kept');
  await signIn(page);
  expect(await page.editor.inputValue()).toBe(titled('log', 'Her title'));
  await page.press('Correct the XML');
  await page.sees('This entry has been resolved.');
  expect(await store.published('edits', 'log')).toBe('Her title');
});

it('leaves only the sign-in form when she signs out under a notice', async () => {
  await store.send('notice', [unlicensed('sail')]);
  const page = await open('view=group&source=notice');
  await page.button('Check again').click();
  await page.press('Check again');
  await page.sees('1 stays in the quarantine.');
  await page.button('Sign out').click();
  await page.heading('Sign in to curate').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/sail|Released|Dismiss/);
});
