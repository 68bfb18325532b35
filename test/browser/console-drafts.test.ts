import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { expectAccessible, openConsole, serveSources, signIn } from '../support/console.js';
import { dc, record, response, titled } from '../support/records.js';

it('takes a draft from its search through its reports to its publication', async () => {
  const lamp = record('lamp', dc({ title: 'Harbour lamp', type: 'Blorp', subject: 'Lamps' }));
  const sheaf = await serveSources(
    {
      library: { 'in.xml': response([titled('book', 'Harbour book')]) },
      museum: { 'in.xml': response([lamp, titled('bell', 'Bell')]) },
    },
    'sources:\n  museum:\n    draft: true\n',
  );
  const page = await openConsole(`${sheaf.url}/?view=search&draft=museum`);
  await signIn(page);
  await page.sees('The public sees none of it');
  await page.getByRole('searchbox').fill('harbour');
  await page.keyboard.press('Enter');
  await page.sees('1 record');
  await page.link('Harbour lamp').click();
  await page.heading('Harbour lamp').waitFor();
  await page.link('oai_dc').click();
  await page.sees('dc:title');

  await page.link('Back to the sources').click();
  const card = page.getByRole('region', { name: 'museum' });
  await card.getByRole('link', { name: 'Report on its records' }).click();
  await page.sees('map: types, values: { "Blorp": TYPE }');
  await expectAccessible(page);
  const saving = page.waitForEvent('download');
  await page.button('Save as a page for the partner').click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain('<h1>Report on museum</h1>');
  await page.getByLabel('Report', { exact: true }).selectOption('dpla');
  await page.sees('DPLA would accept 0 of 2 records');
  await page.sees('It names no institution that holds it');

  await page.link('Sources').click();
  await card.getByRole('button', { name: 'Publish' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();
  await page.sees('Published museum, with 2 records');
  const { data } = await sheaf.graphql('{ records { totalCount } }');
  expect(data.records.totalCount).toBe(3);
});
