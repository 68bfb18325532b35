import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import {
  component,
  dc,
  deleted,
  findingAid,
  numbered,
  PARTNER,
  record,
  response,
  titled,
} from '../support/records.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
const [HUB, OTHER_HUB] = ['https://hub.example.org/oai', 'https://other.example.org/oai'];
const relayed = (url, title, via = [[PARTNER, 'a']]) =>
  response([titled('h1', title, { via })], { url });

describe.each(OWN_STORES)('committing to $name', (kind) => {
  describe('identifiers', () => {
    it('follow the CESSDA rule, or the name of a source with no URL', async () => {
      const store = await newStore(kind);
      await store.load({
        'a.xml': response([titled('a')]),
        'b.xml': dc({ identifier: 'b', title: 'B' }),
      });
      const [a, b] = await store.records();
      expect([a.id, b.id]).toEqual([sha256(`${PARTNER}-a`), sha256('partner\0b')]);
      expect(a.body.provenance).toMatchObject([
        {
          baseUrl: PARTNER,
          identifier: 'a',
          datestamp: '2025-01-01',
          harvestDate: '2025-03-01T00:00:00Z',
        },
      ]);
      expect(b.body.provenance).toEqual([]);
    });

    it('stay distinct where that rule would join them', async () => {
      const store = await newStore(kind);
      await store.load(response([titled('b-c', 'One')], { url: 'urn:a' }), { source: 'one' });
      await store.load(response([titled('c', 'Two')], { url: 'urn:a-b' }), { source: 'two' });
      expect(await store.titles()).toEqual(['One', 'Two']);
    });

    it('survive a new name, which restamps because the set changes', async () => {
      const store = await newStore(kind);
      const file = dc({ identifier: 'b', title: 'B' });
      await store.load(file);
      const [before] = await store.records();
      store.tick();
      await store.writer.renameSource(await store.sourceId('partner'), 'renamed');
      expect(await store.load(file, { source: 'renamed' })).toMatchObject({ unchanged: 1 });
      expect(await store.records()).toMatchObject([
        { id: before.id, source: 'renamed', datestamp: before.datestamp + 60 },
      ]);
      await store.load(file);
      expect(await store.titles()).toEqual(['B', 'B']);
    });
  });

  describe('a datestamp', () => {
    it('moves when a deleted header names a renamed source', async () => {
      const store = await newStore(kind);
      await store.load(response([titled('a')]));
      await store.load(response([deleted('a')]));
      const [{ datestamp }] = await store.records();
      store.tick();
      await store.writer.renameSource(await store.sourceId('partner'), 'renamed');
      expect(await store.records()).toMatchObject([
        { deleted: true, source: 'renamed', datestamp: datestamp + 60 },
      ]);
    });

    it.each([
      ['the same file', response([titled('a', 'A b')])],
      [
        'a later response',
        response([titled('a', 'A b', { datestamp: '2025-05-05' })], { date: '2025-06-01' }),
      ],
      [
        'other indentation and prefixes',
        response([titled('a', '\r\n A\r\n b')]).replaceAll(/(?<=[</:])dc(?=[:=])/g, 'e'),
      ],
    ])('stays for %s', async (_name, again) => {
      const store = await newStore(kind);
      await store.load(response([titled('a', 'A b')]));
      const before = await store.records();
      expect(await store.load(again, { dryRun: true })).toMatchObject({
        received: 1,
        unchanged: 1,
      });
      expect(await store.load(again)).toMatchObject({
        status: 'complete',
        received: 1,
        unchanged: 1,
      });
      expect(await store.records()).toEqual(before);
    });

    it('moves with the content, a deletion and a return', async () => {
      const store = await newStore(kind);
      const steps = [
        [titled('a', 'First'), { created: 1 }, 'First'],
        [titled('a', 'Second'), { updated: 1 }, 'Second'],
        [deleted('a'), { deleted: 1 }, undefined],
        [titled('a', 'Second', { datestamp: '2025-02-02' }), { updated: 1 }, 'Second'],
      ];
      let last = 0;
      for (const [sent, counts, title] of steps) {
        expect(await store.load(response([sent]))).toMatchObject(counts);
        const [stored] = await store.records();
        expect(stored).toMatchObject({ title, deleted: title === undefined });
        expect(stored.datestamp).toBeGreaterThan(last);
        last = stored.datestamp;
      }
    });

    it('moves with the policy, only for the records that it changes', async () => {
      const store = await newStore(kind);
      const page = response([titled('a'), record('b', dc({ title: 'B', rights: CC_BY }))]);
      await store.load(page);
      const settings = { defaultRights: 'http://rightsstatements.org/vocab/NKC/1.0/' };
      expect(await store.load(page, { settings })).toMatchObject({ updated: 1, unchanged: 1 });
      expect(await store.load(page)).toMatchObject({ unchanged: 2 });
      const [b, a] = await store.records();
      expect([b.body.tier.rule, a.body.tier.rule, a.datestamp - b.datestamp]).toEqual([
        'stated',
        'source-default',
        60,
      ]);
    });
  });

  it('counts the deletion of a record that it never had, and shows no trace of it', async () => {
    const store = await newStore(kind);
    expect(await store.load(response([deleted('a')]))).toMatchObject({
      status: 'complete',
      deleted: 1,
    });
    expect(await store.records()).toEqual([]);
    expect(await store.reader.records([sha256(`${PARTNER}-a`)])).toEqual([]);
    expect((await store.reader.totals()).total).toBe(0);
  });

  it('leaves a deleted header in a format that a record has lost', async () => {
    const store = await newStore(kind);
    const study = (agency) =>
      `<codeBook><stdyDscr><citation><titlStmt><titl>T</titl><IDNo agency="${agency}">10.5072/x</IDNo></titlStmt></citation></stdyDscr></codeBook>`;
    await store.load(study('DOI'));
    expect(await store.load(study('Local'))).toMatchObject({ updated: 1, unrecognisedDois: 1 });
    const ask = (format) =>
      store.reader.items({ filter: { deleted: 'INCLUDE', format }, limit: 9, renderings: false });
    expect((await ask('oai_datacite')).items).toMatchObject([{ deleted: true }]);
    expect((await ask('oai_ddi25')).items).toMatchObject([{ deleted: false }]);
    await store.load(study('Local'), { settings: { recogniseDois: true } });
    expect((await ask('oai_datacite')).items).toMatchObject([{ deleted: false, openaire: true }]);
  });

  describe('an identifier that repeats', () => {
    it('is settled the same way in any order, and again without a new datestamp', async () => {
      const version = fc.oneof(
        fc
          .tuple(fc.constantFrom('A', 'B', 'C'), fc.constantFrom('2025-01-01', '2025-02-01'))
          .map(([title, datestamp]) => titled('a', title, { datestamp })),
        fc.constantFrom('2025-01-01', '2025-02-01').map((datestamp) => deleted('a', datestamp)),
      );
      const store = await newStore(kind);
      let round = 0;
      const property = fc.asyncProperty(
        fc.array(version, { minLength: 2, maxLength: 4 }),
        async (versions) => {
          const outcomes = [];
          for (const order of [versions, versions.toReversed()]) {
            const source = `s${round++}`;
            const page = response(order, { url: `urn:${source}` });
            await store.load(page, { source });
            const first = await store.records({ source });
            expect(await store.load(page, { source })).toMatchObject({
              received: order.length,
              created: 0,
              updated: 0,
            });
            expect(await store.records({ source })).toEqual(first);
            outcomes.push(first[0]?.title);
          }
          expect(outcomes[0]).toBe(outcomes[1]);
        },
      );
      await fc.assert(property, { numRuns: 40 });
    });

    it('is reported, and the loser returns when the winner is gone', async () => {
      const store = await newStore(kind);
      const file = (title) => dc({ identifier: 'a', title });
      const { warnings } = await store.load({ '1.xml': file('One'), '2.xml': file('Two') });
      expect(warnings).toEqual([expect.stringMatching(/^a: this identifier came more than once/)]);
      const loser = (await store.titles())[0] === 'One' ? 'Two' : 'One';
      expect(await store.load(file(loser))).toMatchObject({ received: 1, updated: 1 });
      expect(await store.titles()).toEqual([loser]);
    });

    it('with an older datestamp replaces the stored record only under --full', async () => {
      const store = await newStore(kind);
      await store.load(response([titled('a', 'New', { datestamp: '2025-02-01' })]));
      const old = response([titled('a', 'Old')]);
      expect((await store.load(old)).warnings).toEqual([
        expect.stringMatching(/older than the stored/),
      ]);
      expect(await store.titles()).toEqual(['New']);
      await store.load(old, { full: true });
      expect(await store.titles()).toEqual(['Old']);
    });
  });

  describe('one record through several partners', () => {
    const sent = {
      origin: response([titled('a', 'Direct')]),
      hub: relayed(HUB, 'By hub'),
      other: relayed(OTHER_HUB, 'By other'),
    };

    it.each([
      [['origin', 'hub', 'other'], 'Direct'],
      [['other', 'hub', 'origin'], 'Direct'],
      [['other', 'hub'], 'By hub'],
      [['hub', 'other'], 'By hub'],
    ])('is one, from the shortest chain and then the first name: %s', async (order, title) => {
      const store = await newStore(kind);
      let id;
      for (const source of order) {
        await store.load(sent[source], { source });
        id ??= (await store.records())[0].id;
      }
      expect(await store.records()).toMatchObject([{ id, title }]);
    });

    it('passes to the next when a source is removed, but not when it deletes', async () => {
      const store = await newStore(kind);
      for (const source of ['origin', 'hub']) await store.load(sent[source], { source });
      await store.load(response([deleted('a')]), { source: 'origin' });
      await store.load(relayed(HUB, 'Changed'), { source: 'hub' });
      expect(await store.records()).toMatchObject([{ deleted: true, source: 'origin' }]);
      await store.writer.removeSource(await store.sourceId('origin'));
      expect(await store.records()).toMatchObject([{ title: 'Changed', source: 'hub' }]);
      await store.writer.removeSource(await store.sourceId('hub'));
      expect(await store.records({ source: 'hub' })).toMatchObject([{ deleted: true }]);
    });

    it('joins two records that a third links, with the rulings of both', async () => {
      const store = await newStore(kind);
      await store.load(sent.origin, { source: 'origin' });
      await store.load(relayed(HUB, 'By hub', []), { source: 'hub' });
      const recordId = sha256(`${HUB}-h1`);
      await store.writer.rule({ recordId, kind: 'takedown', reason: 'asked' });
      await store.load(
        relayed(OTHER_HUB, 'Link', [
          [HUB, 'h1'],
          [PARTNER, 'a'],
        ]),
        { source: 'other' },
      );
      expect(await store.records()).toMatchObject([{ deleted: true }, { deleted: true }]);
    });

    it('is found under a former URL', async () => {
      const store = await newStore(kind);
      await store.load(sent.origin, { source: 'origin', settings: { url: PARTNER } });
      await store.writer.putSource('origin', { url: 'https://new.example.org/oai' });
      await store.load(relayed(HUB, 'By hub', [['https://new.example.org/oai', 'a']]), {
        source: 'hub',
      });
      expect(await store.titles()).toEqual(['Direct']);
    });
  });

  describe('the gate', () => {
    it('quarantines what fails, by cause, and lets the rest through', async () => {
      const store = await newStore(kind);
      const page = response([
        titled('good'),
        record('untitled', dc({ creator: 'Someone' })),
        titled(''),
        record('empty', ''),
        record('tei', '<TEI xmlns="http://www.tei-c.org/ns/1.0"/>'),
        titled('x'.repeat(2001)),
      ]);
      const causes = {
        'missing-title': 1,
        'missing-identifier': 1,
        'missing-metadata': 1,
        'unsupported-format': 1,
        limit: 1,
      };
      for (const outcome of ['created', 'unchanged']) {
        expect(await store.load(page)).toMatchObject({
          status: 'partial',
          received: 6,
          [outcome]: 1,
          quarantined: 5,
          causes,
        });
      }
      const entries = await store.quarantine();
      expect(entries).toHaveLength(5);
      expect(entries.find(({ identifier }) => identifier === 'untitled').raw).toContain(
        '<dc:creator>Someone',
      );
    });

    it('remembers --require-rights, and clears an entry when a good version comes', async () => {
      const store = await newStore(kind);
      await store.load(response([titled('a')]), { settings: { requireRights: true } });
      expect(await store.load(response([titled('a')]))).toMatchObject({ causes: { rights: 1 } });
      await store.load(
        response([
          record(
            'a',
            dc({ title: 'A', rights: 'https://creativecommons.org/licenses/by/4.0/deed.fi' }),
          ),
        ]),
      );
      expect(await store.quarantine()).toEqual([]);
      expect((await store.records())[0].body.tier).toEqual({
        access: 'OPEN',
        statement: CC_BY,
        rule: 'stated',
      });
    });

    it.each([
      [CC_BY, CC_BY, 'stated'],
      [IN_COPYRIGHT, IN_COPYRIGHT, 'stated'],
      [CC_BY, IN_COPYRIGHT, 'in-doubt'],
    ])('hears an update with no title that turns %s into %s: %s', async (before, after, rule) => {
      const store = await newStore(kind);
      await store.load(response([record('a', dc({ title: 'A', rights: before }))]));
      await store.load(response([record('a', dc({ rights: after }))]));
      expect(await store.records()).toMatchObject([{ title: 'A', body: { tier: { rule } } }]);
    });

    it('keeps the last good version public when an update fails', async () => {
      const store = await newStore(kind);
      await store.load(response([titled('a', 'Good')]));
      const before = await store.records();
      await store.load(response([titled('a', '<b>')]), { full: true });
      expect(await store.records()).toEqual(before);
    });
  });

  describe('a full import', () => {
    it.each([
      [10, 9, { status: 'complete', vanished: 1, held: 0 }],
      [10, 4, { status: 'partial', vanished: 0, held: 6 }],
      [100, 80, { status: 'complete', vanished: 20, held: 0 }],
      [100, 79, { status: 'partial', vanished: 0, held: 21 }],
      [1, 0, { status: 'partial', vanished: 0, held: 1 }],
    ])('of %i records, then %i, deletes or holds the rest', async (before, after, expected) => {
      const store = await newStore(kind);
      await store.load(response(numbered(before)));
      const page = response(numbered(after));
      expect(await store.load(page, { full: true, dryRun: true })).toMatchObject(expected);
      expect(await store.titles()).toHaveLength(before);
      expect(await store.load(page, { full: true })).toMatchObject(expected);
      expect(await store.titles()).toHaveLength(before - expected.vanished);
      await store.load(page, { full: true, acceptDeletions: true });
      expect(await store.records({ deleted: 'ONLY' })).toHaveLength(before - after);
    });

    it.each([
      ['a file is cut short', { 'b.xml': response([titled('x')]).replace('</OAI-PMH>', '') }],
      ['a file cannot be read', { 'b.xml': 'nothing' }],
      [
        'a broken record hides its identifier',
        { 'b.xml': response(['<record><heade><x></record>']) },
      ],
    ])('deletes nothing when %s', async (_name, more) => {
      const store = await newStore(kind);
      await store.load(response(numbered(10)));
      const summary = await store.load({ 'a.xml': response(numbered(9)), ...more }, { full: true });
      expect(summary).toMatchObject({ status: 'partial', vanished: 0 });
      expect(await store.records({ deleted: 'ONLY' })).toEqual([]);
    });
  });

  describe('a finding aid', () => {
    const fonds = (...components) => findingAid('f', 'Fonds', ...components);
    const unitTitles = (xml) =>
      Array.from(xml.matchAll(/<unittitle>(.*?)</g), ([, title]) => title);
    const rootId = sha256('partner\0f');

    it('is a record with its components, and is put together again', async () => {
      const store = await newStore(kind);
      const file = fonds(component('A', component('A1'), component('A2')), component('B'));
      expect(await store.load(file)).toMatchObject({ received: 5, created: 5 });
      expect(unitTitles(await store.xml(rootId, 'ead'))).toEqual(['Fonds', 'A', 'A1', 'A2', 'B']);
      const [, a, a1] = await store.records();
      expect([a.parentId, a1.parentId, a1.rootId, a1.formats]).toEqual([
        rootId,
        a.id,
        rootId,
        ['oai_dc'],
      ]);
      expect(await store.reader.count({ deleted: 'INCLUDE', format: 'ead' })).toBe(1);
    });

    it('restamps only itself and the components that come or go', async () => {
      const store = await newStore(kind);
      await store.load(fonds(component('A', component('A1')), component('B')));
      const from = (await store.records())[0].datestamp + 1;
      const summary = await store.load(fonds(component('New'), component('A')));
      expect(summary).toMatchObject({
        received: 3,
        created: 1,
        updated: 1,
        unchanged: 1,
        vanished: 2,
      });
      const changed = await store.records({ from });
      expect(changed.map(({ title }) => title).sort()).toEqual([
        'Fonds',
        'New',
        undefined,
        undefined,
      ]);
      expect(unitTitles(await store.xml(rootId, 'ead'))).toEqual(['Fonds', 'New', 'A']);
    });

    it('takes its components along when it is deleted, across batches', async () => {
      const store = await newStore(kind);
      const series = numbered(550, (id) => component(id, component(`${id} file`)));
      expect(await store.load(response([record('f', fonds(...series))]))).toMatchObject({
        created: 1101,
      });
      await store.load(response([deleted('f')]));
      expect(await store.reader.totals()).toMatchObject({ total: 1101, withoutDeleted: 0 });
    });

    it.each([
      ['is broken', (file) => file.replace('</dsc>', '')],
      ['has no identifier', (file) => file.replace('<eadid>f', '<eadid>')],
    ])('that %s is quarantined whole', async (_name, spoil) => {
      const store = await newStore(kind);
      expect(await store.load(spoil(fonds(component('A'))))).toMatchObject({
        received: 1,
        quarantined: 1,
      });
      expect(await store.records()).toEqual([]);
      expect(unitTitles((await store.quarantine())[0].raw)).toEqual(['Fonds', 'A']);
    });

    it('that comes twice keeps the components of the version that wins', async () => {
      const store = await newStore(kind);
      const files = { '1.xml': fonds(component('One')), '2.xml': fonds(component('Two')) };
      await store.load(files);
      const before = await store.records();
      expect(await store.titles()).toEqual(unitTitles(await store.xml(rootId, 'ead')).sort());
      expect(await store.titles()).toHaveLength(2);
      await store.load(files);
      expect(await store.records()).toEqual(before);
    });
  });
});
