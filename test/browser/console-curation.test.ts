import { beforeAll, expect, it } from 'vitest';
import { CC_BY } from '../formats/lido-records.js';
import {
  eventually,
  expectAccessible,
  imageOf,
  object,
  objects,
  openConsole,
  serveSources,
  signIn,
  TOKEN,
} from '../support/console.js';
import { refuse, startPartner } from '../support/partner.js';
import { findingAid, response, titled } from '../support/records.js';
import { runSheaf } from '../support/sheaf.js';

let sheaf;

async function published(sourceName, id) {
  const { data } = await sheaf.graphql(
    `{ recordBySource(sourceName: "${sourceName}", sourceIdentifier: "${id}") { deleted title media { url } } }`,
  );
  return data.recordBySource;
}

async function openSignedIn(query) {
  const page = await openConsole(`${sheaf.url}/?${query}`);
  await signIn(page);
  return page;
}

const confirm = (page, name) => page.getByRole('dialog').getByRole('button', { name }).click();

beforeAll(async () => {
  sheaf = await serveSources({
    museum: {
      'objects.xml': objects(
        object('lamp', 'Harbour lamp', CC_BY),
        object('chart', 'Sea chart', CC_BY),
        ...['bell', 'oar', 'net'].map((id) => object(id, `Old ${id}`, 'Ask the museum')),
        object('nameless', undefined, CC_BY),
      ),
    },
    library: { 'books.xml': response([titled('good'), titled('broken', '\n\nSalt <b>herring')]) },
    archive: {
      'staff.xml': findingAid('staff', 'Staff papers').replace(
        '<archdesc',
        '$& audience="internal"',
      ),
    },
  });
});

it('takes only the right token, and keeps it out of addresses and lasting storage', async () => {
  const page = await openConsole(`${sheaf.url}/?view=quarantine`);
  await signIn(page, 'a guess');
  await page.sees('That is not this server’s admin token');
  await expectAccessible(page);
  await signIn(page);
  await page.heading('Quarantine').waitFor();
  await page.reload();
  await page.heading('Quarantine').waitFor();
  await page.link('Overview').click();
  await page.sees('Records by source');

  expect(await page.context().storageState({ indexedDB: true })).toEqual({
    cookies: [],
    origins: [],
  });
  expect([page, ...page.asked].filter((each) => each.url().includes(TOKEN))).toEqual([]);
  const bearers = page.asked.filter((request) => request.headers().authorization);
  expect(bearers.length).toBeGreaterThan(0);
  expect(bearers.filter((request) => !request.postData().includes('admin {'))).toEqual([]);

  await page.link('Curate').click();
  await page.button('Sign out').click();
  await page.reload();
  await page.heading('Sign in to curate').waitFor();
});

it('discards a ticked entry, and releases the rest of its group with one statement', async () => {
  const page = await openSignedIn('view=quarantine');
  await page.link('3 records from museum').waitFor();
  await expectAccessible(page);
  await page.link('3 records from museum').click();
  await page.getByLabel('Choose Old net').check();
  await expectAccessible(page);
  await page.button('Discard').click();
  await confirm(page, 'Discard');
  await page.sees('Discarded 1 record.');
  await page.sees('2 records. Tick some');

  await page.button('Set rights').click();
  await page.getByLabel('Rights statement').selectOption('Another, by its address');
  await page.getByLabel('Its address').fill('free for all');
  await confirm(page, 'Set rights');
  await page.sees('is not a recognised rights statement');
  await expectAccessible(page);
  await page.getByLabel('Rights statement').selectOption('CC BY 4.0');
  await confirm(page, 'Set rights');
  await page.sees('Released 2 records.');
  await page.heading('No such entries are waiting').waitFor();

  for (const id of ['bell', 'oar'])
    expect((await published('museum', id)).media).toEqual([{ url: imageOf(id) }]);
  expect(await published('museum', 'net')).toBeNull();
  await page.link('Back to the quarantine').click();
  await page.link('1 record from museum').waitFor();
});

it("blames a staff-only finding aid on the partner's mark", async () => {
  const page = await openSignedIn('view=quarantine');
  await page.link('1 record from archive').click();
  await page.heading('Marked as internal: archive').waitFor();
  await page.sees('is marked audience="internal"');
});

