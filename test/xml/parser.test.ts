import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { Parser } from '../../xml/parser.js';
import { parseXml } from '../../xml/reader.js';
import { children } from '../../xml/tree.js';

/** What the parser reports, each with its place. */
function parsed(chunks) {
  const events = [];
  const cursor = { offset: 0, line: 1, column: 0 };
  const note = (...event) => events.push([...event, cursor.offset, cursor.line, cursor.column]);
  const handler = {
    open: ({ name, attributes }) => note('open', name, attributes),
    close: () => note('close'),
    text: (content) => events.push(['text', content]),
    cdata: (content) => note('cdata', content),
    comment: () => note('comment'),
  };
  const parser = new Parser(handler, cursor);
  try {
    for (const chunk of chunks) {
      parser.write(chunk);
      events.push(['chunk', cursor.line, cursor.column]);
    }
  } catch ({ message }) {
    note('error', message.replace(/^expected <.*/s, 'unexpected close tag'));
  }
  return events;
}

function parsedBySaxes(chunks) {
  const events = [];
  const saxes = new SaxesParser({ fragment: true });
  const note = (...event) => events.push([...event, saxes.position, saxes.line, saxes.column]);
  const attributes = [];
  saxes.on('attribute', (attribute) => attributes.push(attribute));
  saxes.on('opentag', ({ name }) => note('open', name, attributes.splice(0)));
  saxes.on('closetag', () => note('close'));
  saxes.on('text', (content) => events.push(['text', content]));
  saxes.on('cdata', (content) => note('cdata', content));
  saxes.on('comment', () => note('comment'));
  try {
    for (const chunk of chunks) {
      saxes.write(chunk);
      events.push(['chunk', saxes.line, saxes.column]);
    }
  } catch ({ message }) {
    note('error', message.replace(/^\d+:\d+: |\.$/g, ''));
  }
  return events;
}

const joined = (piece, maxLength = 4) =>
  fc.array(piece, { maxLength }).map((pieces) => pieces.join(''));

const space = joined(fc.constantFrom(' ', '\t', '\n', '\r', '\r\n'), 2);
const name = fc.constantFrom('a', 'ab', 'p:a', 'é-1.x', '__proto__', '\u{10000}');
const words = joined(
  fc.oneof(
    space,
    fc.constantFrom('x', 'two words', '€', '😀', ']', ']]', '>', '/', '\u0085', '\u2028'),
    fc.constantFrom('&amp;', '&lt;', '&quot;', '&#65;', '&#x1F600;', '&#13;', '&#10;', '&#0032;'),
  ),
);
const attribute = fc
  .tuple(space, name, space, fc.constantFrom('"', "'"), words)
  .map(([before, key, gap, quote, value]) => ` ${before}${key}${gap}=${quote}${value}${quote}`);
const { element } = fc.letrec((tie) => ({
  element: fc
    .tuple(name, joined(attribute, 2), space, joined(tie('content')))
    .map(([tag, attributes, gap, content]) =>
      content
        ? `<${tag}${attributes}${gap}>${content}</${tag}${gap}>`
        : `<${tag}${attributes}${gap}/>`,
    ),
  content: fc.oneof(
    { maxDepth: 3 },
    words,
    words.map((text) => `<![CDATA[${text}<b>]]>`),
    words.map((text) => `<!--${text}-->`),
    fc.constant('<?target x?>'),
    { arbitrary: tie('element'), weight: 3 },
  ),
}));

const slip = fc.constantFrom(
  ...['', '<', '>', '/', '"', '=', ' ', '1', '--', ']]>', '</a>', '</>', '<a>', ' a="1"', '<!x'],
  ...['&', '&x;', '&#0;', '&#X41;', '&#xD800;', '&#1114112;', '\x01', '\uFFFF', '\uD800', '\uDC00'],
);

describe('the parser', () => {
  it('reports what saxes does, at the same places, however the text is damaged and cut', () => {
    const slips = fc.array(fc.tuple(fc.nat(), fc.nat(2), slip), { maxLength: 2 });
    const cuts = fc.array(fc.nat(), { maxLength: 3 });
    const property = fc.property(joined(element), slips, cuts, (whole, edits, places) => {
      let text = whole;
      for (const [place, removed, added] of edits) {
        const at = place % (text.length + 1);
        text = text.slice(0, at) + added + text.slice(at + removed);
      }
      const ends = places.map((place) => place % (text.length + 1)).sort((a, b) => a - b);
      const chunks = [0, ...ends].map((start, index) => text.slice(start, ends[index]));
      expect(parsed(chunks)).toEqual(parsedBySaxes(chunks));
    });
    fc.assert(property, { numRuns: 500 });
  });

  it('reads more different tags, and longer ones, than it remembers', () => {
    const ids = Array.from({ length: 2500 }, (_, at) => String(at).repeat(at % 500 ? 1 : 1000));
    const root = parseXml(`<r>${ids.map((id) => `<c id="${id}"/>`).join('')}</r>`);
    expect(children(root).map(({ attributes }) => attributes.id)).toEqual(ids);
  });

  it('gives the same tag the namespace of each place where it stands', () => {
    const root = parseXml('<r><a xmlns:p="one"><p:c/></a><a xmlns:p="two"><p:c/></a></r>');
    expect(children(root).map((a) => children(a)[0].namespace)).toEqual(['one', 'two']);
    expect(() => parseXml('<r><p:c/></r>')).toThrow('the namespace prefix "p" is not declared');
  });
});
