import { beforeAll, describe, expect, it } from 'vitest';
import { at, CC_BY, link, record as lido, stating } from '../formats/lido-records.js';
import { callSheaf } from '../support/call-sheaf.js';
import {
  eventually,
  expectAccessible,
  imageOf,
  object,
  objects,
  openConsole,
} from '../support/console.js';
import { c, did } from '../support/ead.js';
import { dc, findingAid, numbered, record, response } from '../support/records.js';
import { startSheaf, tempFolder } from '../support/sheaf.js';

// What a visitor meets, by mouse. One server has all the records, and no sheaf.yaml.

const PHONE = { viewport: { width: 320, height: 640 } };
const SUBJECTS = ['Anchors', 'Buoys', 'Cables', 'Docks', 'Eels', 'Ferries', 'Gulls', 'Herring'];

const SLIDES = Array.from({ length: 290 }, (_, row) =>
  c(did('Lantern slide', `<unitid>LS/${row + 1}</unitid><unitdate>${1601 + row}</unitdate>`)),
);

const BOOKS = [
  // The earlier a subject stands, the more records have it.
  ...SUBJECTS.map((_, n) =>
    record(
      `tide-${n}`,
      dc({ title: `Tide table ${n}`, subject: SUBJECTS.slice(0, n + 1), date: `${1900 + n}` }),
    ),
  ),
  record(
    'light',
    dc({
      title: ['Lighthouse keeping', 'Fyrvaktning'],
      creator: 'Nightingale, Ada',
      subject: 'Beacons',
      coverage: 'Oulu',
      type: 'info:eu-repo/semantics/doctoralThesis',
      language: 'de',
    })
      .replace('<dc:title>', '<dc:title xml:lang="en">')
      .replace('<dc:title>', '<dc:title xml:lang="sv">'),
  ),
];

const LAMP = lido({
  ids: at('lidoRecID type="local"', 'lamp'),
  titles: at('titleSet/appellationValue', 'Lamp'),
  resources: at(
    'resourceSet',
    link(imageOf('lamp no 1')),
    at('resourceSource/legalBodyName/appellationValue', 'Ida Lens'),
    at(
      'rightsResource',
      stating(CC_BY),
      at('rightsHolder/legalBodyName/appellationValue', 'Lens Estate'),
      at('creditLine', 'Gift of the pilots'),
    ),
  ),
});

let sheaf;

beforeAll(async () => {
  const cwd = tempFolder({
    'in/books.xml': response(BOOKS),
    'in/slides.xml': findingAid(
      'fa',
      'Records<unitdate>1925-1965</unitdate>',
      c(did('Slides') + SLIDES.join('')),
    ),
    'in/objects.xml': objects(LAMP, ...numbered(6, (id) => object(id, `Jug ${id}`, CC_BY))),
  });
  expect(await callSheaf(['import', 'in', '--source', 'town'], { cwd })).toMatchObject({
    status: 0,
  });
  sheaf = await startSheaf(['--oai-pmh-list-size-other', '5'], { cwd });
});

const search = (query, options?) => openConsole(`${sheaf.url}/?view=search&${query}`, options);
const hits = (page) => page.locator('.hit h2:visible').allInnerTexts();
const total = (page) => eventually(() => page.locator('.total').innerText());
const rows = (page) => page.locator('.units li');
const box = (page, name) => page.getByRole('checkbox', { name });
const ticked = (page) =>
  eventually(async () =>
    (await page.locator('.check:visible:has(:checked)').allInnerTexts()).map((text) =>
      text.replace(/\s+/g, ' '),
    ),
  );

async function open(title, options?) {
  const page = await search(`q=${encodeURIComponent(`"${title}"`)}`, options);
  await page.link(title).click();
  return page;
}

/** Hands the requests for one operation to `handle`, until the function that it gives is called. */
async function intercept(page, operation, handle) {
  const matches = (request) => request.postData().includes(`query ${operation}(`);
  await page.route('**/graphql', (route, request) =>
    matches(request) ? handle(route) : route.fallback(),
  );
  return () => page.unroute('**/graphql');
}