it('tells of a failure that comes after its dialog was closed', async () => {
  const page = await openSignedIn('view=story&id=good');
  await page.button('Set rights').click();
  await page.getByLabel('Rights statement').selectOption('Another, by its address');
  await page.getByLabel('Its address').fill('free for all');
  const held = new Promise((resolve) => void page.route('**/graphql', resolve, { times: 1 }));
  await confirm(page, 'Set rights');
  await confirm(page, 'Close');
  await (await held).continue();
  await page.sees('“Set this record’s rights” failed.');
  await page.sees('is not a recognised rights statement');
  await expectAccessible(page);
});

it('shows a fault in the raw record, and takes a correction', async () => {
  const page = await openSignedIn('view=group&source=library');
  await page.link('broken').click();
  expect(await page.locator('.fault').innerText()).toContain('Salt <b>herring');
  expect(await page.locator('main b').count()).toBe(0);
  await expectAccessible(page);

  await page.button('Correct the XML').click();
  const editor = page.getByLabel('The record’s XML');
  const upToCaret = await editor.evaluate((each) => each.value.slice(0, each.selectionStart));
  expect(upToCaret.split('\n').at(-1)).toMatch(/^Salt <b>herring/);
  await confirm(page, 'Correct the XML');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await editor.fill((await editor.inputValue()).replace('<b>', ''));
  await confirm(page, 'Correct the XML');
  await page.sees('This entry has been resolved.');
  expect((await published('library', 'broken')).title).toBe('Salt herring');
});

it('takes a record down from its page, and lifts that from the log', async () => {
  const page = await openSignedIn('view=rulings');
  await page.link('Search').click();
  await page.link('Harbour lamp').click();
  await page.link('Curate this record').click();
  await page.button('Take down').click();
  await page.keyboard.type('The lender asked');
  await page.keyboard.press('Enter');
  await page.sees('Taken down. The record is not public.');
  await page.sees('In force');
  await eventually(() => page.button('Take down').count()).toBe(0);
  expect(await published('museum', 'lamp')).toEqual({ deleted: true, title: null, media: [] });
  await expectAccessible(page);
  await page.goBack();
  await page.heading('This record has been withdrawn').waitFor();

  await page.link('Curate').click();
  await page.link('Rulings').click();
  const ruling = page.getByRole('listitem').filter({ hasText: 'The lender asked' });
  await ruling.getByRole('button', { name: 'Lift' }).click();
  await confirm(page, 'Lift');
  await page.sees('Lifted. The record is public.');
  await expectAccessible(page);
  expect((await published('museum', 'lamp')).title).toBe('Harbour lamp');
});

it("finds a record by the partner's identifier, and puts it under embargo", async () => {
  const page = await openSignedIn('view=story&id=nameless');
  await page.sees('In quarantine');
  await page.getByLabel('Identifier').fill('chart');
  await page.button('Find').click();
  await page.heading('Sea chart').waitFor();
  await page.button('Embargo').click();
  await page.getByLabel('Until').fill('2999-01-01');
  await confirm(page, 'Embargo');
  await page.sees('Until 1 Jan 2999');
  expect((await published('museum', 'chart')).deleted).toBe(true);
});

it('starts a harvest, and follows it to its end', async () => {
  const partner = await startPartner();
  const { records } = partner;
  partner.records = [];
  const args = ['harvest', partner.url, '--source', 'partner', '--prefix', 'oai_dc'];
  expect((await runSheaf(args, { cwd: sheaf.cwd })).status).toBe(0);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  Object.assign(partner, { records, misbehave: ({ page }) => (page === 3 ? held : undefined) });

  const page = await openSignedIn('view=sources');
  const card = page.getByRole('region', { name: 'partner' });
  await card.getByRole('button', { name: 'Harvest now' }).click();
  await page.getByLabel('Read everything again').check();
  await confirm(page, 'Harvest now');
  await card.getByRole('progressbar', { name: /[24] of 5 records received/ }).waitFor();
  release();
  await card.getByText('Healthy').waitFor();
  await card.getByText('Run history').click();
  const cells = () => card.locator('tbody tr').first().locator('td').allInnerTexts();
  await eventually(async () => (await cells()).slice(4)).toEqual([
    '5',
    '5',
    '0',
    '0',
    '0',
    '0',
    '0',
  ]);
  await expectAccessible(page);
});

it('names a failing source at the top, and shows a schedule of full runs only', async () => {
  const partner = await startPartner();
  partner.misbehave = ({ response }) => refuse(response, 404);
  const { url } = await serveSources(
    {},
    `sources:\n  gone:\n    url: ${partner.url}\n    prefix: oai_dc\n    full-every: 1w\n`,
  );
  const page = await openConsole(`${url}/?view=sources`);
  await signIn(page);
  await page.sees('In full every 7 days');
  await page.sees('Failing: gone');
});
