import fc from 'fast-check';
import { expect, it } from 'vitest';
import { periodsOf } from '../../web/overview/periods.js';
import { webAddress } from '../../web/text/web-address.js';
import { indented } from '../../web/text/xml.js';

it('puts every year in exactly one of a few periods', () => {
  const counts = fc.array(
    fc.tuple(fc.integer({ min: -50_000, max: 9999 }), fc.integer({ min: 1, max: 500 })),
  );
  fc.assert(
    fc.property(counts, (years) => {
      const periods = periodsOf(years);
      const has = ({ from = -Infinity, to = Infinity }, year) => year >= from && year <= to;
      const sum = (pairs) => pairs.reduce((total, [, count]) => total + count, 0);
      expect(periods.length).toBeLessThanOrEqual(27);
      for (const [year] of years) expect(periods.filter((each) => has(each, year))).toHaveLength(1);
      for (const period of periods)
        expect(period.count).toBe(sum(years.filter(([year]) => has(period, year))));
    }),
  );
});

it('indents XML, and changes nothing but space in any text', () => {
  expect(indented('<a> <b>x <i>y</i></b><c></c><d/></a>')).toBe(
    '<a>\n  <b>x <i>y</i>\n  </b>\n  <c></c>\n  <d/>\n</a>',
  );
  const unit = fc.constantFrom('<', '>', '/', '<a>', '</a>', '<!--', ' ', 'x');
  const solid = (text) => text.replace(/\s/g, '');
  fc.assert(fc.property(fc.string({ unit }), (text) => solid(indented(text)) === solid(text)));
});

it.each([
  [' HTTPS://Example.org/a ', 'https://example.org/a'],
  ['http://example.org', 'http://example.org/'],
  ['javascript://example.org/%0Aalert(1)', undefined],
  ['java\nscript:alert(1)', undefined],
  ['data:text/html,http://example.org', undefined],
  ['//example.org', undefined],
  ['https://example.org and more words', undefined],
  ['http://[', undefined],
])('reads %j as the web address %s', (text, address) => {
  expect(webAddress(text)).toBe(address);
});
