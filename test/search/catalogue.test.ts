import { describe, expect, test } from 'vitest';
import { rule } from '../../curation/rulings.js';
import { OWN_STORES } from '../support/own-stores.js';
import { deleted, response } from '../support/records.js';
import { described, searchable } from './support.js';

const RECORDS = {
  a: {
    title: 'Tide tables of the coast',
    creator: 'Nightingale, Ada Mary',
    contributor: 'van Stroom, Pieter',
    publisher: 'Tern Press',
    coverage: 'Oulu',
    type: 'Photograph',
  },
  b: {
    title: 'The nightingale and the tide',
    creator: 'Ben Plover',
    subject: 'Oulu',
    description: 'Tables of song, for Ada.',
    type: 'info:eu-repo/semantics/doctoralThesis',
  },
  c: { title: 'A sense of place: Kemi', coverage: ['OULU', 'Kemi'], type: 'Photograph' },
  d: { title: 'Elections in the north', identifier: 'https://example.org/type:text/4' },
  e: { title: 'An election', subject: 'Lighthouse' },
  f: { title: 'The corner of the electric works' },
};

const TYPED = [
  ['oulu', 'abc'],
  ['tern press', 'a'],
  ['stroom', 'a'],
  ['photograph', 'ac'],
  ['thesis', 'b'],
  ['semantics', ''],
  ['election', 'de'],
  ['lighthouses', 'e'],
  ['"election"', 'e'],
  ['"elections"', 'd'],
  ['north NOT election', ''],
  ['north NOT "election"', 'd'],
  ['photographs OR lighthouses', 'ace'],
  ['corn', ''],
  ['"Ada Nightingale"', 'a'],
  ['"Ada Mary Nightingale"', 'a'],
  ['"Plover, Ben"', 'b'],
  ['"Pieter van Stroom"', 'a'],
  ['"tables tide"', ''],
  ['nightingale', 'ab'],
  ['creator:nightingale', 'a'],
  ['Author:Nightingale tides', 'a'],
  ['creator: nightingale', 'a'],
  ['creator:"ada nightingale"', 'a'],
  ['creator:night*', 'a'],
  ['title:"tide tables"', 'a'],
  ['title:nightingales', 'b'],
  ['subject:oulu', 'b'],
  ['place:oulu', 'ac'],
  ['oulu NOT place:oulu', 'b'],
  ['subject:oulu OR place:kemi', 'bc'],
  ['publisher:tern type:photograph contributor:pieter', 'a'],
  ['abstract:ada', 'b'],
  ['identifier:example.org', 'd'],
  ['A sense of place: Kemi', 'c'],
  ['sense of place:', 'c'],
  ['https://example.org/type:text/4', 'd'],
  ['north:elections', ''],
];

/** A language, a word as a reader types it, and a title with another form. */
const FORMS = [
  ['en', 'library', 'Libraries'],
  ['en', 'hoping', 'Hope'],
  ['en', 'digitised', 'Digitization'],
  ['en', 'colonized', 'Colonising'],
  ['de', 'Wahl', 'Wahlen'],
  ['de', 'Haus', 'Häuser'],
  ['fi', 'majakka', 'Majakkaan'],
  ['fi', 'vaalit', 'Vaaleissa'],
  ['fr', 'cheval', 'Chevaux'],
  ['fr', 'université', 'Universités'],
  ['sv', 'kyrka', 'Kyrkorna'],
  ['da', 'fiskeri', 'Fiskeriet'],
  ['nb', 'skole', 'Skolene'],
  ['nl', 'molen', 'Molens'],
  ['nl', 'stromen', 'Stroom'],
  ['es', 'investigación', 'Investigaciones'],
  ['pt', 'navegação', 'Navegações'],
  ['it', 'biblioteca', 'Biblioteche'],
  ['ca', 'muntanya', 'Muntanyes'],
  ['ro', 'alegeri', 'Alegerilor'],
  ['hu', 'választás', 'Választásokról'],
  ['cs', 'knihovna', 'Knihovnách'],
  ['tr', 'kitap', 'Kitapları'],
  ['lt', 'rinkimai', 'Rinkimų'],
  ['id', 'tulis', 'Ditulis'],
  ['ru', 'выборы', 'Выборов'],
  ['ru', 'северный', 'Северная'],
  ['el', 'εκλογές', 'Εκλογών'],
  ['ar', 'كتاب', 'الكتاب'],
];

const SUGGESTION = 'query ($filter: RecordFilter) { records(filter: $filter) { suggestion } }';
const suggested = async (store, text, filter = {}) =>
  (await store.data(SUGGESTION, { filter: { text, ...filter } })).records.suggestion;

