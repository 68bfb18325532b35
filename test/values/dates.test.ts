import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { description } from '../../model/description.js';
import { cleanContent } from '../../model/values/clean.js';
import { yearOf } from '../../model/values/year.js';
import { yearsOf } from '../../model/values/date-years.js';

/** Years as `from..to`, and the texts that name them. */
const DATES = {
  '1923..1923': `1923 | [1923] | (1923) | 1923? | [1923?] | 1923. | ca. 1923 | c.1923 | circa 1923 | um 1923
    | c1923 | ©1923 | cop. 1923 | 1923, c1921 | 1923 [c1921] | 1932 [i.e. 1923] | [19]23 | 1923~ | 1923%
    | 1923-06 | 1923-06-XX | 1923-00-00 | 19230605 | 192306 | 1923/6/5 | 1923_06_05 | 5.6.1923 | 06-05-1923
    | 6.1923 | 05-Jun-1923 | June 5, 1923 | 1923 June 1-6 | 1923. június 5. | Spring 1923 | 1923年06月05日
    | 1923-06-05T10:00:00-0500 | 1923-06-05 10:00:00 +0200 | 1923-06-05-05:00 | 1923, revised 1990
    | 1923, n.d. | MCMXXIII | 1341 AH / 1923 | 1341 [1923] | 5683 [1923] | 1923 CE | AD 1923 | １９２３
    | 1923 (Herstellung) | 5 de junio de 1923 | May 3 c. 1923 | 1923 10:30 a.m. | 1923-06-05T00:00 | 1923-06-05/1923-06-07`,
  '1937..1941': `1937-1941 | 1937 – 1941 | 1937/1941 | 1937-41 | 1937/41 | (1937-1941) | ca. 1937-1941
    | [between 1937 and 1941] | 1937 to 1941 | 1937-02-03/1941-04 | 1937-02-03-1941-04-05 | [1937..1941]
    | 3.2.1937-5.4.1941 | 1937; 1938; 1941 | 1941, 1937 | 1937-1941 (bulk 1938-1939) | 1937?-1941?
    | 19371941 | May 1937-June 1941 | 1937 December 30 - 1941 May 5 | c1937-c1941 | 1937 - 1941`,
  '1920..1929': `1920s | 1920's | [192-] | [192-?] | 192? | 192u | 192X | 1920er Jahre | années 1920 | 1920-luku`,
  '1940..1959': 'circa 1940s-1950s',
  '1800..1899': `18-- | [18--?] | 18XX | 18uu | 1800s | 19th century | 19th cent. | 19. Jh. | XIXe siècle
    | siglo XIX | sec. XIX | secolul al XIX-lea | 19de eeuw | 19th century CE`,
  '1850..1899': 'late 19th century | 2. Hälfte 19. Jh.',
  '1700..1899': '18th-19th centuries | 18./19. Jahrhundert',
  '2001..2001': '2001-21 | 2001-05 | 2001/02',
  '1929..': '1929- | 1929/.. | [1929-] | 1929-9999 | 1929/',
  '1450..1450': 'ca. 1450 | March 1450 | 3rd May 1450 | um 1450',
  '950..1100': '0950-1100 | 950-1100',
  '800..800': 'ca. 800 | 800 AD | A.D. 800 | 0800',
  '-300..-300':
    '300 BC | 300 B.C.E. | ca. 300 v. Chr. | 300 av. J.-C. | 300 a.C. | -0300 | 15 March 300 BC',
  '-300..-200': '300-200 BC | 300 BC - 200 BC | -0300/-0200',
  '-44..14': '44 BC - AD 14',
  '-500..-401': '5th century BC',
  '-12000..-12000': 'Y-12000 | 12,000 BCE',
  '..': `n.d. | undated | 0000 | 0000-00-00 | 0001-01-01 | 9999 | 196 | 12345 | 09-06-20 | before 1900 | after 1900
    | ../1900 | 1910-1901 | 200-300 BC | 1320 AH | AH 1320 | 1390 هـ.ش | 2558 | 5780 | 2000 BP | Samvat 1950 | Box 1234
    | MONTHS_WITHHELD:1200 | info:eu-repo/date/embargoEnd/2030-01-01 | Embargoed until 2030 | Updated 2010 | Collected: 1990/1995
    | 44baf1e1-1997-4516-8c6a-b1a626c4f565 | https://example.org/1923 | XXXX | uuuu | 昭和40年`,
};

describe('a date as a cataloguer writes it', () => {
  it.each(Object.entries(DATES))('names %s', (expected, texts) => {
    for (const text of texts.split(/\s+\| /)) {
      const { fromYear = '', toYear = '' } = yearsOf(text);
      expect.soft(`${fromYear}..${toYear}`, text).toBe(expected);
    }
  });

  it.each([
    ['300', { era: 'bce' }, -300],
    ['300-200', { era: 'B.C.' }, -300],
    ['300 BC', { era: 'bce' }, -300],
    ['800', { era: 'ce', calendar: 'gregorian' }, 800],
    ['1700', { calendar: 'Julian' }, 1700],
    ['1920', { calendar: 'hijri' }, undefined],
    ['1920', { era: 'Saka' }, undefined],
  ])('%s with %j begins in %s', (text, reckoning, year) => {
    expect(yearsOf(text, reckoning).fromYear).toBe(year);
  });

  it('never gives a range that runs backwards, or a year that is none', () => {
    const pieces = [
      '19',
      '1',
      '00',
      '1850',
      '-',
      '/',
      ' ',
      '?',
      's',
      'BC',
      'AD',
      'x',
      '[',
      'th c.',
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
        const { fromYear = 1, toYear = fromYear } = yearsOf(text);
        expect(Number.isInteger(fromYear) && fromYear !== 0 && fromYear <= toYear).toBe(true);
        expect(toYear).toBeLessThan(2100);
      }),
      { numRuns: 1000 },
    );
  });
});

describe("a record's year", () => {
  const DEPOSIT = '2015-03-10T14:02:11Z';

  it.each([
    [[DEPOSIT], 2015],
    [['2017-01-01T00:00:00Z', DEPOSIT, 'NO_RESTRICTION'], 2015],
    [[DEPOSIT, '2015-03-10', '2016'], 2016],
    [[DEPOSIT, 'n.d.'], undefined],
    [[DEPOSIT, '2558'], undefined],
    [['2014-12-22', '2007-09-13'], 2007],
    [['1990', 'Issued=2004'], 2004],
    [['Accessioned=2015-03-10', 'Copyrighted=1987'], 1987],
    [['Submitted=2003', 'Issued=2004-01-01T00:00:00Z'], 2004],
    [[`Created=${DEPOSIT}`, '1987'], 1987],
    [[`Available=${DEPOSIT}`], 2015],
    [['Available=2030-01-01', 'Updated=2020', 'Coverage=1850', 'Collected=1999'], undefined],
    [['2030-01-01', 'info:eu-repo/date/embargoEnd/2030-01-01', DEPOSIT], 2015],
    [['Production=1920', 'Design=1900'], 1920],
  ])('of %j is %s', (written, year) => {
    const dates = written.map((date) => {
      const [value, type] = date.split('=').reverse();
      return { value, type };
    });
    const content = cleanContent({ kind: 'resource', description: description({ dates }) });
    expect(yearOf(content)).toBe(year);
  });
});
