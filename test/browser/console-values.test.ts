import { expect, it } from 'vitest';
import { IN_COPYRIGHT } from '../formats/lido-records.js';
import { valuesCase } from '../support/catalogue.js';
import {
  eventually,
  expectAccessible,
  imageOf,
  openConsole,
  serveSources,
} from '../support/console.js';
import { dc } from '../support/records.js';

const PAGE = 'https://library.example.org/items/7';
const PREVIEW = imageOf('7/thumbnail');

it('a hit and its page show the clean values', async () => {
  const tides = dc({
    title: 'Tides',
    identifier: PAGE,
    description: PREVIEW,
    date: '1987-05-01',
    rights: IN_COPYRIGHT,
  });
  const sheaf = await serveSources(
    { library: { 'tides.xml': tides }, museum: { 'boats.xml': valuesCase('lido-attributed') } },
    'sources:\n  library:\n    path: library\n    show-thumbnails: true\n',
  );
  const page = await openConsole(`${sheaf.url}/?view=search`);
  const hit = (title) => page.locator('.hit', { hasText: title });
  await eventually(() => hit('Boats').innerText()).toMatch(/\(workshop of\)[^]*Example Museum/);
  expect(await hit('Tides').innerText()).toContain('1987');
  expect(await hit('Tides').locator('img').getAttribute('src')).toBe(PREVIEW);
  expect(await page.link('View at the source').getAttribute('href')).toBe(PAGE);
  await expectAccessible(page);

  await page.link('Tides').click();
  expect(await page.getByRole('img', { name: 'Tides' }).getAttribute('src')).toBe(PREVIEW);
  expect(await page.link('View at the source').getAttribute('href')).toBe(PAGE);
  await expectAccessible(page);

  await page.goBack();
  await page.link('Boats at dawn').click();
  await page.sees('Held by');
  expect(await page.locator('dd', { hasText: 'Example Altar' }).allInnerTexts()).toEqual([
    'Master of the Example Altar (workshop of) (painter)',
    'Master of the Example Altar (workshop of)',
  ]);
});