describe.each(OWN_STORES)('searching as in a catalogue, in $name', (kind) => {
  test('fields, word forms, names and field prefixes find what they mean', async () => {
    const store = await searchable(kind, RECORDS);
    for (const [text, expected] of TYPED) {
      expect.soft((await store.found({ text })).join(''), text).toBe(expected);
    }
    expect(await store.facet('PLACE')).toEqual([
      [null, 4],
      ['OULU', 2],
      ['Kemi', 1],
    ]);
    expect(await store.facet('TYPE', { text: 'oulu' })).toEqual([
      ['Image', 2],
      ['Dissertation', 1],
    ]);
    expect(await store.found({ place: ['oulu'], type: ['Image'] })).toEqual(['a', 'c']);
    expect(await store.found({ place: [null], type: ['dissertation'] })).toEqual(['b']);
  });

  test('other forms are found whether or not a record states its language', async () => {
    const records = FORMS.flatMap(([language, , title], at) => [
      [`stated${at}`, { title, language }],
      [`unstated${at}`, { title }],
    ]);
    const store = await searchable(kind, Object.fromEntries(records));
    for (const [at, [, text]] of FORMS.entries()) {
      expect.soft(await store.found({ text }), text).toEqual([`stated${at}`, `unstated${at}`]);
      expect.soft(await store.found({ text: `"${text}"` }), text).toEqual([]);
    }
  });

  test("one language's endings do not join the words of another", async () => {
    const store = await searchable(kind, {
      de: { title: 'Körner', language: 'de' },
      en: { title: 'Korner', language: 'en' },
      guessed: { title: 'Korner and sons' },
      unknown: { title: 'Korner' },
    });
    expect(await store.found({ text: 'korn' })).toEqual(['de', 'unknown']);
    expect(await store.found({ text: 'korner NOT korn' })).toEqual(['en', 'guessed']);
  });

  test('the form as typed comes first, and an address last, also page by page', async () => {
    const store = await searchable(kind, {
      1: { title: 'A', description: 'Of harbours' },
      2: { title: 'Maps', identifier: 'https://harbour.example.org/maps' },
      3: { title: 'B', subject: 'Harbours' },
      4: { title: 'Harbours' },
      5: { title: 'C', description: 'Of a harbour' },
      6: { title: 'D', coverage: 'Old Harbour' },
      7: { title: 'A long account of the harbour' },
    });
    const filter = { text: 'harbour' };
    expect(await store.listed(filter)).toEqual([...'7654312']);
    const first = await store.page({ filter, first: 4 });
    // A form that the index has not had before moves no other record.
    await store.load(described({ 8: { title: 'Harbouring' } }));
    const { nodes } = await store.page({ filter, after: first.pageInfo.endCursor });
    expect(nodes.map((node) => node.sourceIdentifier)).toEqual([...'8312']);

    const released = Buffer.from('relevance:3:-2990').toString('base64url');
    expect((await store.page({ filter, after: released })).nodes).toHaveLength(8);
  });

  test('snippets show the form and the field that matched', async () => {
    const store = await searchable(kind, RECORDS);
    const { records } = await store.data(
      `query ($text: String) { records(filter: { text: $text }) {
        edges { snippets { field parts { text highlighted } } } } }`,
      { text: 'tides "ada nightingale" place:oulu' },
    );
    const marked = records.edges[0].snippets.map(({ field, parts }) => [
      field,
      parts.find(({ highlighted }) => highlighted).text,
    ]);
    expect(marked).toEqual([
      ['TITLE', 'Tide'],
      ['CREATOR', 'Nightingale, Ada'],
      ['PLACE', 'Oulu'],
    ]);
  });

  test('a slip finds nothing, and the suggestion corrects it', async () => {
    const store = await searchable(kind, {
      ...RECORDS,
      g: { title: 'Työväen εκλογές' },
      h: { title: 'The tile' },
      i: { title: 'The chrat' },
      ...Array.from({ length: 10 }, () => ({ title: 'The chart' })),
    });
    expect(await store.found({ text: 'lihgthouse' })).toEqual([]);
    for (const [text, expected, filter] of [
      ['lihgthouse', 'lighthouse'],
      ['ighthouse', 'lighthouse'],
      ['kighthouse', 'lighthouse'],
      ['lightthuose', 'lighthouse'],
      ['Nightingael "tide tabels" NOT kemi', 'Nightingale "tide tables" NOT kemi'],
      ['creator:nihgtingale', 'creator:nightingale'],
      ['tyvoaen', 'työväen'],
      ['εκολγες', 'εκλογές'],
      ['tife', 'tide'],
      ['the tife', 'the tile', { lacks: ['TYPES'] }],
      ['chrat', 'chart'],
      ['tile', null],
      ['lighthouse', null],
      ['creator:lihgthouse', null],
      ['lihgthouse', null, { place: ['Oulu'] }],
      ['lighthouse oulu', null],
      ['zzzzzz', null],
      ['', null],
    ]) {
      expect.soft(await suggested(store, text, filter), text).toBe(expected);
    }
  });

  test('nothing is suggested from an address that is withheld', async () => {
    const store = await searchable(kind, {
      open: {
        title: 'A',
        identifier: 'https://example.org/seachart.jpg',
        rights: 'https://creativecommons.org/publicdomain/zero/1.0/',
      },
      gated: {
        title: 'B',
        identifier: 'https://example.org/portrait.jpg',
        rights: 'http://rightsstatements.org/vocab/InC/1.0/',
      },
    });
    expect(await suggested(store, 'seachrat')).toBe('seachart');
    expect(await suggested(store, 'portriat')).toBeNull();
  });

  test('nothing is suggested from a draft, or from a record that has gone', async () => {
    const store = await searchable(kind, {
      gone: { title: 'Lighthouse' },
      changed: { title: 'Breakwater' },
      hidden: { title: 'Smuggler' },
      stays: { title: 'Lighthouses' },
    });
    const draft = { source: 'newcomer', settings: { draft: true } };
    await store.load(described({ draft: { title: 'Shipwreck' } }), draft);
    const all = () =>
      Promise.all(
        ['lihgthouse', 'braekwater', 'smgugler', 'shipwerck'].map((t) => suggested(store, t)),
      );
    expect(await all()).toEqual(['lighthouse', 'breakwater', 'smuggler', null]);
    await store.load(response([deleted('gone')]));
    await store.load(described({ changed: { title: 'Pier' } }));
    await rule(store.writer, { identifier: 'hidden', kind: 'takedown' });
    expect(await all()).toEqual(['lighthouses', null, null, null]);
  });
});
