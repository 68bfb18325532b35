import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyXmlReader } from '../../formats/any-xml/index.js';
import { unordered } from '../../formats/selectors/plain-path.js';
import { viewOf } from '../../formats/selectors/view.js';
import { select } from '../../formats/selectors/xpath.js';
import { parseXml } from '../../xml/reader.js';

const RECORD = `<a y="1" x="2">3<b x="4">5<a x="6|/">7<b y="8">9</b></a><b>10</b></b>
  <div x="11"><a>12</a><a y="13">14<div>15</div></a></div>16<b y="17" x="18">19</b></a>`;

it('selects by a plain path what the library does, in the same order', () => {
  const view = viewOf(parseXml(RECORD), anyXmlReader);
  const step = fc.constantFrom(
    ...['.', 'a', 'b', 'div', '*', '@x', '@y', 'text()'],
    ...['a[1]', '*[last()]', '*[@x="6|/"]', '*[a/@y | b]'],
  );
  const path = fc
    .tuple(
      fc.constantFrom('', '', '/', '//'),
      step,
      fc.array(fc.tuple(fc.constantFrom('/', '//'), step), { maxLength: 2 }),
    )
    .map((parts) => parts.flat(2).join(''));
  fc.assert(
    fc.property(fc.array(path, { minLength: 1, maxLength: 2 }), (paths) => {
      const selector = paths.join(' | ');
      expect(unordered(selector)).toBeDefined();
      // In brackets it is no plain path.
      expect(select(selector, view)).toEqual(select(`(${selector})`, view));
    }),
  );
});
