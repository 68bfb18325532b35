import { constants, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { resolve } from '../../curation/quarantine/resolve.js';
import { gatherStatus } from '../../ingest/run/status.js';
import { readStudyDocument } from '../../formats/docstore/document.js';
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

const COUNTS = ['received', 'created', 'updated', 'unchanged', 'quarantined'];
const countsOf = (summary) => COUNTS.map((key) => summary[key]);
const fonds = (id, title = id) => findingAid(id, title, component('A', component('B')));

describe.each(OWN_STORES)('a run over $name', (kind) => {
  describe('with several records under one header', () => {
    const page = (first) =>
      response([record('a', `<all>${dc(first)}${dc({ title: 'Two' })}</all>`)]);

    it('keeps the others in quarantine until a curator gives them an identifier', async () => {
      const store = await newStore(kind);
      expect(await store.load(page({ title: 'One' }))).toMatchObject({
        status: 'partial',
        received: 2,
        created: 1,
        causes: { 'missing-identifier': 1 },
      });
      const [{ id, raw }] = await store.quarantine();
      await resolve(store.writer, { filter: { ids: [id] } });
      expect(await store.titles()).toEqual(['One']);
      const chunks = [Buffer.from(raw.replace('<identifier>', '$&b'))];
      await resolve(store.writer, { filter: { ids: [id] }, correction: { name: 'fixed', chunks } });
      expect(await store.load(page({ title: 'One' }), { full: true })).toMatchObject({
        status: 'complete',
        unchanged: 2,
      });
      expect(await store.titles()).toEqual(['One', 'Two']);
    });

    it('keeps their causes apart when the first is offered again', async () => {
      const store = await newStore(kind);
      await store.load(page({ subject: 'No title' }));
      await resolve(store.writer, { filter: { source: 'partner' } });
      const causes = (await store.quarantine()).map(({ faults }) => faults[0].cause);
      expect(causes.sort()).toEqual(['missing-identifier', 'missing-title']);
    });
  });

  it('keeps every complete record of a gzip file that is cut off, and says where', async () => {
    const store = await newStore(kind);
    const start = response(numbered(3)).replace('</ListRecords></OAI-PMH>', '');
    const summary = await store.load(gzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }));
    expect(summary).toMatchObject({ status: 'partial', created: 3 });
    expect(summary.warnings).toEqual([expect.stringMatching(/unexpected end of file \(line 7: /)]);
  });

  it('deletes nothing by saved responses that end in a protocol error', async () => {
    const store = await newStore(kind);
    await store.load(response(numbered(3)));
    const saved = `${response(numbered(2), { token: 't' })}<OAI-PMH><error code="badResumptionToken"/></OAI-PMH>`;
    const summary = await store.load(saved, { full: true });
    expect(summary).toMatchObject({ status: 'partial', vanished: 0 });
    expect(summary.warnings[0]).toMatch(/is the OAI-PMH error badResumptionToken$/);
  });

  it.each([
    ['<record xmlns="urn:example:unimarc"/>', 'UNIMARC'],
    ['<record><name>A</name></record>', 'a <record> of another kind'],
  ])('says that it passes over %s among other records', async (stranger, name) => {
    const store = await newStore(kind);
    const summary = await store.load(
      `<all>${dc({ identifier: 'a', title: 'A' })}\n${stranger}</all>`,
    );
    expect(summary.warnings).toEqual([
      expect.stringContaining(`line 2: ${name} among the records`),
    ]);
  });

  it('names an unreadable file and its consequence after any number of other warnings', async () => {
    const store = await newStore(kind);
    await store.load(response([titled('old')]));
    const broken = response(numbered(120, (id) => titled(id, `<${id}>`)));
    const { warnings } = await store.load({ 'a.xml': broken, 'b.xml': '' }, { full: true });
    expect(warnings).toContain('b.xml: it cannot be read: it is empty');
    expect(warnings).toContainEqual(expect.stringMatching(/so none was deleted$/));
  });

  it.each([
    ['is deleted', [deleted('f')], {}, ['g'], 2],
    ['comes in another format', [titled('f', 'f')], {}, ['f', 'g'], 2],
    ['has vanished', [titled('g', 'g')], { full: true }, ['g'], 3],
  ])(
    'withdraws the components of a finding aid that %s',
    async (_name, sent, options, left, vanished) => {
      const store = await newStore(kind);
      const first = response([
        record('f', fonds('f'), { datestamp: '2025-01-01' }),
        titled('g', 'g'),
      ]);
      await store.load(first);
      expect(await store.load(response(sent), options)).toMatchObject({ vanished });
      expect(await store.titles()).toEqual(left);
      expect(await gatherStatus(store.writer)).toMatchObject([{ records: left.length }]);
      expect(await store.load(first, { full: true })).toMatchObject({ updated: 3 });
      expect(await store.titles()).toEqual(['A', 'B', 'f', 'g']);
    },
  );

  it.each([
    [
      'a finding aid that is refused',
      fonds('g'),
      { settings: { requireRights: true } },
      [1, 0, 0, 0, 1],
    ],
    [
      'an older version',
      response([record('f', fonds('f', 'Old'), { datestamp: '2020-01-01' })]),
      {},
      [1, 0, 0, 1, 0],
    ],
  ])('is foretold by a dry run, for %s', async (_name, file, options, counts) => {
    const store = await newStore(kind);
    await store.load(response([record('f', fonds('f'))]));
    expect(countsOf(await store.load(file, { ...options, dryRun: true }))).toEqual(counts);
    expect(countsOf(await store.load(file, options))).toEqual(counts);
  });

  describe('after a copy from a DocStore', () => {
    const codebook = (title) =>
      `<codeBook xmlns="ddi:codebook:2_5"><stdyDscr><citation><titlStmt><titl xml:lang="en">${title}</titl></titlStmt></citation></stdyDscr></codeBook>`;

    async function copied(title) {
      const store = await newStore(kind);
      const { id: sourceId } = await store.writer.putSource('partner', { url: PARTNER });
      const study = {
        _aggregator_identifier: 'old-id',
        _metadata: { status: 'created', updated: '2024-01-01T00:00:00Z' },
        _provenance: [
          { base_url: PARTNER, identifier: 'a', direct: true, harvest_date: '2024-01-01' },
        ],
        study_titles: [{ study_title: title, language: 'en' }],
      };
      await store.writer.commitCopies([
        { sourceId, document: readStudyDocument(study), json: JSON.stringify(study) },
      ]);
      return store;
    }

    it.each([
      ['Farm  work\r\n\t1990 ', 'unchanged'],
      ['Farm work 1990', 'unchanged'],
      ['Farmwork 1990', 'updated'],
    ])('finds %j %s, also in a dry run', async (title, outcome) => {
      const store = await copied(title);
      const [before] = await store.records();
      const page = response([record('a', codebook('Farm  work\r\n\t1990 '))]);
      expect(await store.load(page, { dryRun: true })).toMatchObject({ [outcome]: 1 });
      expect(await store.load(page)).toMatchObject({ [outcome]: 1 });
      const [after] = await store.records();
      expect([after.id, after.datestamp === before.datestamp]).toEqual([
        'old-id',
        outcome === 'unchanged',
      ]);
    });

    it('lets a source outrank the copy, also when it names the origin only later', async () => {
      const store = await copied('Stale');
      for (const via of [[], [[PARTNER, 'a']]]) {
        const page = response([record('h', codebook('Fresh'), { via })], {
          url: 'https://hub.example.org/oai',
        });
        await store.load(page, { source: 'hub' });
      }
      expect(await store.titles()).toEqual(['Fresh']);
    });
  });
});
