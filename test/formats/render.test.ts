import fc from 'fast-check';
import { expect, it } from 'vitest';
import { render } from '../../formats/render.js';
import { metadataOf } from '../../model/record.js';

const PIECES = ['<metadata>', '</metadata>', '<about>', '</about>', 'ä', '𝄞', ' '];
const text = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(''));

it('finds the metadata again, whatever it and the provenance hold', () => {
  const hop = fc.record({
    baseUrl: text,
    identifier: text,
    metadataNamespace: text,
    datestamp: fc.oneof(text, fc.constant('2024-03-01')),
    harvestDate: fc.oneof(text, fc.constant('2024-03-02T10:00:00Z')),
    altered: fc.boolean(),
  });
  fc.assert(
    fc.property(text, fc.array(hop, { maxLength: 3 }), (inner, chain) => {
      const written = `<root>${inner}</root>`;
      const rendering = render({ write: () => written }, {}, chain);
      expect(metadataOf(rendering).toString()).toBe(written);
    }),
  );
});
