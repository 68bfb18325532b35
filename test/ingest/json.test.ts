import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { planFor } from '../../formats/json/path.js';
import { JsonDocument } from '../../ingest/json/document.js';
import { mappedSource } from '../support/mapped-source.js';

const OPEN = 'https://creativecommons.org/licenses/by/4.0/';
const CLOSED = 'http://rightsstatements.org/vocab/InC/1.0/';
const values = (items) => items.map(({ value }) => value);

async function recordsIn(text, selector?, size = text.length) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
  }
  const found = [];
  for await (const record of new JsonDocument(planFor(selector)).records(pieces())) {
    found.push(JSON.parse(record.text));
  }
  return found;
}

describe('the records of a JSON document', () => {
  const [a, b] = [{ id: 'a' }, { id: 'b', on: true }];

  it.each([
    [undefined, [a, b], [a, b]],
    [undefined, a, [a]],
    ['$.data', { n: 1, data: [a, b], more: [] }, [a, b]],
    ['$.data[*]', { data: { a, b } }, [a, b]],
    ['$.item', { item: a }, [a]],
    ['$.hits.hits[*]._source', { hits: { hits: [{ _source: a }, { _source: b }] } }, [a, b]],
    ['$.data[?@.on]', { data: [a, b] }, [b]],
    ['$.data[?@.id == $.best]', { data: [a, b], best: 'a' }, [a]],
    ['$..items', { x: { items: [a] }, y: { items: [b] } }, [a, b]],
  ])('are those that %s selects', async (selector, document, expected) => {
    expect(await recordsIn(JSON.stringify(document, null, 1), selector)).toEqual(expected);
  });

  it.each([undefined, 2])(
    'go on after one with a lost or extra mark (indent %s)',
    async (indent) => {
      const all = [1, 2, 3].map((id) => ({
        id,
        by: [{ id: 8 }, { id: 9 }],
        at: { n: 'x' },
        on: 'y',
      }));
      const [first, middle, last] = all.map((each) =>
        JSON.stringify(each, null, indent).replaceAll('\n', '\n  '),
      );
      const gap = indent ? '\n  ' : '';
      const marks = [...middle.matchAll(/[[\]}"]/g)].map(({ index }) => index);
      const damaged = marks.map((at) => middle.slice(0, at) + middle.slice(at + 1));
      for (const broken of [...damaged, `${middle}}`, middle.replace(/"x"/, '"x"}')]) {
        async function* pieces() {
          yield* `[${gap}${[first, broken, last].join(`,${gap}`)}]`.match(/.{1,7}/gs);
        }
        const texts = [];
        for await (const { text } of new JsonDocument(planFor()).records(pieces()))
          texts.push(text);
        expect([texts[0], texts.at(-1)]).toEqual([first, last]);
        expect(texts, broken).toHaveLength(3);
      }
    },
  );

  it('may stand below a comment, and inside a fence', async () => {
    const text = `// Exported in May\n\`\`\`json\n${JSON.stringify([a, b])}\n\`\`\``;
    expect(await recordsIn(text, undefined, 3)).toEqual([a, b]);
  });

  it('are the same in an array, an object or lines, wherever the text is cut into pieces', async () => {
    const record = fc.record({ id: fc.string(), value: fc.jsonValue() });
    const size = fc.integer({ min: 1, max: 20 });
    const property = fc.asyncProperty(
      fc.array(record, { minLength: 1 }),
      size,
      async (all, most) => {
        const expected = JSON.parse(JSON.stringify(all));
        const lines = all.map((each) => JSON.stringify(each)).join('\n');
        expect(await recordsIn(JSON.stringify(all, null, 2), undefined, most)).toEqual(expected);
        expect(await recordsIn(JSON.stringify({ a: all, b: all }), '$.b[*]', most)).toEqual(
          expected,
        );
        expect(await recordsIn(lines, undefined, most)).toEqual(expected);
      },
    );
    await fc.assert(property, { numRuns: 40 });
  });
});

describe('a JSON file', () => {
  it('is mapped by JSONPath, keeps long numbers whole, and is gated', async () => {
    const item = (id, rights) => ({
      no: id,
      title: ['Jug', 'Krug'],
      makers: [{ name: 'Ann' }, { name: 'Bo' }],
      licence: OPEN,
      images: [{ url: `https://img.example.org/${id}`, rights }],
    });
    const data = [item('LONG', null), item('closed', CLOSED)];
    const fields = { creators: '$.makers[*].name', media: '$.images[*].url', rights: '$.licence' };
    const file = JSON.stringify({ data }).replace('"LONG"', '990019984110203941');
    const museum = await mappedSource(
      { records: '$.data[*]', id: '$.no', fields },
      { 'a.json': file },
    );
    expect(await museum.load('a.json')).toMatchObject({ status: 'complete', created: 2 });
    const { '990019984110203941': open, closed } = await museum.described();
    expect([values(open.titles), values(open.creators)]).toEqual([
      ['Jug', 'Krug'],
      ['Ann', 'Bo'],
    ]);
    expect(open.media).toMatchObject([{ url: 'https://img.example.org/LONG' }]);
    expect(JSON.stringify(closed)).not.toContain('img.example.org');
  });

  it('names the line and the nearest key of a selector that is wrong', async () => {
    const museum = await mappedSource(
      {},
      { 'a.json': '{"data":[{"number":1,"title":"Jug","maker":"Ann"}]}' },
    );
    const said = async (keys) => {
      museum.declare(keys);
      const { error, warnings } = await museum.load('a.json', '--dry-run');
      return error ?? warnings.join();
    };
    expect(await said({})).toMatch(/id: \$\.KEY.*records: \$\['data'\]\[\*\]/);
    expect(await said({ records: '$.dta[*]' })).toMatch(
      /yaml:3: .* selects nothing. Did you mean "data"/,
    );
    expect(await said({ records: '$.data[' })).toMatch(/yaml:3: "\$.data\[" is not a JSONPath/);
    expect(await said({ records: '$.data', id: '$.numbr' })).toMatch(
      /yaml:4: .*Did you mean "number"/,
    );
    expect(
      await said({ records: '$.data', id: '$.number', fields: { creators: '$.makr' } }),
    ).toMatch(/yaml:6: .*Did you mean "maker"/);
  });

  it('loses only its last record when that is not closed', async () => {
    const file = '{"data":[{"id":1,"title":"Cup"},{"id":2,"title":"Jug","by":["A"]],"total":2}';
    const museum = await mappedSource({ records: '$.data[*]' }, { 'a.json': file });
    const summary = await museum.load('a.json');
    expect(summary).toMatchObject({ received: 2, created: 1, quarantined: 1 });
    expect(summary.warnings.join()).not.toMatch(/not whole/);
  });

  it('quarantines a broken line or one past a limit, and takes a correction', async () => {
    const lines = [
      '{"id":"1","title":"Jug',
      '{"id":"2","title":"Cup"}',
      `{"id":"3","title":"Deep","x":${'['.repeat(200)}${']'.repeat(200)}}`,
      `{"id":"4","title":"${'x'.repeat(8 * 2 ** 20)}"}`,
      '{"id":"5","title":"Bowl"}',
    ];
    const museum = await mappedSource({}, { 'a.jsonl': lines.join('\r\n') });
    expect(await museum.load('a.jsonl')).toMatchObject({
      created: 2,
      causes: { 'ill-formed': 1, limit: 2 },
    });
    const { id, raw } = (await museum.quarantine()).find(
      ({ place }) => place === 'a.jsonl, line 1',
    );
    museum.write('fixed.json', `${raw}"}`);
    await museum.run('quarantine', 'resolve', id, '--xml', 'fixed.json');
    expect(await museum.titles()).toEqual(['Bowl', 'Cup', 'Jug']);
  });

  it('that is cut off gives its whole records, and deletes none', async () => {
    const file = JSON.stringify(['a', 'b', 'c'].map((id) => ({ id, title: id })));
    const museum = await mappedSource({}, { 'a.json': file, 'cut.json': file.slice(0, -5) });
    await museum.load('a.json');
    expect(await museum.load('cut.json', '--full')).toMatchObject({
      status: 'partial',
      unchanged: 2,
      vanished: 0,
    });
  });
});
