import { describe, expect, it } from 'vitest';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, findingAid, record, response } from '../support/records.js';
import { CC0, curatedFolder, unit } from './support.js';
import { undoableStore } from './undo-support.js';

const item = (id, ...identifier) => record(id, dc({ title: `Item ${identifier[0]}`, identifier }));
const table = (text) => ({ map: { name: 'pairs.csv', text } });
const idsOf = async (store) =>
  Object.fromEntries(Object.entries(await store.published()).map(([key, { id }]) => [key, id]));

describe.each(OWN_STORES)('rekey in $name', (kind) => {
  it.each([{}, { full: true, acceptDeletions: true }])(
    'follows by a field, after a run with %o',
    async (options) => {
      const store = await undoableStore(kind);
      const all = (p) => [
        item(`${p}1`, 'A', 'issn'),
        item(`${p}2`, 'B', 'issn'),
        item(`${p}3`, 'C'),
        item(`${p}4`, 'C'),
      ];
      await store.send([
        ...all('old'),
        item('old5', 'E'),
        item('stays', 'F'),
        item('dropped', 'F'),
      ]);
      const before = await idsOf(store);
      for (const id of ['old2', 'old3', 'old5']) await store.rule(id, 'takedown');
      await store.send([...all('new'), item('stays', 'F')], options);

      const plan = await store.rekey({ by: 'identifiers', dryRun: true });
      expect(plan.pairs.map(({ from, to }) => [from, to])).toEqual([
        ['old1', 'new1'],
        ['old2', 'new2'],
      ]);
      expect(plan.refused.map(({ from }) => from)).toEqual(['old3', 'old4']);
      expect(plan.rulingsLeft.map((each) => each.sourceIdentifier)).toEqual(['old3', 'old5']);
      expect(await idsOf(store)).toHaveProperty('new2');
      await expect(store.rekey({ by: 'identifiers', ifVersion: 'other' })).rejects.toThrow(
        'have changed',
      );

      await store.rekey({ by: 'identifiers', ifVersion: plan.version });
      await store.send(all('new'));
      const after = await idsOf(store);
      expect(after).toMatchObject({ new1: before.old1, stays: before.stays });
      expect(Object.keys(after).filter((id) => /old1|2/.test(id))).toEqual([]);
      expect((await store.rekey({ by: 'identifiers' })).pairs).toEqual([]);
      await store.undo({ run: 2 });
      expect((await idsOf(store)).new1).toBe(before.old1);
    },
  );

  it.each(['before', 'after'])(
    'follows a finding aid by a table, %s the new records come',
    async (when) => {
      const store = await undoableStore(kind);
      const aid = (id, ...units) => record(id, findingAid(id, 'Fonds', ...units));
      await store.send([
        aid('old', unit('a', CC0, {}, unit('b', CC0)), unit('c', CC0), unit('d', CC0)),
      ]);
      const before = await idsOf(store);
      for (const id of ['old#c', 'old#d']) await store.rule(id, 'takedown');
      const send = () =>
        store.send([
          aid('new', unit('a', CC0, {}, unit('b', CC0), unit('e', CC0)), unit('c', CC0)),
        ]);
      if (when === 'after') await send();
      const { rulingsLeft } = await store.rekey(table('Old;New\r\n"old"; new\r\n\r\n'));
      expect(rulingsLeft.map((each) => each.sourceIdentifier)).toEqual(
        when === 'after' ? ['old#d'] : [],
      );
      if (when === 'before') await send();

      expect(await idsOf(store)).toEqual({
        new: before.old,
        'new#a': before['old#a'],
        'new#b': before['old#b'],
        'new#e': expect.any(String),
      });
      const published = await store.published();
      expect(published['new#e'].parentId).toBe(before['old#a']);
      expect(published.new.xml.join().match(/Title of \w/g)).toEqual([
        'Title of a',
        'Title of b',
        'Title of e',
      ]);
    },
  );
});

it('shows its pairs, refuses those in doubt, and says what is wrong with a table', async () => {
  const folder = await curatedFolder(response([...'abcdef'].map((id) => item(id, id))), {
    'pairs.csv': Buffer.from('\ufeffa\t1\nb\t2\nb\t3\nc\t4\nd\t4\ne\tf\nz\t9\n', 'utf16le'),
    'broken.csv': 'a,1\nb\n',
  });
  const rekey = (...args) => folder.run('source', 'rekey', 'museum', ...args);
  await folder.run('takedown', 'c');
  const { status, stdout } = await rekey('--map', 'pairs.csv');
  expect(status).toBe(3);
  expect(stdout).toMatch(
    /^Pairs: 1\n {2}a -> 1\n\nRefused: 6\n.*listed both.*no successor: 1\n {2}c: Takedown.*Rekeyed: 1/s,
  );
  expect((await folder.json('explain', '1')).title).toBe('Item a');
  expect((await rekey('--map', 'broken.csv')).stderr).toContain(
    'broken.csv: line 2: expected two columns',
  );
  expect((await rekey('--by', 'colour')).stderr).toContain('"colour" is no field');
  expect((await rekey()).status).toBe(2);
});
