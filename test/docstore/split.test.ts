import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DocumentSplitter } from '../../store/docstore/split.js';

function split(text, sizes = [Infinity], largest?) {
  const bytes = Buffer.from(text);
  const splitter = new DocumentSplitter(largest);
  const pieces = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    pieces.push(...splitter.push(bytes.subarray(at, (at += sizes[turn % sizes.length]))));
  }
  return [...pieces, ...splitter.end()];
}

const texts = (pieces) => pieces.map(({ bytes }) => bytes.toString().trim());

const awkward = fc.string({ unit: fc.constantFrom(...'{}[]"\\,: \n\rä😀x') });
const documents = fc.array(fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue())), {
  maxLength: 6,
});
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

describe('splitting a stream of documents', () => {
  it('gives back every object, whatever is between them and wherever chunks end', () => {
    const gap = fc.constantFrom('', '\n', '\r\n', '\r', ' \t', '\n\n', '\n\uFEFF', ',\n');
    fc.assert(
      fc.property(documents, gap, fc.constantFrom(0, 2), sizes, (all, between, indent, cuts) => {
        const written = all.map((each) => JSON.stringify(each, null, indent));
        expect(texts(split(written.join(between), cuts))).toEqual(written);
        expect(texts(split(`[${written.join(',')}]\n`, cuts))).toEqual(written);
      }),
    );
  });

  it('never takes a stream that stops inside an object for a whole one', () => {
    fc.assert(
      fc.property(fc.dictionary(awkward, awkward), fc.nat(), sizes, (document, n, cuts) => {
        const written = JSON.stringify(document);
        const start = written.slice(0, 1 + (n % (written.length - 1)));
        expect(() => split(`{"a":1}${start}`, cuts)).toThrow('cut off after 1 documents');
      }),
    );
  });

  it('loses no other line to one that is cut short, wherever that is', () => {
    const whole = JSON.stringify({ a: [{ b: 'x\\"}' }, { c: { d: null } }], e: '{' });
    for (let length = 1; length < whole.length; length++) {
      const lines = [whole, whole.slice(0, length), whole];
      expect(texts(split(lines.join('\n'), [3]))).toEqual(lines);
      expect(texts(split(`${lines.slice(0, 2).join('\r\n')}\r\n`))).toEqual(lines.slice(0, 2));
    }
  });

  it('loses no other line to one that is cut short and followed by an empty line', () => {
    const text = '{"a":[\n\n{"b":1}\n{"c":\n\n';
    expect(texts(split(text))).toEqual(['{"a":[', '{"b":1}', '{"c":']);
  });

  it.each([
    ['{"a":1}\nnot {json}\n{"b":2}', ['{"a":1}', 'not {json}', '{"b":2}']],
    ['{"a":1}null{"b":2}', ['{"a":1}', 'null', '{"b":2}']],
    ['{"a":{"b":1}{"c":2}', ['{"a":{"b":1}', '{"c":2}']],
    ['{"a":1}\n[1,2]\n', ['{"a":1}', '[1,2]']],
    ['[]', []],
    ['', []],
  ])('splits %j', (text, expected) => {
    expect(texts(split(text))).toEqual(expected);
  });

  it('tells where each piece starts', () => {
    const places = split('{}{}\r\n\r\n{\n}\n{}').map(({ number, line }) => `${number}:${line}`);
    expect(places).toEqual(['1:1', '2:1', '3:3', '4:5']);
  });

  it('refuses an array that is never closed', () => {
    expect(() => split('[{"a":1},\n')).toThrow('cut off');
  });

  it('refuses a document past the limit before its end has come', () => {
    expect(() => split(`{}\n{"a":"${'x'.repeat(200)}`, [10], 100)).toThrow(
      'document 2, at line 2, is larger than 100 bytes',
    );
  });
});
