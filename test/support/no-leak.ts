import fc from 'fast-check';
import { expect } from 'vitest';
import { serve } from '../graphql/support.js';
import { newStore } from './own-stores.js';
import { CC_BY, listRecords } from './repositories.js';

const anyCase = fc.record({
  rights: fc.constantFrom(CC_BY, 'http://rightsstatements.org/vocab/InC/1.0/', 'Ask the library'),
  start: fc.constantFrom(
    'http://files.example.org/',
    'https://example.org:8443/a/b%20c/',
    'https://example.org/get?id=1&amp;name=',
  ),
  end: fc.constantFrom('.jpg', '.PDF', '.tif', '.mp3', ' (2).pdf', '-ä.png'),
});

/**
 * The property that a file's address is public exactly when its rights are open. `recordWith` makes
 * a record from an address, already escaped, and the text of its rights. One import has all cases.
 * Gives the records.
 */
export async function expectNoLeak(recordWith, { settings = {}, recordsEach = 1 } = {}) {
  const cases = fc.sample(anyCase, 24).map((each, n) => ({ ...each, name: `scan${n}x` }));
  const store = await newStore();
  await store.load(
    listRecords(
      cases.map(({ start, name, end, rights }) => recordWith(start + name + end, rights)),
    ),
    { settings },
  );
  const records = await store.records();
  expect(records).toHaveLength(cases.length * recordsEach);

  const documents = await Promise.all(
    records.flatMap(({ id, formats }) => formats.map((prefix) => store.xml(id, prefix))),
  );
  const server = await serve(store.reader);
  const paths = [...records.map(({ id }) => `records/${id}`), 'sitemap-1.xml'];
  const pages = await Promise.all(
    paths.map(async (path) => (await fetch(`${server.origin}/${path}`)).text()),
  );
  const output = JSON.stringify([records, documents, pages]);
  const shown = cases.filter(({ name }) => output.includes(name));
  expect(shown).toEqual(cases.filter(({ rights }) => rights === CC_BY));

  const withheld = cases.filter((each) => !shown.includes(each)).map(({ name }) => name);
  const query = `{ records(filter: { text: "${withheld.join(' OR ')}" }) { nodes { title } } }`;
  expect((await server.data(query)).records.nodes).toEqual([]);
  return records;
}
