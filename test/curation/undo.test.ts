import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { listHeldDeletions } from '../../curation/deletions.js';
import { undo } from '../../curation/undo.js';
import { openWriteStore } from '../../publishing/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { OWN_STORES } from '../support/own-stores.js';
import {
  component,
  dc,
  deleted,
  findingAid,
  numbered,
  record,
  response,
  titled,
} from '../support/records.js';
import {
  artefact,
  CC0,
  CC_BY,
  curatedFolder,
  imageOf,
  IN_COPYRIGHT,
  PROSE,
  unit,
} from './support.js';
import { undoableStore } from './undo-support.js';

const on = (day) => ({ datestamp: `2025-02-${String(day).padStart(2, '0')}` });
const untitled = (id, day = 1) => record(id, dc({ subject: 'Harbours' }), on(day));
const object = (id, rights, title, day = 1) => record(id, artefact(id, rights, { title }), on(day));
const internal = (xml) => xml.replace(/<(c|archdesc) /, '<$1 audience="internal" ');
const FULL = { full: true, acceptDeletions: true };

describe.each(OWN_STORES)('undo in $name', (kind) => {
  it('shows a bad run, takes it back, and keeps it undone until a later version comes', async () => {
    const store = await undoableStore(kind);
    const good = (id) => record(id, dc({ title: `Title of ${id}`, creator: 'Ann' }));
    await store.send([...numbered(20, good), untitled('waiting')]);
    const before = await store.published();
    const bad = [
      ...numbered(12, (id) => titled(id, 'Untitled', on(1))),
      untitled('r12'),
      deleted('r13'),
      titled('new'),
      titled('waiting', 'Untitled', on(1)),
    ];
    const { warnings } = await store.send(bad, FULL);
    expect(warnings.join()).toContain(
      'looks like an accident: 12 titles were replaced by one value, "Untitled"; the field creators was emptied in 12 records; 7 of 20 records were deleted',
    );
    await store.send(bad, FULL);
    const diff = await store.diff();
    expect(diff).toMatchObject({ run: 2, created: 2, updated: 12, deleted: 7, quarantined: 1 });
    expect(diff.fields.map(({ field, changed }) => [field, changed])).toEqual([
      ['titles', 12],
      ['creators', 12],
    ]);
    expect(diff.fields[0].examples[0]).toEqual({
      identifier: 'r0',
      before: ['Title of r0'],
      after: ['Untitled'],
    });

    const moved = await store.restampedBy(() =>
      store.undo({ reason: 'Bad export', author: 'ann' }),
    );
    expect(moved).toHaveLength(21);
    expect(moved).not.toContain('r12');
    expect(await store.published()).toEqual(before);
    expect((await store.quarantine()).map(({ identifier }) => identifier)).toEqual(['waiting']);
    expect(await store.undo()).toMatchObject({ run: 2, alreadyUndone: true });
    expect(await store.writer.tables.log({ limit: 5 })).toMatchObject([
      { action: 'undo', author: 'ann', reason: 'Bad export' },
    ]);

    const redated = bad.map((each, at) =>
      at < 3 ? each.replace('2025-02-01', '2025-02-09') : each,
    );
    const again = await store.send(redated, FULL);
    expect(again).toMatchObject({ unchanged: 16, vanished: 0 });
    expect(again.warnings.join()).toContain('has been undone, and stays so');
    expect(await store.published()).toEqual(before);

    await store.send([
      titled('r0', 'Mended', on(10)),
      titled('new', 'Mended too', on(10)),
      deleted('r13', '2025-02-10'),
    ]);
    expect(await store.titles()).toEqual(expect.arrayContaining(['Mended', 'Mended too']));
    expect(await store.titles()).not.toContain('Title of r13');
    expect(await store.send([bad[1]], { acceptUndone: true })).toMatchObject({ updated: 1 });
  });

  it('goes on where an interrupted undo stopped, also in a copy of the store', async () => {
    const store = await undoableStore(kind);
    const files = (title, day) =>
      response([
        record(
          'aid',
          findingAid('aid', 'Fonds', ...numbered(3, (id) => unit(id, CC0, { title }))),
          on(day),
        ),
        titled('a', title, on(day)),
      ]);
    await store.load(files('Good', 1));
    await store.load(files('Bad', 2));
    await expect(store.undo({}, AbortSignal.abort())).rejects.toThrow('run it again');
    await store.send([titled('b')]);
    expect(await store.diff()).toMatchObject({ run: 2, undo: 'interrupted' });

    for (const other of OWN_STORES) {
      const place = await other.location();
      expect((await callSheaf(['copy', store.place, '--store', place])).status).toBe(0);
      const copy = await openWriteStore(place);
      expect(await undo(copy, { source: 'partner' })).toMatchObject({ run: 2, restored: 5 });
      expect(await undo(copy, { source: 'partner', run: 3 })).toMatchObject({ removed: 1 });
      await copy.close();
    }
    await store.undo();
    expect(await store.titles()).toEqual(['Fonds', 'Good', 'Good', 'Good', 'Good', 'Title of b']);
    expect((await store.published()).aid.xml.join()).toMatch(/<ead.*(Good.*){3}/s);
  });

  it('keeps five runs with changes, and one that warned for 30 days', async () => {
    const store = await undoableStore(kind);
    await store.send(numbered(6));
    await store.send(numbered(6, (id) => titled(id, 'Untitled', on(1))));
    for (let day = 2; day < 8; day++) await store.send([titled('r0', `Day ${day}`, on(day))]);
    await store.send([titled('r0', 'Day 7', on(9))]);
    expect((await store.diff()).kept).toEqual([8, 7, 6, 5, 4, 2]);
    await expect(store.undo({ run: 3 })).rejects.toThrow('These runs are kept: 8, 7, 6, 5, 4, 2');

    vi.setSystemTime(Date.now() + 29 * 86_400_000);
    await store.send([]);
    expect((await store.diff(2)).warnings).toHaveLength(1);
    vi.setSystemTime(Date.now() + 2 * 86_400_000);
    await store.send([titled('r0', 'Day 7', on(9))]);
    expect((await store.diff()).kept).toEqual([8, 7, 6, 5, 4]);
    const slices = [];
    for await (const { runSteps = [] } of store.writer.dump()) slices.push(...runSteps);
    expect(slices.map(({ runId, replaced }) => [runId, replaced.length])).toEqual(
      [4, 5, 6, 7, 8].map((id) => [id, 1]),
    );
  });
});

