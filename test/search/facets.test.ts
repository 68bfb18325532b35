import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OWN_STORES } from '../support/own-stores.js';
import { component, deleted, findingAid, response } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';
import { described, searchable } from './support.js';

const BY = 'http://creativecommons.org/licenses/by/4.0/';
const OTHER = { url: 'https://other.example.org/oai' };

async function collection(kind, options?) {
  const store = await searchable(
    kind,
    {
      a: {
        title: 'Rye a',
        language: 'ger',
        date: '1999',
        subject: ['Farms', 'FARMS', 'Rye'],
        rights: BY,
      },
      b: { title: 'Rye b', language: ['de-AT', 'fin'], date: '2001-05-01', subject: 'farms' },
      c: { title: 'Oats c', date: '0000', creator: 'Seed  Board', publisher: 'The Mill' },
      gone: { title: 'Rye gone', language: 'sv', date: '1999', subject: 'Gone' },
    },
    options,
  );
  const d = { title: 'Rye d', language: 'deu', date: '1999', description: 'Yields.' };
  await store.load(described({ d }, OTHER), {
    source: 'other',
    settings: { defaultLanguage: 'en' },
  });
  await store.load(response([deleted('gone')]));
  return store;
}

describe.each(OWN_STORES)('$name', (kind) => {
  test('each facet counts live records, with spellings joined and the unknown apart', async () => {
    const store = await collection(kind);
    for (const [by, expected] of Object.entries({
      SOURCE: [
        ['partner', 3],
        ['other', 1],
      ],
      LANGUAGE: [
        ['de', 3],
        ['fi', 1],
        [null, 1],
      ],
      DESCRIPTION_LANGUAGE: [
        [null, 3],
        ['en', 1],
      ],
      KIND: [['RESOURCE', 4]],
      SUBJECT: [
        ['Farms', 2],
        [null, 2],
        ['Rye', 1],
      ],
      CREATOR: [
        [null, 3],
        ['Seed Board', 1],
      ],
      PUBLISHER: [
        [null, 3],
        ['The Mill', 1],
      ],
      YEAR: [
        ['1999', 2],
        ['2001', 1],
        [null, 1],
      ],
      RIGHTS: [
        [null, 3],
        [BY, 1],
      ],
      ACCESS: [
        ['METADATA_ONLY', 3],
        ['OPEN', 1],
      ],
      SET: [
        ['source', 4],
        ['source:partner', 3],
        ['language', 1],
        ['language:en', 1],
        ['source:other', 1],
      ],
    })) {
      expect.soft(await store.facet(by, { deleted: 'INCLUDE' }), by).toEqual(expected);
    }
    expect(await store.facet('SOURCE', { deleted: 'ONLY' })).toEqual([]);
    expect(await store.facet('SUBJECT', { text: 'rye', year: 2001 })).toEqual([['farms', 1]]);
  });

  test('filters select alone, and together with a text', async () => {
    const store = await collection(kind);
    const records = await store.records();
    const { id, datestamp } = records.find((each) => each.sourceIdentifier === 'd');
    const time = new Date(datestamp * 1000).toISOString();
    for (const [filter, expected] of [
      [{ language: 'German' }, 'abd'],
      [{ language: ['fi', null] }, 'bc'],
      [{ language: [] }, 'abcd'],
      [{ descriptionLanguage: 'eng' }, 'd'],
      [{ subject: ' fARMS ' }, 'ab'],
      [{ subject: 'Gone', deleted: 'INCLUDE' }, ''],
      [{ creator: 'seed board', publisher: 'the mill' }, 'c'],
      [{ year: [null], deleted: 'INCLUDE' }, 'c'],
      [{ yearFrom: 2000 }, 'b'],
      [{ yearTo: 1999, source: 'partner' }, 'a'],
      [{ rights: 'https://creativecommons.org/licenses/by/4.0' }, 'a'],
      [{ access: 'METADATA_ONLY', kind: ['RESOURCE', 'STUDY'] }, 'bcd'],
      [{ has: ['YEAR', 'SUBJECTS'] }, 'ab'],
      [{ lacks: ['ABSTRACTS', 'RIGHTS'] }, 'bc'],
      [{ sources: ['other', 'nobody'] }, 'd'],
      [{ source: 'nobody' }, ''],
      [{ set: 'source:partner' }, 'abc'],
      [{ set: 'language:en' }, 'd'],
      [{ set: 'nothing' }, ''],
      [{ format: 'oai_dc' }, 'abcd'],
      [{ format: 'lido' }, ''],
      [{ identifiers: [id, 'nothing'] }, 'd'],
      [{ from: time }, 'd'],
      [{ from: time, until: time, deleted: 'INCLUDE' }, 'd'],
    ]) {
      const [name, ids] = [JSON.stringify(filter), [...expected]];
      expect.soft(await store.found(filter), name).toEqual(ids);
      expect
        .soft(await store.found({ ...filter, text: 'rye' }), name)
        .toEqual(ids.filter((id) => id !== 'c'));
    }
    expect(await store.listed({ deleted: 'ONLY' }, 'TITLE')).toEqual(['gone']);
  });

  test('a repository that hides deletions hides them from sorted lists too', async () => {
    const store = await collection(kind, { deletedRecord: 'no' });
    expect(await store.listed({ deleted: 'INCLUDE' }, 'TITLE')).toEqual([...'cabd']);
    expect(await store.listed({ deleted: 'ONLY' }, 'TITLE')).toEqual([]);
  });

  test('a set that lists its members is a facet value and a filter', async () => {
    const ids = (await (await collection(kind)).records({ source: 'other' })).map(({ id }) => id);
    const file = `spec: theme\nname: Theme\nnodes:\n  - spec: grain\n    name: Grain\n    identifiers: ["${ids[0]}"]\n`;
    const configurablePath = join(tempFolder({ 'sets.yaml': file }), 'sets.yaml');
    const store = await collection(kind, { configurablePath });
    expect(await store.facet('SET')).toEqual(
      expect.arrayContaining([
        ['theme:grain', 1],
        ['source', 4],
      ]),
    );
    expect(await store.found({ set: 'theme', text: 'rye' })).toEqual(['d']);
  });

  test('counts group by two facets, and say how many groups a limit left out', async () => {
    const store = await collection(kind);
    const { counts } = await store.data(
      '{ counts(by: [LANGUAGE, YEAR], limit: 3) { totalCount groups { keys { label } count } } }',
    );
    expect(counts.totalCount).toBe(4);
    expect(
      counts.groups.map(({ keys, count }) => [...keys.map(({ label }) => label), count]),
    ).toEqual([
      ['German', '1999', 2],
      ['German', '2001', 1],
      ['Finnish', '2001', 1],
    ]);
  });

  test('completeness gives the share of each field in each source', async () => {
    const { completeness } = await (
      await collection(kind)
    ).data('{ completeness { source { name } recordCount fields { field count share } } }');
    expect(completeness).toMatchObject([
      { source: { name: 'other' }, recordCount: 1 },
      { source: { name: 'partner' }, recordCount: 3 },
    ]);
    expect(completeness[1].fields).toEqual(
      expect.arrayContaining([
        { field: 'DATES', count: 3, share: 1 },
        { field: 'YEAR', count: 2, share: 2 / 3 },
        { field: 'ABSTRACTS', count: 0, share: 0 },
      ]),
    );
  });

  test('components can be left out, or searched within one finding aid or series', async () => {
    const store = await searchable(kind);
    await store.load({
      'a.xml': findingAid('a', 'Mill papers', component('Mill series', component('Mill letter'))),
      'b.xml': findingAid('b', 'Mill maps', component('Mill plan')),
    });
    const idOf = async (title) => (await store.records()).find((each) => each.title === title).id;
    const titles = async (filter) =>
      (await store.page({ filter: { text: 'mill', ...filter }, sort: 'TITLE' })).nodes.map(
        ({ title }) => title.slice(5),
      );
    expect(await titles({ topLevel: true })).toEqual(['maps', 'papers']);
    expect(await titles({ topLevel: false })).toEqual(['letter', 'plan', 'series']);
    expect(await titles({ within: await idOf('Mill papers') })).toEqual(['letter', 'series']);
    expect(await titles({ within: await idOf('Mill series') })).toEqual(['letter']);
    const { record } = await store.data(
      `{ record(identifier: "${await idOf('Mill papers')}") { children { facet(by: KIND) { values { count } } } } }`,
    );
    expect(record.children.facet.values).toEqual([{ count: 1 }]);

    // The finding aid is restamped, and keeps its words and values.
    await store.load(findingAid('b', 'Mill maps', component('Mill chart')));
    const { datestamp } = (await store.records()).find(({ title }) => title === 'Mill chart');
    const from = new Date(datestamp * 1000).toISOString();
    expect(await titles({ from, kind: 'ARCHIVAL_UNIT' })).toEqual(['chart', 'maps']);
  });

  test('counts follow every change', async () => {
    const store = await collection(kind);
    expect(await store.facet('YEAR', { source: 'partner' })).toHaveLength(3);
    await store.load(
      described({ c: { title: 'C', date: '2001' }, e: { title: 'E', date: '2001' } }),
    );
    await store.load(response([deleted('a')]));
    expect(await store.facet('YEAR', { source: 'partner' })).toEqual([['2001', 3]]);
  });

  test.each([
    ['{ counts(by: []) { totalCount } }', '`by` must have one facet'],
    ['{ counts(by: [YEAR, YEAR]) { totalCount } }', '`by` must have one facet'],
    ['{ counts(by: YEAR, limit: 10001) { totalCount } }', '`limit` must be from 0 to 10000'],
    ['{ records { facet(by: YEAR, first: -1) { totalCount } } }', '`first` must be from 0 to 500'],
    [
      '{ records(filter: { yearFrom: 2, yearTo: 1 }) { totalCount } }',
      '`filter.yearFrom` is later',
    ],
  ])('%s is refused', async (query, message) => {
    expect(await (await searchable(kind)).refusal({}, query)).toContain(`BAD_INPUT ${message}`);
  });
});