describe('in a finding aid', () => {
  it('Back finds the same place, and a component leads to its siblings and up again', async () => {
    const page = await open('Slides');
    for (const count of [50, 75, 100]) {
      await page.button('Show more').click();
      await eventually(() => rows(page).count()).toBe(count);
    }
    const isBackAt = async (code) => {
      const marked = page.locator('.units li[aria-current]');
      expect(await marked.innerText()).toContain(code);
      const isInView = (row) => {
        const { top, bottom } = row.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight + 1 && row.contains(document.activeElement);
      };
      await eventually(() => marked.evaluate(isInView)).toBe(true);
    };
    await rows(page).nth(89).getByRole('link').click();
    await page.sees('90 of 290');
    await page.goBack();
    await isBackAt('LS/90');
    expect(await rows(page).count()).toBe(100);
    await page.reload();
    await isBackAt('LS/90');

    await page.goForward();
    await page.link('Previous').click();
    await page.sees('89 of 290');
    await page.link('Next').click();
    await page.sees('90 of 290');
    await page.link('Next').click();
    await page.sees('91 of 290');
    await expectAccessible(page);
    await page.link('Slides').click();
    await isBackAt('LS/91');
    await page.button('Show earlier').click();
    await eventually(() => rows(page).first().innerText()).toContain('LS/51');
    await expectAccessible(page);
  });

  it('rows of one title have their codes and dates, and a date stands apart in a title', async () => {
    const page = await open('Slides');
    expect(await rows(page).nth(1).innerText()).toMatch(/^Lantern slide\s+LS\/2 · 1602$/);
    expect(await page.locator('.crumbs').innerText()).toBe('Records 1925-1965');
  });

  it('a search within a unit names it and leads back to it', async () => {
    const page = await open('Slides');
    await page.link('Search within them').click();
    await total(page).toBe('290 records');
    await page.link('Remove Within: Slides').waitFor();
    await page.link('Back to Slides').click();
    await page.heading('Slides').waitFor();
  });
});

describe('a record', () => {
  it('keeps the chosen language in its address', async () => {
    const page = await open('Lighthouse keeping');
    await page.getByLabel('Read in').selectOption('Swedish');
    await page.heading('Fyrvaktning').waitFor();
    await page.reload();
    await page.heading('Fyrvaktning').waitFor();
    expect(new URL(page.url()).searchParams.get('lang')).toBe('sv');
  });

  it('shows an image whose address has a space, and credits all who are named', async () => {
    const page = await open('Lamp');
    expect(await page.locator('figure img').getAttribute('src')).toBe(imageOf('lamp%20no%201'));
    expect(await page.locator('figcaption').innerText()).toContain(
      'Ida Lens; Lens Estate; Gift of the pilots',
    );
  });

  it('links its creators, subjects, places and sets to searches', async () => {
    const page = await open('Lighthouse keeping');
    for (const [name, chip] of [
      ['Nightingale, Ada', 'Creator'],
      ['Beacons', 'Subject'],
      ['Oulu', 'Place'],
      ['Titled in Swedish', 'Set'],
    ]) {
      await page.link(name).click();
      await page.link(`Remove ${chip}: ${name}`).waitFor();
      await eventually(() => hits(page)).toEqual(['Lighthouse keeping']);
      await page.goBack();
    }
  });
});

