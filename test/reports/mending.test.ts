import { expect, it, onTestFinished, vi } from 'vitest';
import { mappedSource } from '../support/mapped-source.js';
import { dc, numbered, record, response } from '../support/records.js';

async function sourceOf(records) {
  const museum = await mappedSource({}, { 'in.xml': response(records) });
  await museum.load('in.xml');
  return museum;
}

it('suggests mapping an unknown type only where a record has no other', async () => {
  const museum = await sourceOf([
    record('a', dc({ title: 'A', type: ['Article', 'accepted version'] })),
    record('b', dc({ title: 'B', type: 'Blorp' })),
  ]);
  const { fields, suggestions } = await museum.run('report', 'museum');
  expect(fields.types.inDoubt.count).toBe(2);
  expect(suggestions.filter(({ yaml }) => yaml?.includes('map: types'))).toMatchObject([
    { count: 1, yaml: expect.stringContaining('values: { "Blorp": TYPE }') },
  ]);
});

it('shows the progress of a slow report on standard error', async () => {
  const museum = await sourceOf(numbered(200));
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 6000));
  onTestFinished(() => clock.mockRestore());
  const { stdout, stderr } = await museum.sheaf('report', 'museum', '--json');
  expect(stderr).toContain('museum: 50%, 100 records');
  expect(JSON.parse(stdout).records).toBe(200);
});
