import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copy } from '../../ingest/copy/copy.js';
import { asJsonLines, readStudies } from '../support/docstore.js';
import { OWN_STORES } from '../support/own-stores.js';
import { component, findingAid, numbered, record, response, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';
import {
  artefact,
  CC0,
  CC_BY,
  curatedStore,
  IN_COPYRIGHT,
  museum,
  PROSE,
  unit,
} from './support.js';

async function everythingIn({ writer: { tables }, records }) {
  const rows = [
    tables.sources(),
    tables.holdings({}),
    tables.quarantine({}),
    tables.runs({ limit: 99 }),
  ];
  return Promise.all([records(), ...rows]);
}

describe.each(OWN_STORES)('reprocessing in $name', (kind) => {
  it('restamps only what a change of policy alters, components included, and keeps provenance', async () => {
    const store = await curatedStore(kind);
    await store.load({
      'a.xml': museum({ open: CC_BY, reserved: IN_COPYRIGHT }),
      'b.xml': response([
        record('aid', findingAid('aid', 'Papers', unit('c1', IN_COPYRIGHT), unit('c2', CC0))),
      ]),
    });
    const chains = async () =>
      Object.fromEntries((await store.records()).map(({ id, body }) => [id, body.provenance]));
    const before = await chains();
    expect(await store.restampedBy(() => store.reprocess())).toEqual([]);
    const tiers = { [IN_COPYRIGHT]: 'OPEN' };
    expect(await store.restampedBy(() => store.reprocess({ tiers }))).toEqual([
      'aid',
      'aid#c1',
      'reserved',
    ]);
    expect(await chains()).toEqual(before);
    expect((await store.explain('reserved')).tierChanged).toBe(true);
  });

  it('says in a dry run just what a real one does, and leaves the store as it was', async () => {
    const store = await curatedStore(kind);
    const long = findingAid('aid', 'Papers', ...numbered(510, component));
    await store.load(
      { 'a.xml': museum({ a: PROSE, b: IN_COPYRIGHT, c: CC_BY }), 'b.xml': long },
      { settings: { requireRights: true } },
    );
    const policy = { defaultRights: CC0, tiers: { [IN_COPYRIGHT]: 'OPEN' } };
    const before = await everythingIn(store);
    const { sources, dryRun, ...foretold } = await store.reprocess(policy, { dryRun: true });
    expect(await everythingIn(store)).toEqual(before);
    expect([dryRun, sources[0].source]).toEqual([true, 'partner']);
    expect(foretold).toMatchObject({ received: 514, created: 512, updated: 1, unchanged: 1 });
    expect(foretold.changes).toContainEqual({
      source: 'partner',
      identifier: 'b',
      outcome: 'updated',
    });
    expect(await store.reprocess(policy)).toMatchObject(foretold);
  });

  it.each([
    ['a LIDO record', museum({ a: PROSE }), { defaultRights: CC_BY }, {}],
    ['a finding aid', findingAid('aid', 'Papers', unit('c1', CC_BY)), {}, { requireRights: true }],
    ['a Dublin Core record', response([titled('t')]), {}, { requireRights: true }],
  ])(
    'ends %s that the policy now refuses as an import would, and takes it back',
    async (_, xml, lax, strict) => {
      const outcomes = [];
      for (const isImport of [true, false]) {
        const store = await curatedStore(kind);
        await store.load(xml, { settings: lax });
        const open = await store.tiers();
        await store.writer.putSource('partner', strict);
        const { status, quarantined } = await (isImport
          ? store.load(xml)
          : store.reprocess(strict));
        const entries = (await store.quarantine()).map(({ id, faults }) => ({ id, faults }));
        outcomes.push({ status, quarantined, entries, tiers: await store.tiers() });
        await store.writer.putSource('partner', {});
        await store.reprocess(lax);
        expect([await store.tiers(), await store.quarantine()]).toEqual([open, []]);
      }
      expect(outcomes[1]).toEqual(outcomes[0]);
      expect(new Set(Object.values(outcomes[0].tiers))).toEqual(
        new Set(['METADATA_ONLY in-doubt']),
      );
    },
  );

  it('keeps a later version in the quarantine when it refuses the stored one too', async () => {
    const store = await curatedStore(kind);
    await store.load(artefact('a', PROSE), { settings: { defaultRights: CC_BY } });
    await store.load(artefact('a', CC_BY, { title: '' }));
    const before = await store.quarantine();
    await store.writer.putSource('partner', {});
    await store.reprocess();
    expect([await store.tiers(), await store.quarantine()]).toEqual([
      { a: 'METADATA_ONLY in-doubt' },
      before,
    ]);
  });

  it('resolves a refused stored version with a statement', async () => {
    const store = await curatedStore(kind);
    await store.load(findingAid('aid', 'Papers', unit('c1', PROSE)));
    await store.reprocess({ requireRights: true });
    await store.resolve({ cause: 'rights' }, { rights: CC_BY });
    expect([await store.tiers(), await store.quarantine()]).toEqual([
      { aid: 'OPEN ruling', 'aid#c1': 'OPEN ruling' },
      [],
    ]);
  });

  it('restamps no copy of a DocStore until the policy changes its output', async () => {
    const location = await kind.location();
    await copy({
      from: join(tempFolder({ dump: asJsonLines(readStudies()) }), 'dump'),
      store: location,
    });
    const store = await curatedStore({ location: () => location });
    const before = await store.records();
    expect(await store.reprocess()).toMatchObject({ status: 'complete', updated: 0 });
    expect(await store.records()).toEqual(before);
    const unstated = before.filter(({ body }) => body?.tier.rule === 'unstated');
    expect(unstated).not.toEqual([]);
    expect(await store.restampedBy(() => store.reprocess({ defaultRights: CC0 }))).toEqual(
      unstated.map(({ sourceIdentifier }) => sourceIdentifier).sort(),
    );
    expect(await store.reprocess({ requireRights: true })).toMatchObject({
      quarantined: unstated.length,
    });
    await store.reprocess();
    expect(await store.quarantine()).toEqual([]);
  });

  it('goes on to the next source when one is busy', async () => {
    const store = await curatedStore(kind);
    for (const source of ['east', 'west']) await store.load(artefact(source, PROSE), { source });
    await store.writer.lease(await store.sourceId('east'));
    expect(await store.reprocess({ defaultRights: CC0 })).toMatchObject({
      status: 'failed',
      created: 1,
      error: 'east: another run of the source "east" is in progress',
    });
  });
});
