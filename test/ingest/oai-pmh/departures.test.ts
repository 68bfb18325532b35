// Partners that depart from the protocol in what they demand, or in the format that they send.
import { describe, expect, it } from 'vitest';
import { errorXml, numbered, refuse, startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';

describe('a partner that demands the prefix beside its token', () => {
  async function demanding() {
    const partner = await startPartner({ records: numbered(8) });
    const list = partner.list.bind(partner);
    partner.list = ({ metadataPrefix, ...query }) => {
      if (!metadataPrefix) return { content: errorXml('badArgument') };
      return list(query.resumptionToken ? query : { ...query, metadataPrefix });
    };
    return partner;
  }
  const prefixes = ({ lists }) =>
    lists.map(({ metadataPrefix }) => metadataPrefix ?? '-').join(' ');

  it('gets it after one refusal', async () => {
    const partner = await demanding();
    const summary = await newSite().harvest(...from(partner));
    expect(summary).toMatchObject({ status: 'complete', created: 8 });
    expect(summary.warnings.join()).toContain('demands metadataPrefix');
    expect(prefixes(partner)).toBe('oai_dc - oai_dc oai_dc oai_dc');
  });

  it('has its list resumed, not started again', async () => {
    const [partner, site] = [await demanding(), newSite()];
    partner.misbehave = ({ page, response }) => page === 3 && refuse(response, 404);
    expect(await site.harvest(...from(partner))).toMatchObject({ status: 'failed', created: 4 });
    partner.misbehave = undefined;
    expect(await site.harvest('p')).toMatchObject({ status: 'complete', received: 4 });
  });

  it('fails the run if it refuses the token either way', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ query }) =>
      query.resumptionToken && partner.envelope(errorXml('badArgument'));
    expect((await newSite().harvest(...from(partner))).error).toContain('badArgument');
    expect(prefixes(partner)).toBe('oai_dc - oai_dc');
  });
});

describe('a partner that refuses a date before its earliest', () => {
  const EARLIEST = '2024-03-10T11:30:00Z';

  /** Its records are from that moment, less than an hour before its `responseDate`. */
  async function refusing(code, settings = {}) {
    const records = numbered(3).map((each) => ({ ...each, datestamp: EARLIEST }));
    const partner = await startPartner({ records, earliestDatestamp: EARLIEST, ...settings });
    partner.misbehave = ({ query }) => query.from < EARLIEST && partner.envelope(errorXml(code));
    return partner;
  }

  it.each([
    ['badArgument', {}],
    ['badArgument', { granularity: 'YYYY-MM-DD', earliestDatestamp: '2024-03-10' }],
    ['badArgument', { earliestDatestamp: undefined }],
    ['badArgument', { earliestDatestamp: '1990-01-01T00:00:00Z' }],
    ['noRecordsMatch', {}],
  ])('with %s and %j loses no change', async (code, settings) => {
    const [partner, site] = [await refusing(code, settings), newSite()];
    await site.harvest(...from(partner));
    partner.records[0].title = 'Changed';
    expect(await site.harvest('p')).toMatchObject({ status: 'complete', updated: 1, unchanged: 2 });
  });

  it('gives also what is older than it says, up to --until', async () => {
    const partner = await refusing('badArgument');
    partner.records[0].datestamp = '2020-01-01T00:00:00Z';
    partner.records[2].datestamp = '2025-01-01T00:00:00Z';
    const window = ['--from', '2001-01-01', '--until', '2024-12-31'];
    const summary = await newSite().harvest(...from(partner), ...window);
    expect(summary).toMatchObject({ status: 'complete', created: 2 });
    expect(summary.warnings.join()).toContain('earliestDatestamp');
  });

  it('is not asked for everything when it only has no changes', async () => {
    const [partner, site] = [await startPartner({ earliestDatestamp: EARLIEST }), newSite()];
    await site.harvest(...from(partner));
    expect(await site.harvest('p')).toMatchObject({ status: 'complete', received: 0 });
  });
});

describe('a partner that changes its format', () => {
  const study = ({ identifier, title, datestamp }) =>
    `<record><header><identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp></header><metadata>
      <codeBook xmlns="ddi:codebook:2_5"><stdyDscr><citation><titlStmt><titl>${title}</titl></titlStmt></citation></stdyDscr></codeBook>
    </metadata></record>`;
  /** The first `rich` records are studies, and the rest Dublin Core. */
  const records = (count, rich) =>
    numbered(count).map((each, at) =>
      at < rich ? { ...each, xml: study({ ...each, title: `Study ${at + 1}` }) } : each,
    );
  const STUDIES = ['Study 1', 'Study 2', 'Study 3', 'Study 4'];

  async function start(given) {
    const partner = await startPartner({ records: given, formats: { ddi: 'ddi', oai_dc: 'dc' } });
    const site = newSite();
    const harvest = (prefix, ...flags) =>
      site.harvest(partner.url, '--source', 'p', '--prefix', prefix, ...flags);
    return { partner, site, harvest };
  }

  it('does not replace or delete the richer records, nor does reprocess', async () => {
    const { partner, site, harvest } = await start(records(4, 4));
    await harvest('ddi');
    partner.records = records(5, 2).toSpliced(3, 1);
    const summary = await harvest('ddi', '--full', '--accept-deletions');
    expect(summary).toMatchObject({ status: 'partial', unchanged: 2, created: 1, vanished: 0 });
    expect(summary.causes).toEqual({ 'changed-format': 1 });
    expect(summary.warnings.join()).toMatch(
      /page 2.*changed its format from ddi-codebook to oai_dc/,
    );
    await site.run('reprocess');
    expect(await site.titles()).toEqual([...STUDIES, 'Record 5']);

    partner.records = records(5, 5);
    expect(await harvest('ddi', '--full')).toMatchObject({ status: 'complete', updated: 1 });
    expect(await site.quarantine()).toEqual([]);
  });

  it('is partial also when resumed, and is asked for the same records again', async () => {
    const { partner, site, harvest } = await start(records(4, 2));
    partner.misbehave = ({ page, response }) => page === 2 && refuse(response, 404);
    await harvest('ddi');
    partner.misbehave = undefined;
    expect(await harvest('ddi')).toMatchObject({ status: 'partial', created: 2 });
    partner.records = records(4, 4);
    expect(await harvest('ddi')).toMatchObject({ status: 'complete', updated: 2 });
    expect(await site.titles()).toEqual(STUDIES);
  });

  it.each([['ddi', '--accept-deletions'], ['oai_dc']])(
    'is complete once its mixture is known, with --prefix %s',
    async (prefix, ...flags) => {
      const { harvest } = await start(records(4, 2));
      expect(await harvest(prefix)).toMatchObject({ status: 'partial', created: 4 });
      expect(await harvest(prefix, ...flags)).toMatchObject({ status: 'complete', unchanged: 4 });
    },
  );

  it.each([['ddi', '--accept-deletions'], ['oai_dc']])(
    'for a whole list replaces them only when the operator asks, with --prefix %s',
    async (prefix, ...flags) => {
      const { partner, harvest } = await start(records(4, 4));
      await harvest('ddi');
      partner.records = records(4, 0);
      expect(await harvest('ddi', '--full')).toMatchObject({ status: 'partial', quarantined: 4 });
      expect(await harvest(prefix, '--full', ...flags)).toMatchObject({
        status: 'complete',
        updated: 4,
      });
    },
  );
});
