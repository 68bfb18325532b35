import fc from 'fast-check';
import { expect, it } from 'vitest';
import { node, writeDocument } from '../../xml/document.js';
import { parseXml } from '../support/harvester.js';

const AWKWARD = [
  '&',
  '&amp;',
  '&nbsp;',
  'R&D;',
  '&#13;',
  '<',
  ']]>',
  '<!--slot-->',
  '"',
  '\t',
  '\r',
  '\n',
  '\0',
  '\v',
  '\uD800',
  '\uFFFE',
];
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 2 })),
});

/** XML 1.0 §2.2. */
const legal = (value) =>
  value.replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '');

it('writes any text so that it reads back the same, less what XML forbids', () => {
  fc.assert(
    fc.property(text, text, (content, value) => {
      const spliced = ['<b>', Buffer.from('é'), '</b>'];
      const bytes = writeDocument(node('root', [node('a', [content], { value }), spliced]));
      const root = parseXml(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
      expect(root.texts('*')).toEqual([legal(content), 'é']);
      expect(root.one('a').attributes.value).toBe(legal(value));
    }),
    { numRuns: 500 },
  );
});
