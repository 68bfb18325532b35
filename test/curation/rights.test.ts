import { describe, expect, it, vi } from 'vitest';
import { currentTime, DAY, formatTime } from '../../model/time.js';
import { at, link, stating } from '../formats/lido-records.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, findingAid, record, response, titled } from '../support/records.js';
import {
  artefact,
  CC0,
  CC_BY,
  curatedStore,
  dataset,
  imageOf,
  IN_COPYRIGHT,
  museum,
  PROSE,
  unit,
} from './support.js';

const statementsIn = async (store) =>
  (await store.records()).map(({ body }) => body.tier.statement);
const passDays = (days) => vi.setSystemTime(Date.now() + days * DAY * 1000);

describe.each(OWN_STORES)('rights in $name', (kind) => {
  it.each([
    ['https://rightsstatements.org/page/InC/1.0/?language=en', IN_COPYRIGHT],
    ['https://rightsstatements.org/vocab/InC/1.0', IN_COPYRIGHT],
    ['https://creativecommons.org/licenses/by/4.0/deed.de', CC_BY],
    ['https://creativecommons.org/publicdomain/zero/1.0/legalcode', CC0],
    [
      'https://creativecommons.org/publicdomain/mark/1.0',
      'http://creativecommons.org/publicdomain/mark/1.0/',
    ],
    [
      'https://creativecommons.org/licenses/by-sa/3.0/de/',
      'http://creativecommons.org/licenses/by-sa/3.0/de/',
    ],
  ])('reads %s as %s', async (written, canonical) => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: written }));
    expect(await statementsIn(store)).toEqual([canonical]);
  });

  it('quarantines empty, prose and unknown rights until a mapping or a default applies, and says which', async () => {
    const store = await curatedStore(kind);
    await store.load(
      museum({ empty: '', prose: PROSE, unknown: 'http://rightsstatements.org/vocab/Open/1.0/' }),
    );
    expect(await store.tiers()).toEqual({});
    await store.reprocess({ mappings: { 'ask  THE museum': CC_BY }, defaultRights: IN_COPYRIGHT });
    expect(await store.tiers()).toEqual({
      empty: 'METADATA_ONLY source-default',
      prose: 'OPEN mapping',
      unknown: 'METADATA_ONLY source-default',
    });
  });

  it('never opens an image for a licence on the metadata or the object', async () => {
    const store = await curatedStore(kind);
    const scopes = { recordWrap: at('recordRights', stating(CC0)), workRights: stating(CC0) };
    const concept = `<skos:Concept xmlns:skos="http://www.w3.org/2004/02/skos/core#" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" rdf:about="${CC_BY}"/>`;
    await store.load({
      'a.xml': artefact('unstated', '', scopes),
      'b.xml': artefact('reserved', IN_COPYRIGHT, scopes),
      'c.xml': artefact('concept', 'X').replace(/<lido:conceptID.*conceptID>/, concept),
    });
    expect(await store.tiers()).toEqual({
      reserved: 'METADATA_ONLY stated',
      concept: 'OPEN stated',
    });
  });

  it('takes the stricter of two statements on one medium', async () => {
    const store = await curatedStore(kind);
    const both = [CC0, IN_COPYRIGHT].map((uri) => at('rightsResource', stating(uri)));
    await store.load(
      artefact('a', '', { resources: at('resourceSet', link(imageOf('a')), ...both) }),
    );
    expect(await statementsIn(store)).toEqual([IN_COPYRIGHT]);
  });

  it('keeps our statement through harvests, and shows a conflict only when the partner says something new', async () => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: CC_BY }));
    await store.rule('a', 'rights', { statement: IN_COPYRIGHT });
    await store.load(museum({ a: CC_BY }, '2025-02-01'));
    expect(await store.rulings({ conflicts: true })).toEqual([]);

    const { warnings } = await store.load(museum({ a: CC0 }, '2025-03-01'));
    expect(warnings).toEqual([expect.stringContaining("the curator's ruling stays")]);
    expect(await store.tiers()).toEqual({ a: 'METADATA_ONLY ruling' });
    const conflict = { partnerSaid: [CC_BY], partnerSays: [CC0] };
    expect(await store.rulings({ conflicts: true })).toMatchObject([
      { sourceIdentifier: 'a', conflict },
    ]);
    expect((await store.explain('a')).story.join(' ')).toContain(`says "${CC0}" now`);

    await store.rule('a', 'rights', { statement: IN_COPYRIGHT });
    expect(await store.rulings()).toMatchObject([
      { inForce: true, conflict: undefined },
      { inForce: false, liftReason: 'replaced by a later ruling' },
    ]);
  });

  it.each([
    ['takedown', 'deleted'],
    ['media-takedown', 'METADATA_ONLY media-takedown'],
  ])('keeps a %s through updates and reprocessing, until it is lifted', async (ruling, tier) => {
    const store = await curatedStore(kind);
    await store.load(museum({ a: CC_BY }));
    await store.rule('a', ruling, { reason: 'Objection' });
    await store.load(museum({ a: CC0 }, '2025-02-01'), { full: true });
    await store.reprocess();
    expect(await store.tiers()).toEqual({ a: tier });
    expect(JSON.stringify(await store.records())).not.toContain(imageOf('a'));
    expect(await store.restampedBy(() => store.lift('a'))).toEqual(['a']);
    expect(await store.tiers()).toEqual({ a: 'OPEN stated' });
    expect(await store.rulings()).toMatchObject([
      { kind: ruling, reason: 'Objection', inForce: false },
    ]);
  });

  it('takes a component out of its finding aid, and a finding aid down with its components', async () => {
    const store = await curatedStore(kind);
    await store.load(
      findingAid('aid', 'Papers', unit('c1', CC_BY, {}, unit('c2', CC_BY)), unit('c3', CC_BY)),
    );
    expect(await store.restampedBy(() => store.rule('aid#c1', 'takedown'))).toEqual([
      'aid',
      'aid#c1',
      'aid#c2',
    ]);
    const xml = await store.xml((await store.explain('aid')).identifier, 'ead');
    expect(xml.match(/Title of \w+/g)).toEqual(['Title of c3']);
    expect(await store.explain('aid#c2')).toMatchObject({
      state: 'takedown',
      inheritedRulings: [{ sourceIdentifier: 'aid#c1' }],
    });
    await expect(store.lift('aid#c2')).rejects.toThrow('must be lifted there');
    await store.rule('aid', 'takedown');
    expect(await store.titles()).toEqual([]);
  });

  it('dates the end of each kind of embargo when it becomes visible, with no new harvest', async () => {
    const store = await curatedStore(kind);
    const end = formatTime(currentTime() + 2 * DAY).slice(0, 10);
    const paper = dc({
      title: 'Paper',
      rights: CC_BY,
      date: `info:eu-repo/date/embargoEnd/${end}`,
    });
    await store.load(response([record('d', dataset(end)), record('p', paper), titled('t')]));
    await store.rule('t', 'embargo', { until: end });
    expect(await store.tiers()).toEqual({
      d: 'METADATA_ONLY embargo',
      p: 'METADATA_ONLY embargo',
      t: 'deleted',
    });
    passDays(5);
    expect((await store.explain('t')).overdue).toBe(true);
    await store.writer.republishDue();
    expect(await store.tiers()).toEqual({
      d: 'OPEN stated',
      p: 'OPEN stated',
      t: 'METADATA_ONLY unstated',
    });
    expect(await store.records({ from: currentTime() })).toHaveLength(3);
  });

  describe('a ruling on a record that is only in the quarantine', () => {
    it('releases it, if it is a statement', async () => {
      const store = await curatedStore(kind);
      await store.load(museum({ a: PROSE, b: PROSE }));
      expect(await store.rule('a', 'rights', { statement: CC_BY })).toMatchObject({ public: true });
      expect(await store.load(museum({ a: PROSE, b: PROSE }))).toMatchObject({
        unchanged: 1,
        quarantined: 1,
      });
      expect(await store.tiers()).toEqual({ a: 'OPEN ruling' });
      expect(await store.rulings({ conflicts: true })).toEqual([]);
    });

    it('holds after its source is renamed, and leaves no trace', async () => {
      const store = await curatedStore(kind);
      await store.load(artefact('a', PROSE));
      await store.rule('a', 'takedown');
      await store.writer.renameSource(await store.sourceId('partner'), 'museum');
      await store.load(artefact('a', CC_BY), { source: 'museum' });
      expect(await store.records()).toEqual([]);
    });

    it('holds for a duplicate that another source relays, and does not silence it once lifted', async () => {
      const store = await curatedStore(kind);
      await store.load(museum({ a: PROSE }));
      await store.rule('a', 'takedown');
      const via = [['https://partner.example.org/oai', 'a']];
      const relayed = response([titled('r', 'Relayed', { via })], {
        url: 'https://relay.example.org/oai',
      });
      await store.load(relayed, { source: 'relay' });
      expect(await store.titles()).toEqual([]);
      await store.lift('r');
      expect(await store.titles()).toEqual(['Relayed']);
    });

    it('stands while a run has the source, and says what is left to do', async () => {
      const store = await curatedStore(kind);
      await store.load(museum({ a: PROSE }));
      const lease = await store.writer.lease(await store.sourceId('partner'));
      const { warnings } = await store.rule('a', 'rights', { statement: CC_BY });
      expect(warnings).toEqual([expect.stringContaining('until the next reprocess')]);
      await lease.release();
      await store.reprocess();
      expect(await store.tiers()).toEqual({ a: 'OPEN ruling' });
    });
  });

  it('finds a record by either identifier, and asks for the source when two use one', async () => {
    const store = await curatedStore(kind);
    await store.load(artefact('a', CC_BY), { source: 'east' });
    await store.load(artefact('a', PROSE), { source: 'west' });
    await expect(store.rule('a', 'takedown')).rejects.toThrow('different records in east, west');
    const [{ id }] = await store.records();
    for (const reference of [[id], [`oai:sheaf.example.org:${id}`], ['a', 'east']]) {
      expect(await store.explain(...reference)).toMatchObject({ identifier: id, state: 'public' });
    }
    expect(await store.explain('a', 'west')).toMatchObject({ state: 'quarantined' });
    await expect(store.explain(id, 'west')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  it('explains which duplicate won, and why', async () => {
    const store = await curatedStore(kind);
    const via = [['https://partner.example.org/oai', 'a']];
    await store.load(
      response([titled('r', 'Relayed', { via })], { url: 'https://relay.example.org/oai' }),
      { source: 'a-relay' },
    );
    await store.load(museum({ a: IN_COPYRIGHT }));
    const { story, sets, formats } = await store.explain('r');
    expect(story).toContain(
      'Of these duplicates "partner" wins over "a-relay": its provenance chain is shorter (1 against 2).',
    );
    expect(story).toContain(
      'Its tier is METADATA_ONLY, because the record has a recognised statement.',
    );
    expect(story[1]).toMatch(/^The source "partner" sent it as "a" in run 2 \(import, /);
    expect([sets.toSorted(), formats.toSorted()]).toEqual([
      ['language:en', 'source:partner'],
      ['lido', 'oai_dc'],
    ]);
  });
});

describe.each(OWN_STORES)('a media takedown on a finding aid in $name', (kind) => {
  it('reaches the scans below components that have none, and restamps only what it changes', async () => {
    const store = await curatedStore(kind);
    const series = `<c id="series"><did><unittitle>Series</unittitle></did>${unit('scan', CC_BY)}</c>`;
    await store.load(findingAid('f', 'Fonds', series));
    const takeDown = () => store.rule('f', 'media-takedown');
    expect(await store.restampedBy(takeDown)).toEqual(['f', 'f#scan']);
    expect(await store.tiers()).toMatchObject({ 'f#scan': 'METADATA_ONLY media-takedown' });
    expect(await store.restampedBy(() => store.lift('f'))).toEqual(['f', 'f#scan']);
    expect(await store.tiers()).toMatchObject({ 'f#scan': 'OPEN stated' });
  });
});