describe('an undo', () => {
  it('of an earlier run leaves what later runs changed, and rulings stay', async () => {
    const store = await undoableStore();
    await store.send(numbered(3));
    await store.send(numbered(3, (id) => titled(id, 'Bad', on(1))));
    await store.send([titled('r0', 'Later', on(2))]);
    await store.rule('r1', 'takedown');
    const { warnings } = await store.undo({ run: 2 });
    expect(warnings).toEqual([expect.stringMatching(/left alone, as a later run.*: r0$/)]);
    expect(await store.titles()).toEqual(['Later', 'Title of r2']);
    await store.lift('r1');
    expect(await store.titles()).toContain('Title of r1');
  });

  it('opens nothing that the partner restricted, in that run or since, but mends lost rights', async () => {
    const store = await undoableStore();
    const ids = ['closed', 'prose', 'untitled', 'silent', 'later', 'gone'];
    await store.send(ids.map((id) => object(id, CC0, 'Good')));
    await store.send([
      object('closed', IN_COPYRIGHT, 'Bad', 2),
      object('prose', PROSE, 'Bad', 2),
      object('untitled', IN_COPYRIGHT, '', 2),
      object('silent', '', 'Bad', 2),
      object('later', CC0, 'Bad', 2),
      deleted('gone', '2025-02-02'),
    ]);
    await store.send([
      object('later', IN_COPYRIGHT, 'Bad', 3),
      object('gone', IN_COPYRIGHT, '', 3),
    ]);
    await store.undo();
    await store.undo({ run: 2 });
    await store.reprocess();
    const open = async () => {
      const seen = JSON.stringify(await store.published());
      return ids.filter((id) => seen.includes(imageOf(id)));
    };
    expect(await store.titles()).toEqual(ids.map(() => 'Good'));
    expect(await open()).toEqual(['silent']);
    expect((await store.published()).closed.body.tier.statement).toBe(IN_COPYRIGHT);

    await store.send([object('closed', CC0, 'Good', 1), object('silent', '', 'Bad', 2)]);
    expect(await open()).toEqual(['silent']);
    await store.send([object('closed', CC0, 'Good', 4)]);
    expect(await open()).toEqual(['closed', 'silent']);
    await store.send([object('closed', IN_COPYRIGHT, 'Bad', 5)]);
    expect(await open()).toEqual(['silent']);
  });

  it.each([
    ['a component', (a, b) => [internal(a), b], ['Fonds', 'Good b']],
    [
      'a scan',
      (a, b) => [a.replace('<dao ', '<dao audience="internal" '), b],
      ['Bad a', 'Fonds', 'Good b'],
    ],
    [
      'a component that has lost its id',
      (a, b) => [internal(a).replace('id="a"', ''), b],
      ['Bad b', 'Fonds'],
    ],
  ])('does not bring back %s that is marked internal', async (_, mark, titles) => {
    const store = await undoableStore();
    const units = (word) => ['a', 'b'].map((id) => unit(id, CC0, { title: `${word} ${id}` }));
    await store.load(findingAid('aid', 'Fonds', ...units('Good')));
    await store.load(findingAid('aid', 'Fonds', ...mark(...units('Bad'))));
    expect((await store.undo()).internal).toBe(1);
    expect(await store.titles()).toEqual(titles);
    expect(JSON.stringify(await store.published())).not.toContain(imageOf('a'));
  });

  it('does not bring back what was deleted, and has been marked internal since', async () => {
    const store = await undoableStore();
    const aid = (id, day, ...units) => record(id, findingAid(id, 'Fonds', ...units), on(day));
    const [a, b] = [unit('a', CC0), unit('b', CC0)];
    await store.send([aid('x', 1, a, b), aid('y', 1, a)]);
    await store.send([aid('x', 2, b), deleted('y', '2025-02-02')]);
    await store.send([aid('x', 3, internal(a), b), internal(aid('y', 3, a))]);
    await store.undo();
    await store.undo({ run: 2 });
    expect(Object.keys(await store.published()).sort()).toEqual(['x', 'x#b']);
  });

  it.each([
    ['a component', internal],
    ['a scan', (xml) => xml.replace('<dao ', '<dao audience="internal" ')],
  ])('heeds %s that is marked internal in a version that the gate refused', async (_, mark) => {
    const store = await undoableStore();
    const aid = (id, day, title, ...units) =>
      record(id, findingAid(id, title, ...units).replace('Guide', title), on(day));
    const below = mark === internal ? component('Below') : '';
    const [a, b] = [unit('a', CC0, {}, below), unit('b', CC0)];
    await store.send(['x', 'y', 'z'].map((id) => aid(id, 1, 'Fonds', a, b)));
    await store.send([aid('x', 2, 'Fonds', b), deleted('y', '2025-02-02')]);
    const refused = await store.send(['x', 'y', 'z'].map((id) => aid(id, 3, '', mark(a), b)));
    expect(refused.quarantined).toBe(3);
    for (const run of [undefined, 3, 2]) {
      if (run) await store.undo({ run });
      const published = await store.published();
      expect(Object.keys(published)).toEqual(expect.arrayContaining(['x#b', 'z#b']));
      expect(JSON.stringify(published)).not.toContain(imageOf('a'));
      expect(JSON.stringify(published)).not.toContain('Below');
    }
  });

  it('drops the deletions that its run held, and never says that what it removed was not sent', async () => {
    const store = await undoableStore();
    const held = async () =>
      JSON.stringify(await listHeldDeletions(store.writer.tables, 'partner'));
    await store.send(numbered(20));
    await store.send([titled('r0', 'Bad', on(1)), untitled('refused')], { full: true });
    expect(await held()).toContain('Title of r1');
    await store.undo();
    expect(await held()).not.toContain('Title of r1');
    await expect(store.explain('refused')).rejects.toThrow('a run that was undone');
  });

  it('returns takedowns to components that have no id', async () => {
    const store = await undoableStore();
    const aid = (...titles) =>
      findingAid('aid', 'Fonds', ...titles.map((title) => component(title)));
    const idOf = async (title) => (await store.records()).find((each) => each.title === title).id;
    await store.load(aid('One', 'Two', 'Three'));
    await store.rule(await idOf('One'), 'takedown');
    await store.load(aid('X', 'Y', 'Z'));
    await store.rule(await idOf('Y'), 'takedown');
    await store.undo();
    expect(await store.titles()).toEqual(['Fonds', 'Three']);
  });

  it('parts the records that the run joined, and hands a record back to its duplicate', async () => {
    const store = await undoableStore();
    const url = 'https://origin.example.org/oai';
    const originals = [titled('o'), object('p', CC0, 'P'), titled('q')];
    await store.load(response(originals, { url }), { source: 'origin' });
    await store.send([titled('a')]);
    const before = await store.published();
    await store.send([titled('a', 'Linked', { ...on(1), via: [[url, 'o']] })]);
    expect(await store.titles()).toHaveLength(3);
    await store.undo();
    expect(await store.published()).toEqual(before);

    const rivals = [object('p', IN_COPYRIGHT, 'Bad'), titled('q', 'Bad')];
    await store.load(response(rivals, { url }), { source: 'another' });
    await store.undo({ source: 'another' });
    const after = await store.published();
    expect(after.q).toEqual(before.q);
    expect(after.p.body.tier.access).toBe('METADATA_ONLY');
  });

  it('says that it leaves what changed with the settings', async () => {
    const store = await undoableStore();
    await store.send([record('a', dc({ title: 'A', subject: 'Boats' }))]);
    await store.reprocess({ defaultRights: CC0 });
    expect(await store.diff()).toMatchObject({ kind: 'reprocess', updated: 1, reinterpreted: 1 });
    expect((await store.undo()).warnings.join()).toContain('Put the settings back');
  });

  it('is offered on the command line', async () => {
    const folder = await curatedFolder(response(numbered(2)));
    folder.write(
      'bad.xml',
      response([titled('r0', 'Untitled', on(1)), deleted('r1'), titled('r2')]),
    );
    await folder.run('import', 'bad.xml', '--source', 'museum');
    expect(await folder.json('diff', 'museum')).toMatchObject({
      created: 1,
      updated: 1,
      deleted: 1,
      fields: { titles: 1 },
    });
    expect((await folder.run('diff', 'museum')).stdout).toContain(
      'before: "Title of r0"\n    after:  "Untitled"',
    );
    expect(await folder.run('undo', 'museum')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('2 restored, 1 removed'),
    });
    expect((await folder.run('undo', 'museum', '--run', '9')).stderr).toContain('has no run 9');
    expect(
      await folder.json('import', 'bad.xml', '--source', 'museum', '--accept-undone'),
    ).toMatchObject({ updated: 1 });
  });
});

