import { beforeAll, describe, expect, it } from 'vitest';
import { at, CC_BY, IN_COPYRIGHT } from '../formats/lido-records.js';
import { startProxy } from '../support/browser.js';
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
import { component, dc, findingAid, numbered, record, response } from '../support/records.js';
import { DOCSTORE } from '../support/served-stores.js';
import { startSheaf } from '../support/sheaf.js';

const HOSTILE = '<img src=x onerror="document.title=1"></script><b>R&D</b>';
/** A title loses the tags that HTML has, so this one has another. */
const HOSTILE_TITLE = '<x onerror="document.title=1">R&D</x>';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const nested = (depth, level = 1) =>
  level > depth ? '' : component(`Level ${level}`, nested(depth, level + 1));

const BOOKS = [
  ...numbered(25, (id) => record(id, dc({ title: `Tide table ${id}`, date: '1950' }))),
  record(
    'grain',
    dc({
      title: 'Drying grain',
      description: 'Barns by the harbour.',
      subject: 'Farming',
      date: '1931',
    }),
    { via: [['https://first.example.org/oai', 'original-7']] },
  ),
  record(
    'two',
    dc({ title: ['Ice winters', 'Isvintrar'] })
      .replace('<dc:title>', '<dc:title xml:lang="en">')
      .replace('<dc:title>', '<dc:title xml:lang="swe">'),
  ),
  record(
    'hostile',
    dc({
      ...Object.fromEntries(
        ['creator', 'subject', 'description', 'rights'].map((name) => [name, escaped(HOSTILE)]),
      ),
      title: escaped(HOSTILE_TITLE),
      identifier: ['javascript:alert(1)', 'https://library.example.org/hostile'],
      relation: [
        'data:text/html,x',
        'JaVaScRiPt://library.example.org/%0Aalert(1)',
        '//example.org',
      ],
    }),
    { via: [['javascript:alert(2)', 'x']] },
  ),
];

let sheaf;
const hits = (page) => page.locator('.hit h2').allInnerTexts();

async function recordAt(sourceName, id) {
  const { data } = await sheaf.graphql(
    `{ recordBySource(sourceName: "${sourceName}", sourceIdentifier: "${id}") { identifier } }`,
  );
  return `${sheaf.url}/?view=record&id=${data.recordBySource.identifier}`;
}

beforeAll(async () => {
  sheaf = await serveSources({
    library: {
      'books.xml': response(BOOKS),
      'papers.xml': findingAid(
        'fa',
        'Pilot papers',
        nested(9),
        ...numbered(30, (id) => component(`Log ${id}`)),
      ),
    },
    museum: {
      'objects.xml': objects(
        object('open', 'Harbour lamp', CC_BY),
        object('closed', 'Harbour poster', IN_COPYRIGHT).replace(
          '</titleWrap>',
          '$&' +
            at('repositoryWrap/repositorySet/workID', 'INV-7') +
            at('objectMeasurementsWrap/objectMeasurementsSet/displayObjectMeasurements', '40 cm'),
        ),
      ),
    },
  });
});

describe('the overview', () => {
  it('charts the records, and each bar and period leads to them', async () => {
    const page = await openConsole(sheaf.url);
    await page.getByRole('img', { name: /fullest period is 1950, with 25 records/ }).waitFor();
    await page.getByText('As a table').click();
    await expectAccessible(page);
    await page.link('Before 1950').click();
    await eventually(() => hits(page)).toEqual(['Drying grain']);
    await page.goBack();
    await page.link('CC BY 4.0').click();
    await eventually(() => hits(page)).toEqual(['Harbour lamp']);
  });

  it('says so when the server cannot be reached, and tries again', async () => {
    const page = await openConsole(sheaf.url);
    await page.sees('Records by source');
    await page.route('**/graphql', (route) => route.abort());
    await page.link('Browse all records').click();
    await page.sees('The server cannot be reached');
    await page.unroute('**/graphql');
    await page.button('Try again').click();
    await page.sees('70 records');
  });
});

