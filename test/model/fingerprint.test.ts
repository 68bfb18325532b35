import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fingerprint } from '../../model/hash.js';

// Stores hold these digests, so another value would give every record a new datestamp.
it('is the start of the SHA-256 of its values, each ended by a NUL, whatever their size', () => {
  const text = fc
    .tuple(fc.string({ unit: 'binary' }), fc.constantFrom('', '\ud800'), fc.constantFrom(1, 9000))
    .map(([some, surrogate, times]) => (some + surrogate).repeat(times));
  const value = fc.oneof(text, text.map(Buffer.from), fc.constant(undefined));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 4 }), (values) => {
      const hash = createHash('sha256');
      for (const each of values) hash.update(each ?? '').update('\0');
      expect(fingerprint(...values)).toBe(hash.digest('base64url').slice(0, 20));
    }),
    { seed: 1 },
  );
});
