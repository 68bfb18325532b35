import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OWN_STORES } from '../support/own-stores.js';
import { deleted, response, titled } from '../support/records.js';
import { described, searchable } from './support.js';

const RECORDS = {
  board: { title: 'Harbour Board minutes', subject: ['Shipping', 'Ice'] },
  ice: { title: 'Ice in the harbour', description: 'A board of pilots measured it.' },
  port: { title: 'Port dues', creator: 'Ångström Institute' },
  fi: { title: 'Työolot: Suomi 100 -hanke', description: 'COVID-19 ja etätyö' },
  el: { title: 'Βουλευτικές εκλογές' },
  de: { title: 'Die Straße nach Łódź™' },
  zh: { title: '全国选举调查2020年' },
  ja: { title: '東京の選挙データ' },
  th: { title: 'การเลือกตั้งทั่วไป' },
  hi: { title: 'किताब' },
  doi: { title: 'Rye yields', identifier: 'https://doi.org/10.1234/ABC-5.6' },
  caps: { title: 'DO NOT ENTER' },
};

/** What is typed, what it finds, and the ability that it needs. */
const TYPED = [
  ['harbour', ['board', 'ice']],
  ['HARBOUR board', ['board', 'ice']],
  ['harbour AND minutes', ['board']],
  ['"harbour board"', ['board']],
  ['“harbour board', ['board']],
  ['"shipping ice"', []],
  ['minutes OR dues', ['board', 'port']],
  ['harbour minutes OR dues', ['board']],
  ['harbour NOT pilots', ['board']],
  ['harbour AND NOT pilots OR minutes', []],
  ['DO NOT ENTER', ['caps']],
  ['NOT', ['caps']],
  ['harb', []],
  ['harb*', ['board', 'ice'], 'prefixes'],
  ['"harbour bo"*', ['board'], 'prefixes'],
  ['angstrom', ['port']],
  ['TYÖOLOT', ['fi']],
  ['tyo\u0308olot', ['fi']],
  ['työ\u00adolot', ['fi']],
  ['Suomi 100 -hanke', ['fi']],
  ['covid-19', ['fi']],
  ['ΕΚΛΟΓΕΣ', ['el']],
  ['strasse lodz', ['de']],
  ['选举', ['zh'], 'unspacedScripts'],
  ['举选', [], 'unspacedScripts'],
  ['调查 ２０２０', ['zh'], 'unspacedScripts'],
  ['データ', ['ja'], 'unspacedScripts'],
  ['เลือกตั้ง', ['th'], 'unspacedScripts'],
  ['किताब', ['hi']],
  ['कातिब', []],
  ['10.1234/abc-5.6', ['doi']],
  ['doi:10.1234/ABC-5.6', ['doi']],
  ['http://dx.doi.org/10.1234/abc-5.6', ['doi']],
  ['10.1234/abc-5.7', []],
  ['fi', ['fi']],
  ['title:harbour', ['board', 'ice']],
  ['(harbour) ^minutes', ['board']],
  ['"', []],
  ['¶', []],
  ['  ', Object.keys(RECORDS).sort()],
];

describe.each(OWN_STORES)('$name', (kind) => {
  test('what people type finds what they mean', async () => {
    const store = await searchable(kind, RECORDS);
    for (const [text, expected, need] of TYPED) {
      if (need && !store.can[need]) {
        expect(await store.refusal({ filter: { text } })).toMatch(/^UNSUPPORTED/);
      } else expect.soft(await store.found({ text }), text).toEqual(expected);
    }
  });

  test('no text is an error, and a title always finds its record', async () => {
    const { prefixes, unspacedScripts } = (await searchable(kind)).can;
    const pieces = [
      ...'"\'-():^+{}\\$. \0\ud800ßİς',
      'AND',
      'OR',
      'NEAR',
      ' place: ',
      'ices',
      'ice',
      ' NOT ',
      '\u0301',
    ];
    if (prefixes) pieces.push('*');
    if (unspacedScripts) pieces.push('选', 'ｶﾞ', '한');
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((a) => a.join(''));
    const titles = fc.sample(texts, 60).map((text) => `x ${text.replace(/[\0\ud800]|NOT/g, '')}`);
    const store = await searchable(kind, { ...titles.map((title) => ({ title })) });
    await fc.assert(fc.asyncProperty(texts, async (text) => void (await store.found({ text }))));
    for (const [at, text] of titles.entries()) {
      expect(await store.found({ text }), text).toContain(String(at));
    }
  });

  test('a title ranks above a subject, and that above an abstract', async () => {
    const store = await searchable(kind, {
      abstract: { title: 'A', description: 'On the harbour board' },
      subject: { title: 'B', subject: 'Harbour board' },
      title: { title: 'Harbour board' },
    });
    expect(await store.listed({ text: 'harbour' })).toEqual(['title', 'subject', 'abstract']);
  });

  test('a changed record is found by its new words only, and a deleted one by none', async () => {
    const store = await searchable(kind, { a: { title: 'Rye' }, b: { title: 'Rye bread' } });
    expect(await store.found({ text: 'rye' })).toEqual(['a', 'b']);
    await store.load(described({ a: { title: 'Barley' } }));
    await store.load(response([deleted('b')]));
    expect(await store.found({ text: 'rye', deleted: 'INCLUDE' })).toEqual([]);
    expect(await store.found({ text: 'barley' })).toEqual(['a']);
    await store.load(response([titled('b', 'Oat bread', { datestamp: '2025-03-01' })]));
    expect(await store.found({ text: 'bread' })).toEqual(['b']);
  });

  test('snippets are plain text around the match, as it was written', async () => {
    const store = await searchable(kind, {
      a: {
        title: '&lt;x&gt;TYÖ&lt;/x&gt; &amp; arki',
        description: ['Nothing here.', `${'before '.repeat(99)}työ ja arki${' after'.repeat(99)}`],
      },
    });
    const { records } = await store.data(
      '{ records(filter: { text: "tyo arki" }) { edges { snippets { field parts { text highlighted } } } } }',
    );
    const shown = records.edges[0].snippets.map(({ field, parts }) => [
      field,
      parts.map(({ text, highlighted }) => (highlighted ? `[${text}]` : text)).join(''),
    ]);
    const passage = `…${'before '.repeat(8)}[työ] ja [arki]${' after'.repeat(28)}…`;
    expect(shown).toEqual([
      ['TITLE', '<x>[TYÖ]</x> & [arki]'],
      ['ABSTRACT', passage],
    ]);
  });

  test('a text past a limit is refused by name', async () => {
    const store = await searchable(kind);
    const refusal = (text) => store.refusal({ filter: { text } });
    expect(await refusal('a'.repeat(1001))).toMatch(/^BAD_INPUT .*1001 characters.* 1000/);
    expect(await refusal('a* '.repeat(11))).toMatch(/^BAD_INPUT At most 10 words/);
  });
});
