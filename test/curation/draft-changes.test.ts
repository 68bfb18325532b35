import { expect, it } from 'vitest';
import { mappedSource } from '../support/mapped-source.js';
import { response, titled } from '../support/records.js';

const LATER = { datestamp: '2025-02-01' };

it('undoes and rekeys a draft, which is published with the identifiers that it had', async () => {
  const museum = await mappedSource({ draft: true, rules: [{ skip: 'titles', if: '^test' }] });
  const send = (...records) => (museum.write('in.xml', response(records)), museum.load('in.xml'));
  await send(titled('a', 'A'), titled('b', 'B'), titled('c', 'test'));
  expect(await museum.run('diff', 'museum')).toMatchObject({ created: 2 });
  const { identifier } = await museum.run('explain', 'a');
  await museum.run('takedown', 'b', '--reason', 'Asked');

  await send(titled('a', 'test', LATER), titled('c', 'test again', LATER));
  expect(await museum.run('diff', 'museum')).toMatchObject({ updated: 0, deleted: 1 });
  await museum.run('undo', 'museum');
  await send(titled('new-a', 'A'), titled('new-b', 'B'));
  await museum.run('source', 'rekey', 'museum', '--by', 'titles');
  expect(await museum.records()).toEqual([]);

  await museum.run('source', 'publish', 'museum');
  expect(await museum.records()).toMatchObject([{ id: identifier, sourceIdentifier: 'new-a' }]);
});
