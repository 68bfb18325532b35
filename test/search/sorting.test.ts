import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RecordSort } from '../../schema/search.js';
import { OWN_STORES } from '../support/own-stores.js';
import { deleted, response } from '../support/records.js';
import { described, searchable } from './support.js';

const fields = fc.record({
  title: fc.constantFrom('Rye', 'rye', 'Rye: bread', 'Ölrye', '???', '选举'),
  date: fc.constantFrom('1999', '2001', '300 BC', 'undated'),
  subject: fc.constantFrom('Rye', 'Oats'),
  description: fc.constant('rye'),
});
const some = (count, prefix) =>
  Object.fromEntries(fc.sample(fields, count).map((each, at) => [prefix + at, each]));

describe.each(OWN_STORES)('$name', (kind) => {
  test('each order is as people expect, with the unknown last', async () => {
    const store = await searchable(kind, { a: { title: 'Box 10', date: '300 BC' } });
    await store.load(described({ b: { title: '“box 2”', date: '1999' } }));
    await store.load(described({ c: { title: 'Äpfel' } }));
    await store.load(described({ d: { title: '?', date: '0800' } }));
    for (const [sort, expected] of Object.entries({
      TITLE: 'cbad',
      TITLE_DESC: 'abcd',
      YEAR: 'adbc',
      YEAR_DESC: 'bdac',
      DATESTAMP: 'abcd',
      DATESTAMP_DESC: 'dcba',
      RELEVANCE: 'abcd',
    })) {
      expect.soft(await store.listed({}, sort), sort).toEqual([...expected]);
    }
  });

  test.each(Object.keys(RecordSort))(
    'paging by %s gives each unchanged record once, while others come and go',
    async (sort) => {
      const store = await searchable(kind, some(30, 'old'));
      const filter = { text: 'rye' };
      const expected = await store.listed(filter, sort);
      const seen = [];
      let after;
      for (let round = 0; round < 30; round++) {
        const { nodes, pageInfo } = await store.page({ filter, sort, first: 7, after });
        seen.push(...nodes.map((node) => node.sourceIdentifier));
        if (!pageInfo.hasNextPage) break;
        after = pageInfo.endCursor;
        await store.load(described(some(2, `new${round}-`)));
        await store.load(response([deleted(seen.at(-1))]));
      }
      expect(expected).toHaveLength(30);
      expect(seen.filter((id) => id.startsWith('old'))).toEqual(expected);
    },
  );

  test('a cursor of another order is refused', async () => {
    const store = await searchable(kind, some(3, 'r'));
    for (const [from, to] of [
      ['TITLE', 'TITLE_DESC'],
      [null, 'YEAR'],
      ['YEAR', null],
    ]) {
      const after = (await store.page({ sort: from, first: 1 })).pageInfo.endCursor;
      expect(await store.refusal({ sort: to, after })).toMatch(/^BAD_CURSOR/);
    }
  });
});
