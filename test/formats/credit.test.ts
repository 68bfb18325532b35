import { expect, it } from 'vitest';
import { creditFor } from '../../formats/credit.js';

it.each([
  [
    ['Ida Lens', 'Town Museum'],
    ['Gift of the pilots'],
    'Ida Lens; Town Museum; Gift of the pilots',
  ],
  [['Ida Lens', 'Town Museum'], ['Photo: IDA LENS.'], 'Town Museum; Photo: IDA LENS.'],
  [['Ida'], ['Idaho Museum'], 'Ida; Idaho Museum'],
  [['Ida Lens', 'Ida Lens'], [], 'Ida Lens'],
  [[], [], undefined],
])('credits %j and %j once each', (names, lines, credit) => {
  expect(creditFor(names, lines)).toBe(credit);
});