const RIGHTS = fc.constantFrom(CC0, CC0, CC_BY, CC_BY, IN_COPYRIGHT);
const TITLE = fc.constantFrom('One', 'Two', 'Three');
const UNIT = fc.record({
  id: fc.constantFrom('u', 'v', 'w'),
  title: TITLE,
  rights: RIGHTS,
  hasChild: fc.boolean(),
  isInternal: fc.constantFrom(false, false, false, false, true),
});
const VERSION = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      id: fc.constantFrom('a', 'b', 'c'),
      title: fc.oneof(TITLE, TITLE, fc.constant('')),
      rights: RIGHTS,
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      id: fc.constant('aid'),
      title: TITLE,
      units: fc.uniqueArray(UNIT, { selector: ({ id }) => id }),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ id: fc.constantFrom('a', 'b', 'aid'), isDeleted: fc.constant(true) }),
  },
);
const RUN = fc.record({
  versions: fc.array(VERSION, { minLength: 1, maxLength: 5 }),
  full: fc.boolean(),
});

function xmlOf({ id, title, rights, units, isDeleted }, day) {
  if (isDeleted) return deleted(id, on(day).datestamp);
  if (!units) return object(id, rights, title, day);
  const components = units.map((each) => {
    const xml = unit(
      each.id,
      each.rights,
      { title: each.title },
      each.hasChild ? unit(`${each.id}1`, CC0) : '',
    );
    return each.isInternal ? internal(xml) : xml;
  });
  return record(id, findingAid(id, title, ...components), on(day));
}

