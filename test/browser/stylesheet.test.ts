import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { readStudies } from '../support/docstore.js';
import { DOCSTORE, idOf, listSizes, serveStudies, SET_FILES } from '../support/served-stores.js';

const TITLE = '<img src="x" onerror="document.title = 1"> & <b>bold</b>';
const AWKWARD_ID = 'a&b+c%41#d';
let server;

/** With `asXml`, the browser gets what a harvester does, as from a cache between the two. */
async function open(query, args, { asXml = false } = {}) {
  const browser = await launchChromium(args);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  if (asXml) {
    await page.route(/verb=/, async (route, request) =>
      route.fulfill({ contentType: 'text/xml', body: await (await fetch(request.url())).text() }),
    );
  }
  await page.goto(`${server.oaiUrl}?${query}`);
  return page;
}

const WITH_XSLT = ['--enable-blink-features=XSLT'];
const WITHOUT_XSLT = ['--disable-blink-features=XSLT'];

beforeAll(async () => {
  const studies = readStudies();
  studies[8]._aggregator_identifier = AWKWARD_ID;
  studies[8].study_titles = [{ study_title: TITLE, language: 'it' }];
  const args = [...SET_FILES, ...listSizes(5), '--oai-pmh-repo-name', 'Example catalogue'];
  server = await serveStudies(DOCSTORE, args, studies);
});

it.each([
  ['with no XSLT', WITHOUT_XSLT, false],
  ['by XSLT, where the browser is sent XML', WITH_XSLT, true],
])('lets a person browse identity, sets, formats, records and pages %s', async (_, args, asXml) => {
  const page = await open('verb=Identify', args, { asXml });
  const follow = async (name) => {
    const before = page.url();
    await page.getByRole('link', { name, exact: true }).first().click();
    await page.waitForURL((url) => url.href !== before);
    return page.locator('main').innerText();
  };
  expect(await page.locator('h2').innerText()).toBe('Example catalogue');
  expect(await follow('Sets')).toContain('Studies relayed by the hub & its partners');
  expect(await follow('topic:planned')).toContain('noRecordsMatch');
  expect(await follow('Formats')).toContain('ddi:codebook:2_5');
  expect(await follow('oai_ddi25')).toContain('1 to 5 of 12');
  expect(await follow('Next page')).toContain('6 to 10 of 12');
  expect(await follow('Next page')).toContain('11 to 12 of 12');
  expect(await page.getByRole('link', { name: 'Next page' }).count()).toBe(0);
  expect(await follow('Identifiers')).toContain('Deleted');
  expect(await follow(idOf(4))).toContain('oai:delta.example.org:5');

  await follow('Sets');
  await follow('language:it');
  await follow(AWKWARD_ID);
  expect(await page.locator('h2').innerText()).toBe(TITLE);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await follow('Its formats')).toContain('oai_datacite');
  expect(await follow('oai_datacite')).toContain('10.5072/gamma-9');
});

it('stays readable as XML in a browser that has no XSLT', async () => {
  const page = await open('verb=ListRecords&metadataPrefix=oai_dc&set=language:it', WITHOUT_XSLT, {
    asXml: true,
  });
  const lines = await page.evaluate(() =>
    ['header > identifier', 'header > datestamp', 'metadata title'].map((selector) => {
      const element = document.querySelector(selector);
      const label = JSON.parse(getComputedStyle(element, '::before').content);
      return { text: label + element.textContent, top: element.getBoundingClientRect().top };
    }),
  );
  expect(lines.map((line) => line.text)).toEqual([
    `identifier: ${AWKWARD_ID}`,
    'datestamp: 2024-03-15T10:30:00Z',
    `title: ${TITLE}`,
  ]);
  expect(new Set(lines.map((line) => line.top)).size).toBe(3);
});