describe('a search', () => {
  it('says what can be typed, offers a suggestion, and narrows by type and place', async () => {
    const page = await search('q=lihgthouse');
    await page.sees('creator:');
    await page.link('lighthouse').click();
    await eventually(() => page.locator('.hit').innerText()).toContain('Dissertation');
    await box(page, 'Dissertation').click();
    await page.locator('summary', { hasText: 'Place' }).click();
    await box(page, 'Oulu').click();
    await ticked(page).toEqual(['Dissertation 1', 'Oulu 1']);
  });

  it('lists and ticks every filter in force', async () => {
    const page = await search('q=tide');
    await page.getByRole('group', { name: 'Subject' }).getByRole('button').click();
    await box(page, 'Herring').click();
    await page.reload();
    await ticked(page).toEqual(['Herring 1']);
    for (const [query, boxes] of [
      ['subject=ANCHORS&subject=gulls', ['Anchors 8', 'Gulls 2']],
      ['language=ger&type=dissertation', ['Dissertation 1', 'German 1']],
      ['q=zeppelin&kind=STUDY&creator=Nobody', ['Study 0', 'Nobody 0']],
    ]) {
      await page.goto(`${sheaf.url}/?view=search&${query}`);
      await ticked(page).toEqual(boxes);
    }
    await box(page, 'Nobody').click();
    await ticked(page).toEqual(['Study 0']);
  });

  it('says when the facets fail, and tries again', async () => {
    const page = await search('q=tide', PHONE);
    await total(page).toBe('8 records');
    const mend = await intercept(page, 'Facets', (route) => route.fulfill({ status: 502 }));
    await page.reload();
    await page.sees('The filters could not be loaded');
    await total(page).toBe('8 records');
    await mend();
    await page.button('Try again').click();
    await box(page, 'Anchors').waitFor();
  });

  it('shows that it is loading and no old hits, and gives up when no answer comes', async () => {
    const page = await search('q=tide');
    await total(page).toBe('8 records');
    await page.clock.install();
    const mend = await intercept(page, 'Search', () => {});
    await box(page, 'Ferries').click();
    await total(page).toBe('Loading records…');
    await eventually(() => hits(page)).toEqual([]);
    await ticked(page).toEqual(['Ferries 3']);
    await eventually(() => page.locator('.filters[aria-busy="true"]').count()).toBe(0);
    await page.clock.fastForward(20_000);
    await page.sees('did not answer within 20 seconds');
    await mend();
    await page.button('Try again').click();
    await total(page).toBe('3 records');
  });

  it('explains a wrong value at its field, and goes on without it', async () => {
    const page = await search('q=tide', PHONE);
    const says = async (field, words) => {
      await eventually(() => page.locator(field).getByRole('alert').allInnerTexts()).toEqual([
        expect.stringContaining(words),
      ]);
      await total(page).toBe('8 records');
      expect(await page.locator('.chip').count()).toBe(0);
    };
    await page.locator('summary', { hasText: 'Filters' }).click();
    for (const [from, to, words] of [
      ['1950', '1900', 'The first year, 1950, is later than the last, 1900'],
      ['', '99999999999', '“99999999999” is not a year'],
    ]) {
      await page.getByLabel('From year').fill(from);
      await page.getByLabel('To year').fill(to);
      await page.button('Apply').click();
      await says('.years', words);
    }
    for (const [query, field, words] of [
      ['kind=study', '[aria-label="Kind"]', '“study” is not one of the choices'],
      ['yearFrom=abc', '.years', '“abc” is not a year'],
      ['media=no', '.filters', '“no” is not “yes”'],
    ]) {
      await page.goto(`${sheaf.url}/?view=search&q=tide&${query}`);
      await says(field, words);
    }
    await expectAccessible(page);
  });

  it('"Clear filters" clears an unapplied year, and keeps the words and the order', async () => {
    const page = await search('q=tide&subject=Gulls&sort=YEAR_DESC');
    await page.getByLabel('From year').fill('1903');
    await page.link('Clear filters').click();
    await total(page).toBe('8 records');
    expect((await hits(page))[0]).toBe('Tide table 7');
    expect(await page.getByLabel('From year').inputValue()).toBe('');
  });
});

it('lets the keyboard skip the filters, and keeps its place when a filter is removed', async () => {
  const page = await search('q=tide&subject=Gulls');
  const focused = () => eventually(() => page.evaluate('document.activeElement.id'));
  await page.button('Search').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await focused().toBe('results');
  await page.link('Remove Subject: Gulls').press('Enter');
  await total(page).toBe('8 records');
  await focused().toBe('results');
});

it('fits a phone with large text', async () => {
  const page = await openConsole(sheaf.url, PHONE);
  await page.evaluate('document.documentElement.style.fontSize = "200%"');
  const fits = async () => {
    const { x, width } = await page.button('Search').boundingBox();
    expect(x + width).toBeLessThanOrEqual(320);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  };
  await page.sees('Records by source');
  await fits();
  await page.getByRole('searchbox').fill('lamp');
  await page.button('Search').click();
  await total(page).toBe('1 record');
  await page.locator('summary', { hasText: 'Filters' }).click();
  await fits();
});

it('has a neutral name until one is set, while Identify keeps its default', async () => {
  const page = await openConsole(sheaf.url);
  await page.heading('Catalogue').waitFor();
  expect(await sheaf.oai('verb=Identify')).toContain('>Kuha2 oai-pmh repository<');
});

it("keeps the format in every link of OAI-PMH's pages", async () => {
  const page = await openConsole(`${sheaf.oaiUrl}?verb=ListRecords&metadataPrefix=lido`);
  const prefixes = async () => {
    const queries = await page.locator('a').evaluateAll((all) => all.map(({ search }) => search));
    return [
      ...new Set(queries.flatMap((query) => new URLSearchParams(query).getAll('metadataPrefix'))),
    ];
  };
  await page.link('Next page').first().click();
  await page.sees('6 to 7 of 7');
  expect(await prefixes()).toEqual(['lido']);
  await page.locator('dd a').first().click();
  await page.heading('OAI-PMH GetRecord').waitFor();
  await page.sees('lidoRecID');
  await page.link('Sets').click();
  await page.heading('OAI-PMH ListSets').waitFor();
  expect(await prefixes()).toEqual(['lido']);
});