it.each(OWN_STORES)(
  'gives in $name the public records from before any run, less what that closed',
  async (kind) => {
    const cases = fc.sample(fc.array(RUN, { minLength: 2, maxLength: 3 }), {
      seed: 19,
      numRuns: kind.recycle ? 6 : 40,
    });
    for (const runs of cases) {
      const store = await undoableStore(kind);
      const send = ({ versions, full }, at) =>
        store.send(
          versions.map((each, index) => xmlOf(each, at * 6 + index + 1)),
          full ? FULL : {},
        );
      for (const [at, run] of runs.slice(0, -1).entries()) await send(run, at);
      const before = await store.published();
      await send(runs.at(-1), runs.length - 1);
      const during = await store.published();
      const kept = await store.writer.tables.keptRuns(1, runs.length);
      if (kept.length > 0) await store.undo();
      const after = await store.published();
      const story = JSON.stringify(runs);

      const closes = (each) =>
        each.rights === IN_COPYRIGHT || each.isInternal || each.units?.some(closes);
      const closed = runs
        .at(-1)
        .versions.filter(closes)
        .map(({ id }) => id);
      const others = (seen) =>
        Object.fromEntries(
          Object.entries(seen).filter(([key]) => !closed.includes(key.split('#')[0])),
        );
      expect(others(after), story).toEqual(others(before));

      const last = new Map(runs.at(-1).versions.map((each) => [each.id, each]));
      const hidden = [...last.values()]
        .flatMap((each) => each.units ?? each)
        .filter(closes)
        .map(({ id }) => imageOf(id));
      const shown = (seen) => hidden.filter((address) => JSON.stringify(seen).includes(address));
      expect(shown(during), story).toEqual(expect.arrayContaining(shown(after)));
    }
  },
  120_000,
);
