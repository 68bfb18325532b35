import { expect, it } from 'vitest';
import { withhold } from '../../model/withhold.js';

it.each([
  ['kuvä 1.jpg', 'kuv%C3%A4%201.jpg'],
  ['kuv%C3%A4%201.jpg', 'kuvä 1.jpg'],
  ['kuvä%201.jpg', 'kuv%C3%A4%201.jpg'],
  ['100%.jpg', '100%.jpg'],
])('a gated %s is also withheld as %s', (gated, repeated) => {
  const text = `See http://media.example.org/${repeated} too`;
  expect(withhold(text, [`https://media.example.org/${gated}`])).toBe('See [withheld] too');
});

it.each(['http://x', 'http://held'])('the placeholder %s is not found in words', (gated) => {
  expect(withhold(`A box held at ${gated}`, [gated])).toBe('A box held at [withheld]');
});
