import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyXmlReader } from '../../formats/any-xml/index.js';
import { stringValue, viewOf, type ViewNode } from '../../formats/selectors/view.js';
import { evaluate, select } from '../../formats/selectors/xpath.js';
import { parseXml } from '../../xml/reader.js';

const RECORD = `<a y="1" x="2">3<b x="4">5<a x="6|/">7<b y="8">9</b></a><b>10</b></b><div x="11"><a>12</a><a y="13">14<div>15</div></a></div>16<b y="17" x="18">19</b></a>`;

it('selects what the library does by itself, in the same order', () => {
  const view = viewOf(parseXml(RECORD), anyXmlReader);
  const step = fc.constantFrom(
    ...['.', '..', 'a', 'b', 'div', '*', '*', '@x', '@y', 'text()'],
    ...['a[1]', '*[last()]', '*[@x="6|/"]', '*[a/@y | b]', '(b, a)', '(* except a)[1]'],
    ...[
      'descendant::a',
      'ancestor::*',
      'ancestor::*[1]',
      'following-sibling::*',
      'preceding-sibling::*',
    ],
  );
  const path = fc
    .tuple(
      fc.constantFrom('', '', '/', '//'),
      step,
      fc.array(fc.tuple(fc.constantFrom('/', '//'), step), { maxLength: 2 }),
    )
    .map((parts) => parts.flat(2).join(''));
  const nodes = fc.oneof(
    path,
    fc
      .tuple(path, fc.constantFrom('|', 'except', 'intersect'), path)
      .map((parts) => parts.join(' ')),
  );
  const around = fc.constantFrom(
    '#',
    '#',
    '(#)[2]',
    '(#)/position()',
    'count(#)',
    'reverse(#)',
    'distinct-values(#)',
    'distinct-values((#)/string())',
  );
  fc.assert(
    fc.property(nodes, around, (inner, outer) => {
      const selector = outer.replace('#', inner);
      const expected = evaluate(selector, view, {}).map((item) =>
        typeof item === 'object' ? stringValue(item as ViewNode) : String(item),
      );
      expect(select(selector, view).map(({ value }) => value)).toEqual(expected);
    }),
  );
});

it('sorts the nodes of a sequence, and keeps its values in the order as written', () => {
  const view = viewOf(parseXml('<r><id>7</id><doi>10.1/x</doi></r>'), anyXmlReader);
  const valuesOf = (selector) => select(selector, view).map(({ value }) => value);
  expect(valuesOf('(doi, id, doi)/text()')).toEqual(['7', '10.1/x']);
  expect(valuesOf('(doi, id, doi)/string()')).toEqual(['10.1/x', '7', '10.1/x']);
});
