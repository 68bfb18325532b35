import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { listGroups } from '../../curation/quarantine/entries.js';
import { discard } from '../../curation/quarantine/status.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, findingAid, PARTNER, record, response, titled } from '../support/records.js';
import { artefact, CC_BY, curatedStore, IN_COPYRIGHT, museum, PROSE, unit } from './support.js';

const untitled = (id, options?) => record(id, dc({ subject: 'Harbours' }), options);
const broken = (id) => record(id, dc({ title: 'A <b>title' }));

describe.each(OWN_STORES)('the quarantine in $name', (kind) => {
  it('releases a group with a statement, and leaves other wordings, causes and sources', async () => {
    const store = await curatedStore(kind);
    const many = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`o${at}`, PROSE]));
    await store.load({
      'a.xml': museum({ ...many, odd: 'Unclear' }),
      'b.xml': response([untitled('u')]),
    });
    await store.load(artefact('x', PROSE), { source: 'other' });
    const filter = { source: 'partner', match: 'ASK THE' };
    expect(await listGroups(store.writer.tables, filter)).toEqual([
      { source: 'partner', cause: 'rights', count: 120 },
    ]);
    expect(
      await store.resolve(filter, { rights: IN_COPYRIGHT, reason: 'By letter' }),
    ).toMatchObject({ status: 'complete', created: 120 });
    expect((await store.quarantine()).map((each) => each.identifier).sort()).toEqual([
      'odd',
      'u',
      'x',
    ]);
    expect(await store.explain('o7')).toMatchObject({
      rule: 'ruling',
      deliveries: [{ run: { id: 1 } }],
      rulings: [{ reason: 'By letter', statement: IN_COPYRIGHT }],
    });
  });

  it('makes no ruling on an entry that a statement cannot release', async () => {
    const store = await curatedStore(kind);
    await store.load(response([untitled('u'), broken('b')]));
    const before = await store.quarantine();
    expect(await store.resolve({ source: 'partner' }, { rights: CC_BY })).toMatchObject({
      status: 'partial',
      quarantined: 2,
    });
    expect([await store.rulings(), await store.quarantine()]).toEqual([[], before]);
  });

  const fixed = dc({ title: 'Göta älv' });
  it.each([
    ['the whole record', record('b', fixed)],
    ['its metadata alone', fixed],
    ['a response', response([record('b', fixed)], { url: 'https://elsewhere.example.org/' })],
    ['a byte-order mark and CRLF', `\uFEFF<?xml version="1.0"?>\r\n${fixed}\r\n`],
    ['UTF-16', iconv.encode(fixed, 'utf-16')],
    ['Windows-1252 that is not declared', iconv.encode(fixed, 'windows-1252')],
  ])('takes a correction as %s, under the provenance that the entry came with', async (_, xml) => {
    const store = await curatedStore(kind);
    await store.load(response([broken('b')]));
    expect(await store.resolve({ ids: ['b'] }, { xml })).toMatchObject({
      status: 'complete',
      created: 1,
    });
    const metadataNamespace = 'http://www.openarchives.org/OAI/2.0/oai_dc/';
    const provenance = [
      { baseUrl: PARTNER, identifier: 'b', harvestDate: '2025-03-01T00:00:00Z', metadataNamespace },
    ];
    expect(await store.records()).toMatchObject([
      { title: 'Göta älv', sourceIdentifier: 'b', body: { provenance } },
    ]);
  });

  it('keeps a correction while the partner repeats its fault, and gives way to a good version', async () => {
    const store = await curatedStore(kind);
    await store.load(response([untitled('u')]));
    await store.resolve({ ids: ['u'] }, { xml: dc({ title: 'Ours' }) });
    expect(await store.load(response([untitled('u')]), { full: true })).toMatchObject({
      status: 'complete',
      unchanged: 1,
    });
    await store.reprocess();
    expect(await store.titles()).toEqual(['Ours']);
    await store.load(response([titled('u', 'Theirs')]));
    expect(await store.titles()).toEqual(['Theirs']);
  });

  it('keeps a record that was given its identifier through a full import', async () => {
    const store = await curatedStore(kind);
    const nameless = artefact('', CC_BY, { title: 'Jug' }).replace(/<lido:recordID.*recordID>/, '');
    await store.load(nameless);
    const [{ id }] = await store.quarantine();
    await expect(store.rule(id, 'takedown')).rejects.toThrow('has no identifier');
    await store.resolve({ ids: [id] }, { xml: artefact('given', CC_BY, { title: 'Jug' }) });
    expect(await store.load(nameless, { full: true, acceptDeletions: true })).toMatchObject({
      vanished: 0,
    });
    expect(await store.titles()).toEqual(['Jug']);
  });

  it('corrects a group from one file, and leaves out a record that is none of its entries', async () => {
    const store = await curatedStore(kind);
    await store.load(
      response([untitled('a'), untitled('b'), untitled('c'), titled('good', 'Good')]),
    );
    const xml = response([titled('a', 'A'), titled('good', 'Replaced'), titled('b', 'B')]);
    const { status, warnings } = await store.resolve({ cause: 'missing-title' }, { xml });
    expect([status, warnings]).toEqual([
      'partial',
      ['good: left out, as it is none of the chosen entries'],
    ]);
    expect(await store.titles()).toEqual(['A', 'B', 'Good']);
  });

  it('corrects a finding aid together with its components', async () => {
    const store = await curatedStore(kind);
    const aid = findingAid('aid', 'Papers', unit('c1', CC_BY));
    await store.load(response([record('aid', aid.replace('</dsc>', ''))]));
    await store.resolve({ ids: ['aid'] }, { xml: aid });
    expect(await store.titles()).toEqual(['Papers', 'Title of c1']);
  });

  it.each([
    ['is the refused record as it was', artefact('a', PROSE), 'partial'],
    ['still lacks rights', artefact('a', 'Still prose'), 'partial'],
    ['is ill-formed', artefact('a', CC_BY).replace('</lido:titleWrap>', ''), 'partial'],
    ['is another record', artefact('z', CC_BY), 'partial'],
    ['has no record', '<html/>', 'failed'],
  ])('changes nothing for a correction that %s', async (_, xml, status) => {
    const store = await curatedStore(kind);
    await store.load(artefact('a', PROSE));
    const before = await store.quarantine();
    expect(await store.resolve({ ids: ['a'] }, { xml })).toMatchObject({ status });
    expect([await store.records(), await store.quarantine()]).toEqual([[], before]);
  });

  it('does not let an old version that waited replace a newer one', async () => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: IN_COPYRIGHT }, '2025-06-01'));
    await store.load(museum({ a: PROSE }, '2025-01-01'));
    await store.reprocess({ defaultRights: CC_BY });
    expect([await store.tiers(), await store.quarantine()]).toEqual([
      { a: 'METADATA_ONLY stated' },
      [],
    ]);
  });

  it('keeps a discarded entry closed until its bytes change', async () => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: PROSE, b: PROSE }));
    await expect(discard(store.writer, {})).rejects.toMatchObject({ code: 'USAGE' });
    expect(await discard(store.writer, { cause: 'rights' })).toBe(2);
    expect((await store.explain('a')).state).toBe('discarded');
    await store.load(museum({ a: PROSE, b: 'Other prose' }));
    await store.reprocess({ defaultRights: CC_BY });
    expect(await store.tiers()).toEqual({ b: 'OPEN source-default' });
  });
});