describe('a search', () => {
  it('works by keyboard, narrows by facets, and has an address that can be shared', async () => {
    const page = await openConsole(sheaf.url);
    await page.getByRole('searchbox').fill('harbour');
    await page.keyboard.press('Enter');
    await page.sees('3 records');
    expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
    expect((await page.locator('mark').allInnerTexts()).sort()).toEqual([
      'Harbour',
      'Harbour',
      'harbour',
    ]);

    await page.getByRole('checkbox', { name: 'museum 2' }).press('Space');
    await page.sees('2 records');
    await page.getByRole('checkbox', { name: 'library 1' }).waitFor();
    expect(await page.evaluate('document.activeElement.checked')).toBe(true);
    await page.getByLabel('Order').selectOption('Title, Z to A');
    await expectAccessible(page);

    const shared = await openConsole(page.url());
    await eventually(() => hits(shared)).toEqual(['Harbour poster', 'Harbour lamp']);
    expect(await shared.getByRole('searchbox').inputValue()).toBe('harbour');
    await shared.link('Remove Source: museum').click();
    await shared.sees('3 records');
  });

  it('goes through its pages and back', async () => {
    const page = await openConsole(`${sheaf.url}/?view=search&q=tide`);
    await page.sees('25 records');
    const first = await hits(page);
    await page.link('Next page').click();
    await eventually(() => hits(page)).toHaveLength(5);
    expect(new Set([...first, ...(await hits(page))]).size).toBe(25);
    await page.link('Previous page').click();
    await eventually(() => hits(page)).toEqual(first);
  });
});

describe('a record', () => {
  it('shows an open image without a referrer, its rights and its XML', async () => {
    const page = await openConsole(await recordAt('museum', 'open'));
    const image = page.getByRole('img', { name: 'Harbour lamp' });
    await eventually(() => image.evaluate((each) => each.naturalWidth)).toBe(80);
    const asked = page.asked.find((request) => request.url() === imageOf('open'));
    expect((await asked.allHeaders()).referer ?? '').toBe('');
    expect(await page.link('CC BY 4.0').first().getAttribute('href')).toBe(CC_BY);
    const manifest = await fetch(await page.link('IIIF manifest').getAttribute('href'));
    expect((await manifest.json()).type).toBe('Manifest');
    await page.link('oai_dc').click();
    expect(await page.locator('pre').innerText()).toMatch(
      /\n {2}<dc:title[^>]*>Harbour lamp<\/dc:title>\n/,
    );
    expect(await page.title()).toBe('Harbour lamp – Harbour catalogue');
    await expectAccessible(page);
  });

  it('says that an image in copyright is withheld', async () => {
    const page = await openConsole(await recordAt('museum', 'closed'));
    await page.sees('1 file is not shown.');
    expect(await page.locator('main img').count()).toBe(0);
  });

  it("gives an object's measurements and inventory number once", async () => {
    const page = await openConsole(await recordAt('museum', 'closed'));
    const labels = (text) => page.locator('.facts > div', { hasText: text }).locator('dt');
    await eventually(() => labels('40 cm').allInnerTexts()).toEqual(['Measurements']);
    expect(await labels('INV-7').allInnerTexts()).toEqual(['Inventory number']);
  });

  it('shows its provenance from where it began', async () => {
    const page = await openConsole(await recordAt('library', 'grain'));
    await eventually(() => page.locator('.chain strong').allInnerTexts()).toEqual([
      'https://first.example.org/oai',
      'https://partner.example.org/oai',
      'This catalogue',
    ]);
  });

  it("opens in the reader's language, and can be read in its others", async () => {
    const page = await openConsole(await recordAt('library', 'two'), { locale: 'sv-FI' });
    expect(await page.locator('h1[lang="sv"]').innerText()).toBe('Isvintrar');
    await page.getByLabel('Read in').selectOption('English');
    await page.heading('Ice winters').waitFor();
  });

  it('has its place in a finding aid, above and below', async () => {
    const page = await openConsole(`${sheaf.url}/?view=search&q=%22Level+9%22`);
    const crumbs = () => page.locator('.crumbs li').allInnerTexts();
    const levels = (...numbers) => numbers.map((number) => `Level ${number}`);
    await page.link('Level 9').click();
    await eventually(crumbs).toEqual(['Pilot papers', '…', ...levels(3, 4, 5, 6, 7, 8)]);
    await page.link('Level 3').click();
    await eventually(crumbs).toEqual(['Pilot papers', ...levels(1, 2)]);
    await expectAccessible(page);
    await page.link('Pilot papers').click();
    await page.button('Show more').click();
    await eventually(() => page.locator('.units li').count()).toBe(31);
    await page.link('Search within them').click();
    await page.sees('39 records');
  });

  it('shows markup as text, and links only to the web', async () => {
    const page = await openConsole(`${sheaf.url}/?view=search&q=onerror`);
    await eventually(() => hits(page)).toEqual([HOSTILE_TITLE]);
    expect(await page.locator('main :is(img, b, script, x)').count()).toBe(0);
    await page.link(HOSTILE_TITLE).click();
    await page.link('oai_dc').click();
    await page.locator('pre').waitFor();
    await page.sees('data:text/html,x');
    expect(await page.locator('h1').innerText()).toBe(HOSTILE_TITLE);
    await page.sees(HOSTILE);
    expect(await page.locator('main :is(img, b, script, x)').count()).toBe(0);
    const links = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
    expect(links.filter((href) => !href.startsWith(sheaf.url) && !href.includes('verb='))).toEqual([
      'https://library.example.org/hostile',
    ]);
  });
});

