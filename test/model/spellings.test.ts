import { describe, expect, it } from 'vitest';
import { specPartFor } from '../../model/set-spec.js';
import { normaliseLanguage } from '../../model/values/language-tags.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { normaliseTime } from '../../model/time.js';
import { yearsOf } from '../../model/values/date-years.js';

describe('one thing in many spellings', () => {
  it.each([
    [
      'https://rightsstatements.org/page/InC/1.0/?language=en',
      'http://rightsstatements.org/vocab/InC/1.0/',
    ],
    [
      ' HTTP://RightsStatements.org/vocab/noc-us/1.0 ',
      'http://rightsstatements.org/vocab/NoC-US/1.0/',
    ],
    [
      'https://creativecommons.org/licenses/by-sa/3.0/de/legalcode',
      'http://creativecommons.org/licenses/by-sa/3.0/de/',
    ],
    [
      'creativecommons.org/publicdomain/zero/1.0/deed.pt_BR',
      'http://creativecommons.org/publicdomain/zero/1.0/',
    ],
    ['http://rightsstatements.org/vocab/NoC-US/1.0/../../InC/1.0/', undefined],
    ['http://rightsstatements.org/vocab/Free/1.0/', undefined],
    ['https://example.org/creativecommons.org/licenses/by/4.0/', undefined],
    ['Not under http://creativecommons.org/licenses/by/4.0/', undefined],
  ])('the statement %s is %s', (written, uri) => {
    expect(recogniseStatement(written)?.uri).toBe(uri);
  });

  it.each([
    [' 2024-03-05 ', '2024-03-05'],
    ['2024/3/5', '2024-03-05'],
    ['2024-03-05T10:00:00.250Z', '2024-03-05T10:00:00Z'],
    ['2024-03-05 01:00:00+02:00', '2024-03-04T23:00:00Z'],
    ['9999-12-31T23:59:59-05:00', '9999-12-31T23:59:59Z'],
    ['0001-01-01T00:00:00+01:00', '0001-01-01T00:00:00Z'],
    ['0000-01-01', '0001-01-01'],
    ['2024-02-30', undefined],
    ['05/03/2024', undefined],
  ])('the datestamp %s is %s', (written, normal) => {
    expect(normaliseTime(written)).toBe(normal);
  });

  it.each([
    ['1984', 1984, 1984],
    ['1901-1910', 1901, 1910],
    ['2001-02-03/2004', 2001, 2004],
    ['3.2.1950', 1950, 1950],
    ['-0450', -450, -450],
    ['44 BC', -44, -44],
    ['0000', undefined, undefined],
    ['before 1900', undefined, undefined],
    ['1910-1901', undefined, undefined],
  ])('the date %s names the years %s to %s', (text, fromYear, toYear) => {
    expect(yearsOf(text)).toEqual({ fromYear, toYear });
  });

  it.each(['de', 'ger', 'deu', 'DE', 'de-AT', 'de_DE', 'German'])('%s is German', (tag) => {
    expect(normaliseLanguage(tag)).toBe('de');
  });

  it('gives distinct names distinct, legal setSpecs', () => {
    expect(['a b', 'a_b', 'a~20b', 'Åbo'].map(specPartFor)).toEqual([
      'a~20b',
      'a_b',
      'a~7E20b',
      '~C3~85bo',
    ]);
  });
});
