import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../model/hash.js';
import { bufferOf } from '../../model/record.js';
import { DICTIONARY } from '../../store/compression/dictionary.js';
import { pack, packTogether, splitRenderings, unpack } from '../../store/compression/packed.js';
import { newStore } from '../support/own-stores.js';
import { numbered, response, titled } from '../support/records.js';

const dictionary = DICTIONARY.toString();
/** Any characters, repeats near and far, and pieces of the dictionary up to its very ends. */
const texts = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'binary', maxLength: 300 }),
      fc
        .tuple(fc.string({ maxLength: 20 }), fc.nat(300))
        .map(([text, times]) => text.repeat(times)),
      fc
        .tuple(fc.nat(dictionary.length), fc.nat(600))
        .map(([at, n]) => dictionary.slice(at, at + n)),
      fc.constantFrom(dictionary.slice(0, 40), dictionary.slice(-40)),
      // The bytes of UTF-8 that come nearest to those of a NaN.
      fc.string({ unit: fc.constantFrom('\x7f', '\uffff', '\u{10ffff}') }),
    ),
  )
  .map((pieces) => pieces.join(''));

const stored = (packed) => Buffer.from(packed);

describe('packed text', () => {
  it('comes back as it was, alone or after another', () => {
    const property = fc.property(texts, texts, texts, (a, shared, b) => {
      expect(unpack(stored(pack(a)))).toBe(a);
      const [first, second] = packTogether(Buffer.from(a + shared), shared + b).map(stored);
      expect([unpack(first), unpack(second, first)]).toEqual([a + shared, shared + b]);
    });
    fc.assert(property, { numRuns: 300 });
  });

  it('comes back when it is longer than any match can reach', () => {
    const lines = Array.from({ length: 9000 }, (_, at) => `<ä>${sha256(String(at % 1100))}</ä>`);
    const text = lines.join('');
    const [first, second] = packTogether(Buffer.from(text), text).map(stored);
    expect(unpack(second, first) === text).toBe(true);
    expect(bufferOf(splitRenderings(first, [first.length])[0]).toString() === text).toBe(true);
  });

  it('is split from a page that mixes it with plain and absent renderings', () => {
    const row = fc.option(
      fc.tuple(
        texts.map((text) => `<${text}`),
        fc.boolean(),
      ),
    );
    const property = fc.property(fc.array(row, { maxLength: 5 }), (rows) => {
      const cells = rows.map(
        (each) => each && stored(each[1] ? pack(Buffer.from(each[0])) : each[0]),
      );
      const page = Buffer.concat(cells.filter(Boolean));
      const split = splitRenderings(
        page,
        cells.map((cell) => cell?.length ?? null),
      );
      expect(split.map((each) => each && bufferOf(each).toString())).toEqual(
        rows.map((each) => each?.[0]),
      );
    });
    fc.assert(property, { numRuns: 100 });
  });

  it('is refused when changed, cut short or read after the wrong text', () => {
    const [first, second] = packTogether(Buffer.from('<a>The harbour</a>'), 'The harbour').map(
      stored,
    );
    for (let at = 0; at < first.length; at++) {
      for (const bad of [
        Buffer.from(first).fill(first[at] ^ 1, at, at + 1),
        first.subarray(0, at),
      ]) {
        expect(() => unpack(bad)).toThrow(/is damaged/);
        expect(() => unpack(second, bad)).toThrow(/is damaged/);
        expect(() => splitRenderings(bad, [bad.length])).toThrow(/is damaged/);
      }
    }
    expect(() => unpack(second)).toThrow(/is damaged/);
    expect(() => unpack(second, stored(pack('Another')))).toThrow(/is damaged/);
  });

  it('keeps the form and the dictionary that stores have been written with', () => {
    expect(sha256(dictionary)).toBe(
      'ee58508f096aa2dcfa0589575e9c10cfc1d6b2bc5540787f23f5b26bf46b8a5c',
    );
    expect(
      unpack(
        Buffer.from('f805c0050b4a02f00154696465733c2f64633a7469746c653e28000000650315b9', 'hex'),
      ),
    ).toBe('<dc:title xml:lang="en">Tides</dc:title>');
  });
});

it('finds text in a packed original, in any case of its ASCII letters', async () => {
  const store = await newStore();
  await store.load(response([titled('quay', 'Pöytä (M.1) 港'), titled('other', 'Pöytä (M-1) 港')]));
  const { holdings } = await store.writer.tables.mentions('pöYTä (m.1) 港', 0);
  expect(holdings.map(({ identifier }) => identifier)).toEqual(['quay']);
});

it.each([
  ['renderings', 'containers', (store, { id }) => store.xml(id, 'oai_dc')],
  ['bodies', 'json', (store) => store.records()],
  ['holdings', 'data', (store) => store.writer.tables.holdings({})],
  ['originals', 'text', (store) => store.writer.tables.mentions('Title', 0)],
])('says what to do when a row of %s is damaged', async (table, column, read) => {
  const store = await newStore();
  await store.load(response(numbered(1)));
  const [record] = await store.records();
  new Sqlite(store.place).exec(`UPDATE ${table} SET ${column} = substr(${column}, 1, 20)`).close();
  await expect(read(store, record)).rejects.toMatchObject({
    code: 'STORE_UNAVAILABLE',
    message: expect.stringMatching(/store is damaged.*restore it from a backup/),
  });
});
