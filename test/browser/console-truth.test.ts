import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { artefact, CC_BY, PROSE, unit } from '../curation/support.js';
import { callSheaf } from '../support/call-sheaf.js';
import {
  eventually,
  expectAccessible,
  openConsole,
  serveSources,
  signIn,
} from '../support/console.js';
import { dc, findingAid, numbered, record, response, titled } from '../support/records.js';

const SETTINGS = `sources:
  museum:
    path: museum
    label: Harbour Museum
    homepage: https://museum.example.org/
    contact: registrar@museum.example.org
`;

const from = (name, records) => response(records, { url: `https://${name}.example.org/oai` });
const untitled = (id) => record(id, dc({ subject: 'Harbours' }));
const PAPERS = findingAid('papers', 'Papers', unit('letters', CC_BY));

let sheaf, token;
const run = (...args) => callSheaf(args, { cwd: sheaf.cwd });
const write = (name, text) => writeFileSync(join(sheaf.cwd, name), text);

async function send(source, xml, ...flags) {
  write('next.xml', xml);
  await run('import', 'next.xml', '--source', source, ...flags);
}

async function openAsAnna(query) {
  const page = await openConsole(`${sheaf.url}/?${query}`);
  await signIn(page, token);
  return Object.assign(page, {
    confirm: (name) => page.getByRole('dialog').getByRole('button', { name }).click(),
    card: (name) => page.getByRole('region', { name, exact: true }),
    async find(id, source = '') {
      await page.getByLabel('Identifier').fill(id);
      await page.getByLabel('Source, if several').fill(source);
      await page.button('Find').click();
    },
  });
}

beforeAll(async () => {
  const objects = [
    record('oai:m:1', artefact('REC-1', CC_BY)),
    record('oai:m:2', artefact('REC-2', PROSE)),
    titled('shared'),
  ];
  sheaf = await serveSources(
    {
      museum: { 'objects.xml': from('museum', objects) },
      library: { 'books.xml': from('library', [titled('shared'), untitled('gone')]) },
      school: { 'notes.xml': from('school', [untitled('junk'), untitled('typo')]) },
      depot: { 'boxes.xml': from('depot', numbered(20)) },
      archive: { 'papers.xml': PAPERS },
    },
    SETTINGS,
  );
  token = (await run('token', 'add', 'anna')).stdout.trim();
});

it('answers "where is my record?" truly, and in its own words', async () => {
  await send('library', from('library', [titled('shared')]), '--full');
  await send('archive', PAPERS.replace('<archdesc', '$& audience="internal"'));
  const page = await openAsAnna('view=story&id=gone');
  await page.sees('it was sent, the gate refused it, and the partner no longer lists it');
  await page.find('papers#letters');
  await page.sees('the partner has marked it as internal');
  await page.find('shared');
  expect(await page.getByRole('alert').innerText()).toMatch(
    /library, museum: say which source is meant\.$/,
  );
  await page.find('shared', 'library');
  await page.heading('Title of shared').waitFor();
  await page.goBack();
  await eventually(() => page.getByLabel('Source, if several').inputValue()).toBe('');

  await page.find('REC-1');
  await page.heading('Title of REC-1').waitFor();
  await page.button('Take down').click();
  await page.getByLabel('Only its media').check();
  expect(await page.getByRole('dialog').innerText()).not.toContain('leaves the catalogue');
  await page.confirm('Cancel');
  await page.link('See its public page').click();
  await page.link('Harbour Museum').waitFor();
  await page.link('https://museum.example.org/').waitFor();
  expect(await page.content()).not.toContain('registrar@');
});

