import { expect, it } from 'vitest';
import { c, did, ead2002, listing } from '../support/ead.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { serve } from './support.js';

it.each(OWN_STORES)('$name gives a component its place among the live ones', async (kind) => {
  const store = await newStore(kind);
  await store.load(ead2002(listing(...[...'ABCD'].map((title) => c(did(title))))));
  const idOf = Object.fromEntries((await store.records()).map(({ title, id }) => [title, id]));
  await store.writer.rule({ recordId: idOf.B, kind: 'takedown', reason: 'requested' });
  const server = await serve(store.reader);
  const ask = async (title, fields) =>
    (await server.data(`{ record(identifier: "${idOf[title]}") { ${fields} } }`)).record;
  const place = async (title) => {
    const { siblings } = await ask(
      title,
      'siblings { position totalCount previous { title } next { title } }',
    );
    return (
      siblings && [
        siblings.previous?.title,
        `${siblings.position} of ${siblings.totalCount}`,
        siblings.next?.title,
      ]
    );
  };
  expect(await Promise.all(['A', 'B', 'C', 'D', 'Harbour Board'].map(place))).toEqual([
    [undefined, '1 of 3', 'C'],
    null,
    ['A', '2 of 3', 'D'],
    ['C', '3 of 3', undefined],
    null,
  ]);

  const past = async (skip) => {
    const { children } = await ask('Harbour Board', `children(skip: ${skip}) { nodes { title } }`);
    return children.nodes.map(({ title }) => title).join('');
  };
  expect(await Promise.all([0, 1, 2, 3, 99].map(past))).toEqual(['ACD', 'CD', 'D', '', '']);
  await expect(past(-1)).rejects.toThrow();
});
