import { describe, expect, it } from 'vitest';
import { discard } from '../../curation/quarantine/status.js';
import { entryIdFor } from '../../publishing/quarantine/ids.js';
import { textHashOf } from '../../publishing/quarantine/raw-hash.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, deleted, findingAid, record, response, titled } from '../support/records.js';
import { artefact, CC_BY, curatedStore, IN_COPYRIGHT, museum, PROSE, unit } from './support.js';

const LATER = '2025-02-02';
const untitled = (id, options?) => record(id, dc({ subject: 'Harbours' }), options);

describe.each(OWN_STORES)('a lifted statement in $name', (kind) => {
  async function returned() {
    const store = await curatedStore(kind);
    await store.load(museum({ a: PROSE }));
    await store.resolve({ ids: ['a'] }, { rights: CC_BY });
    const lifted = await store.lift('a');
    return { ...store, lifted };
  }

  it('returns its record to the quarantine, where reprocessing and harvests leave it', async () => {
    const store = await returned();
    expect(store.lifted).toMatchObject({
      public: false,
      warnings: [expect.stringContaining('back in the quarantine')],
    });
    expect(await store.explain('a')).toMatchObject({ state: 'quarantined', title: 'Title of a' });
    const restamped = await store.restampedBy(async () => {
      expect(await store.reprocess()).toMatchObject({ received: 1, quarantined: 1 });
      await store.load(museum({ a: PROSE }), { full: true });
    });
    expect([restamped, await store.tiers()]).toEqual([[], { a: 'deleted' }]);
    expect(await store.quarantine()).toMatchObject([{ identifier: 'a' }]);
  });

  it.each([
    ['a statement', (store) => store.resolve({ cause: 'rights' }, { rights: CC_BY }), 'ruling'],
    ['a ruling', (store) => store.rule('a', 'rights', { statement: CC_BY }), 'ruling'],
    ['a default', (store) => store.reprocess({ defaultRights: CC_BY }), 'source-default'],
    [
      'a correction',
      (store) => store.resolve({ ids: ['a'] }, { xml: artefact('a', CC_BY) }),
      'stated',
    ],
    ['the partner', (store) => store.load(museum({ a: CC_BY }, LATER)), 'stated'],
  ])('lets %s release the record again', async (_, release, rule) => {
    const store = await returned();
    await release(store);
    expect([await store.tiers(), await store.quarantine()]).toEqual([{ a: `OPEN ${rule}` }, []]);
  });

  it('lets the entry be discarded for good, and forgets it when the partner deletes it', async () => {
    const store = await returned();
    await discard(store.writer, { ids: ['a'] });
    await store.load(museum({ a: PROSE }, LATER));
    expect((await store.explain('a')).state).toBe('discarded');
    await store.load(response([deleted('a', '2025-03-01')]));
    await store.rule('a', 'rights', { statement: CC_BY });
    expect((await store.explain('a')).state).toBe('deleted');
  });

  it('leaves public a record that has a statement of its own', async () => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: IN_COPYRIGHT }));
    await store.rule('a', 'rights', { statement: CC_BY });
    expect(await store.lift('a')).toMatchObject({ public: true, warnings: [] });
    expect(await store.tiers()).toEqual({ a: 'METADATA_ONLY stated' });
  });

  it("takes a finding aid's components with it, and brings them back", async () => {
    const store = await curatedStore(kind);
    const aid = findingAid('aid', 'Papers', unit('c1', CC_BY, {}, unit('c2', CC_BY)));
    await store.load(aid, { settings: { requireRights: true } });
    await store.rule('aid', 'rights', { statement: CC_BY });
    await store.lift('aid');
    expect(Object.values(await store.tiers())).toEqual(['deleted', 'deleted', 'deleted']);
    await store.rule('aid', 'rights', { statement: CC_BY });
    expect(await store.titles()).toEqual(['Papers', 'Title of c1', 'Title of c2']);
  });

  it("keeps a curator's correction while the partner repeats its own text", async () => {
    const store = await curatedStore(kind);
    const repeat = (day) => store.load(museum({ a: PROSE }, `2025-02-0${day}`), { full: true });
    await repeat(1);
    await store.resolve(
      { ids: ['a'] },
      { xml: artefact('a', PROSE, { title: 'Ours' }), rights: CC_BY },
    );
    await repeat(2);
    expect(await store.titles()).toEqual(['Ours']);
    await store.lift('a');
    await repeat(3);
    expect([await store.titles(), await store.quarantine()]).toMatchObject([
      [],
      [{ title: 'Ours' }],
    ]);
    await store.rule('a', 'rights', { statement: CC_BY });
    await repeat(4);
    expect([await store.titles(), await store.quarantine()]).toEqual([['Ours'], []]);
  });
});