it('lists a discard and a correction, reopens both, and logs who did it', async () => {
  const page = await openAsAnna('view=group&source=school');
  await page.getByLabel('Choose junk').check();
  await page.button('Discard').click();
  await page.getByLabel('Reason').fill('Looks like a test');
  await page.confirm('Discard');
  await page.sees('Discarded 1 record.');
  await page.link('typo').click();
  const correct = async (edit) => {
    await page.button('Correct the XML').click();
    const editor = page.getByLabel('The record’s XML');
    await editor.fill(edit(await editor.inputValue()));
    await page.confirm('Correct the XML');
    await page.sees('This entry has been resolved.');
  };
  await correct(() => dc({ title: 'Hrabours' }));

  await page.link('Quarantine').click();
  await page.link('1 discarded entry').click();
  await page.sees('by anna: Looks like a test');
  await page.button('Reopen').click();
  await page.confirm('Reopen');
  await page.sees('Reopened 1 entry.');
  await page.link('Quarantine').click();
  await page.link('1 corrected entry').click();
  await page.link('typo').click();
  await page.button('Reopen').click();
  await page.confirm('Reopen');
  await correct((xml) => xml.replace('Hrabours', 'Harbours'));
  await page.link('See what became of the record').click();
  await page.heading('Harbours').waitFor();
  await page.sees("a curator's correction, made by anna");

  await page.link('Log').click();
  const line = page.getByRole('listitem').filter({ hasText: 'Discarded the entry of "junk"' });
  expect(await line.innerText()).toMatch(/Looks like a test\s+By anna · school/);
  await expectAccessible(page);
});

it('keeps held deletions on the card until they are accepted', async () => {
  await send('depot', from('depot', numbered(5)), '--full');
  await send('depot', from('depot', numbered(1)));
  const page = await openAsAnna('view=sources');
  await page.card('depot').getByText('15 deletions are held.').waitFor();
  await page.card('depot').getByText('Partial').first().waitFor();
  expect(await page.card('depot').textContent()).not.toContain('--accept-deletions');
  await page.link('Review the deletions').click();
  await page.link('Title of r7').click();
  await page.sees('its deletion is held');
  await page.goBack();
  await page.button('Accept the deletions').click();
  await page.confirm('Accept the deletions');
  await page.sees('Deleted 15 records.');
  await page.link('Back to the sources').click();
  await page.card('depot').getByText('Healthy').waitFor();
});

it('gives numbers and states that agree, each with its reason', async () => {
  await run('takedown', 'oai:m:2');
  const page = await openAsAnna('view=sources');
  const card = page.card('museum');
  await card.getByText('1 record waits in the quarantine.').waitFor();
  await card.getByText('Contact: registrar@museum.example.org').waitFor();
  await card.getByRole('link', { name: '1', exact: true }).click();
  await page.button('Set rights').click();
  await page.getByLabel('Rights statement').selectOption('Another, by its address');
  await page.getByLabel('Its address').fill('free');
  await page.confirm('Set rights');
  const suggested = (await page.getByRole('dialog').getByRole('alert').innerText())
    .split(' ')
    .at(-1);
  expect(suggested).toMatch(/^https:.*\/$/);
  await page.getByLabel('Its address').fill(suggested);
  await page.confirm('Set rights');
  await page.sees('1 record left the quarantine, but is not public.');
  await page.sees('a takedown is in force');

  await page.link('Sources').click();
  await card.getByText('Healthy').waitFor();
  await card.getByText('It has sent 3 in all. Of those, 1 is taken down').waitFor();
  await expectAccessible(page);
  await card.getByRole('link', { name: '2', exact: true }).click();
  await page.link('Remove Source: Harbour Museum').waitFor();
  await eventually(() => page.getByRole('link', { name: /^Title of/ }).count()).toBe(2);
});

it('shows a mistake in sheaf.yaml on the card', async () => {
  const page = await openAsAnna('view=sources');
  const harvest = async (name) => {
    await page.card(name).getByRole('button', { name: 'Harvest now' }).click();
    await page.confirm('Harvest now');
  };
  await page.card('museum').waitFor();
  write('sheaf.yaml', SETTINGS.replace('label', 'lable'));
  await harvest('museum');
  await page
    .card('museum')
    .getByText(/last good version.*lable/)
    .waitFor();
  await page.sees('The last good version of sheaf.yaml stays in force');
  write('sheaf.yaml', SETTINGS);
});

it('says so when the token has been revoked', async () => {
  const page = await openAsAnna('view=story&id=REC-1');
  await page.button('Embargo').waitFor();
  await run('token', 'revoke', 'anna');
  await page.link('Rulings').click();
  await page.sees('The server no longer accepts your token. It may have been revoked.');
  expect(await page.locator('main').innerText()).not.toContain('Bearer');
});