it.each([
  ['view=search&q=zeppelin', 'No records match'],
  ['view=search&after=broken', 'Start a new search'],
  ['view=record&id=nothing', 'There is no such record'],
  ['view=constructor', 'There is no such page'],
])('says what to do at ?%s', async (query, words) => {
  const page = await openConsole(`${sheaf.url}/?${query}`);
  await page.sees(words);
  await expectAccessible(page);
});

it.each(['/', ''])('stays under the prefix of a proxy, opened at "/catalogue%s"', async (end) => {
  const root = await startProxy(sheaf.url);
  const page = await openConsole(root + end);
  await page.link('CC BY 4.0').click();
  await page.link('Harbour lamp').click();
  await page.reload();
  expect(await page.link('IIIF manifest').getAttribute('href')).toContain(`${root}/iiif/`);
  expect(await page.link('GraphiQL').getAttribute('href')).toBe(`${root}/graphql`);
  await page.link('Overview').click();
  await page.sees('Records by source');
  expect(page.url()).toBe(root + end);
});

it("opens at a record's own page, also under a prefix, and goes on from there", async () => {
  const root = await startProxy(sheaf.url);
  const query = '{ records(filter: { text: "\\"Harbour lamp\\"" }) { nodes { identifier } } }';
  const [{ identifier }] = (await sheaf.graphql(query)).data.records.nodes;
  const page = await openConsole(`${root}/records/${identifier}`);
  expect(await page.link('IIIF manifest').getAttribute('href')).toContain(`${root}/iiif/`);
  await page.link('Overview').click();
  await page.sees('Records by source');
  expect(page.url()).toBe(`${root}/`);
  await page.goBack();
  await page.heading('Harbour lamp').waitFor();
});

it('is one page with a policy, and leaves every other path a JSON 404', async () => {
  const page = await fetch(`${sheaf.url}/?view=search`);
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'sha256-[^ ]+';/,
  );
  const other = await fetch(`${sheaf.url}/search`, { headers: { accept: 'text/html' } });
  expect([other.status, (await other.json()).code]).toEqual([404, 404]);
});

it('offers what a DocStore can do, and says what it cannot', async () => {
  const { args } = await DOCSTORE.fill();
  const server = await startSheaf(args, { env: { SHEAF_ADMIN_TOKEN: TOKEN } });
  const count = async (filter) =>
    (await server.graphql(`{ records(filter: ${filter}) { totalCount } }`)).data.records.totalCount;
  const page = await openConsole(server.url);
  await page.sees('cannot count by year');
  await expectAccessible(page);
  await page.link('Browse all records').click();
  await page.sees(`${await count('{}')} records`);
  expect(await page.getByRole('searchbox').count()).toBe(0);
  await page.getByLabel('Set', { exact: true }).selectOption('language:en');
  await eventually(() => hits(page)).toHaveLength(await count('{ set: "language:en" }'));
  await expectAccessible(page);
  await page.locator('.hit h2 a').first().click();
  await page.link('oai_ddi25').click();
  expect(await page.locator('pre').innerText()).toContain('<codeBook');
  await expectAccessible(page);
  await page.link('Curate').click();
  await signIn(page);
  await page.heading('This store cannot be curated').waitFor();
});