describe.each(OWN_STORES)('a closed entry in $name', (kind) => {
  const relayed = (day) =>
    untitled('r', { via: [['https://origin.example.org/oai', 'o']] })
      .replace('2024-12-01', day)
      .replace('2024-11-30', day);

  it('stays closed under new dates, whatever its fault, and opens for an edit', async () => {
    const store = await curatedStore(kind);
    const sent = (datestamp) => [
      record('broken', dc({ title: 'A <b>title' }), { datestamp }),
      titled('', 'No identifier', { datestamp }),
      record('empty', '', { datestamp }),
      untitled('twice', { datestamp }),
      record('twice', dc({ subject: 'Another' }), { datestamp }),
      relayed(datestamp),
    ];
    await store.load(response(sent('2025-01-01')));
    expect(await discard(store.writer, { source: 'partner' })).toBe(6);
    await store.load(response(sent(LATER)));
    expect(await store.quarantine()).toEqual([]);
    await store.load(response([relayed(LATER).replace('Harbours', 'Quays')]));
    expect(await store.quarantine()).toMatchObject([{ identifier: 'r' }]);
  });

  it('stays closed when format version 1 made its id from its whole text', async () => {
    const store = await curatedStore(kind);
    const send = (datestamp) => store.load(response([titled('', 'Jug', { datestamp })]));
    await send('2025-01-01');
    const [entry] = await store.quarantine();
    const rawHash = textHashOf(entry.raw);
    const id = entryIdFor(entry.sourceId, `\0${rawHash}`);
    await store.writer.unlist([entry.id]);
    await store.writer.restore({ quarantine: [{ ...entry, id, rawHash, status: 'discarded' }] });
    await send('2025-01-01');
    await send(LATER);
    expect(await store.writer.tables.quarantine({})).toMatchObject([{ status: 'discarded' }]);
  });

  it('withholds the media when an old version without a licence comes as the latest', async () => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: CC_BY }, '2025-01-15'));
    await store.load(museum({ a: PROSE }, '2025-01-01'));
    await discard(store.writer, { ids: ['a'] });
    expect(await store.tiers()).toEqual({ a: 'OPEN stated' });
    await store.load(museum({ a: PROSE }, LATER));
    expect(await store.tiers()).toEqual({ a: 'METADATA_ONLY in-doubt' });
  });

  it('says what will come of a statement that cannot release it now', async () => {
    const store = await curatedStore(kind);
    await store.load(response([untitled('u'), record('a', artefact('a', PROSE))]));
    await discard(store.writer, { source: 'partner' });
    expect(await store.rule('u', 'rights', { statement: CC_BY })).toMatchObject({
      public: false,
      warnings: [expect.stringMatching(/not released: the record has no title\. Once/)],
    });
    const lease = await store.writer.lease(await store.sourceId('partner'));
    const { warnings } = await store.rule('a', 'rights', { statement: CC_BY });
    expect(warnings).toEqual([expect.stringContaining('until the next reprocess or harvest')]);
    await lease.release();
    await store.reprocess();
    expect(await store.tiers()).toEqual({ a: 'OPEN ruling' });
  });

  it.each([
    ['gone', 'a deleted record'],
    ['u', 'the refused record'],
    ['theirs', 'the record "Title of theirs"'],
  ])('is not corrected with the identifier "%s" of %s', async (identifier, owner) => {
    const store = await curatedStore(kind);
    await store.load(response([titled('theirs')]), { source: 'other' });
    await store.load(response([deleted('gone'), untitled('u'), titled('', 'Jug')]));
    const [{ id }] = await store.writer.tables.quarantine({ cause: 'missing-identifier' });
    expect(await store.resolve({ ids: [id] }, { xml: titled(identifier, 'Jug') })).toMatchObject({
      status: 'failed',
      error: expect.stringContaining(`belongs to ${owner}`),
    });
    expect(await store.titles()).toEqual(['Title of theirs']);
  });
});
