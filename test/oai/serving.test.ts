import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, it } from 'vitest';
import { ask } from '../support/harvester.js';
import { DOCSTORE, importRecords, serveStudies } from '../support/served-stores.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { tempFolder } from '../support/sheaf.js';

const LIST = 'verb=ListRecords&metadataPrefix=oai_dc';
const store = join(tempFolder(), 'sheaf.db');
let server;

const send = (partner, records) =>
  importRecords(store, partner, `https://${partner}.example.org/oai`, records);
const headersOf = async (set) => (await ask(server, `${LIST}&set=${set}`)).headers;

beforeAll(async () => {
  await send('first', [{ identifier: 'oai:first:1', title: 'Harbour ledgers' }]);
  server = await hostSheaf(['--store', store]);
});

it('mints its own identifier and datestamp, and keeps the partner’s in the provenance', async () => {
  const { headers, body } = await ask(server, `${LIST}&set=source:first`);
  expect(headers[0].identifier).toMatch(/^[\da-f]{64}$/);
  expect(Date.now() - Date.parse(headers[0].datestamp)).toBeLessThan(600_000);
  const origin = body.one('record/about/provenance/originDescription');
  expect(origin.attributes).toEqual({ harvestDate: '2025-01-02T00:00:00Z', altered: 'true' });
  expect(origin.children.map(({ name, text }) => `${name} ${text}`)).toEqual([
    'baseURL https://first.example.org/oai',
    'identifier oai:first:1',
    'datestamp 2025-01-01',
    'metadataNamespace http://www.openarchives.org/OAI/2.0/oai_dc/',
  ]);
});

it('moves a datestamp when the output changes, and only then', async () => {
  const same = { identifier: 'a', title: 'Tide tables' };
  await send('stamps', [same, { identifier: 'b', title: 'Old', language: 'nl' }]);
  const before = await headersOf('source:stamps');
  await sleep(1100);
  await send('stamps', [same, { identifier: 'b', title: 'New', language: 'nl' }]);
  const after = await headersOf('source:stamps');
  const inLanguage = (headers, code) =>
    headers.find(({ sets }) => sets.includes(`language:${code}`));
  expect(inLanguage(after, 'en')).toEqual(inLanguage(before, 'en'));
  expect(inLanguage(after, 'nl').datestamp > inLanguage(before, 'nl').datestamp).toBe(true);
});

it('leaves a deleted header in the former sets of a withdrawn record', async () => {
  await send('gone', [{ identifier: 'a', title: 'Kirkebøker', language: 'da' }]);
  const [live] = await headersOf('language:da');
  await send('gone', [{ identifier: 'a' }]);
  const deleted = [{ ...live, status: 'deleted', datestamp: expect.any(String) }];
  expect(await headersOf('language:da')).toEqual(deleted);
  expect(await headersOf('source:gone')).toEqual(deleted);
});

it('puts every spelling of a language in one set', async () => {
  const spellings = ['de', 'ger', 'deu', 'de-AT'];
  await send(
    'spelling',
    spellings.map((language) => ({ identifier: language, title: 'Karte', language })),
  );
  expect(await headersOf('language:de')).toHaveLength(4);
});

it('derives legal, distinct setSpecs from source names', async () => {
  const names = ['Musée d’Art', 'Musee d’Art', 'a:b & c'];
  for (const [at, name] of names.entries()) {
    await importRecords(store, name, `https://n${at}.example.org/oai`, [
      { identifier: 'a', title: name.replace('&', 'and') },
    ]);
  }
  const sets = (await ask(server, 'verb=ListSets')).body.all('set').map((set) => set.texts('*'));
  for (const name of names) {
    const [spec] = sets.find(([, setName]) => setName === name);
    expect(spec).toMatch(/^source:[\w\-.!~*'()]+$/);
    expect((await headersOf(spec)).map((header) => header.sets.at(-1))).toEqual([spec]);
  }
});

it('gives an empty repository a valid earliest datestamp, sets and formats, and no records', async () => {
  const empty = await serveStudies(DOCSTORE, [], []);
  const { body } = await ask(empty, 'verb=Identify');
  expect(body.one('earliestDatestamp').text).toBe('1970-01-01T00:00:00Z');
  expect((await ask(empty, LIST)).error).toBe('noRecordsMatch');
  // So neither `noSetHierarchy` nor `noMetadataFormats` is ever the answer.
  const sets = await ask(empty, 'verb=ListSets');
  expect(sets.body.texts('set/setSpec')).toEqual(['language', 'openaire_data']);
  const formats = await ask(empty, 'verb=ListMetadataFormats');
  expect(formats.body.texts('metadataFormat/metadataPrefix')).toContain('oai_dc');
});
