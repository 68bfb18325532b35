import fc from 'fast-check';
import { expect, test } from 'vitest';
import { description } from '../../model/description.js';
import { snippetsOf } from '../../search/snippets.js';
import { parseText } from '../../search/text.js';
import { foldBeyondAscii, placedWordsOf, withSingleSpaces, wordsOf } from '../../search/words.js';

const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom(...'aÄ ß½™选Σ\u0301-'),
  ),
});

test('snippets cut any text into the same words as the index', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(placedWordsOf(text.normalize('NFC')).map(({ word }) => word)).toEqual(wordsOf(text));
    }),
    { numRuns: 2000 },
  );
});

test('spacing a folded text gives the same words', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(withSingleSpaces(foldBeyondAscii(text))).toBe(wordsOf(text).join(' '));
    }),
    { numRuns: 500 },
  );
});

test("the parts of a short value's snippet join up to that value", () => {
  fc.assert(
    fc.property(anyText, anyText, (before, after) => {
      const value = `${before} 全国选举 ${after}`.normalize('NFC');
      const body = {
        content: { kind: 'resource', description: description({ titles: [{ value }] }) },
      };
      const [{ parts }] = snippetsOf({ body }, parseText('国选 选举'));
      expect(parts.map(({ text }) => text).join('')).toBe(value);
      expect(parts).toContainEqual({ text: '国选举', highlighted: true });
    }),
  );
});
