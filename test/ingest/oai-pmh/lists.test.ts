import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  errorXml,
  numbered,
  recordXml,
  refuse,
  startPartner,
  tokenXml,
} from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';

const listOf = (partner, records, token) =>
  partner.envelope(
    `<ListRecords>${records.map(recordXml).join('')}${tokenXml(token)}</ListRecords>`,
  );

const failOnPage =
  (number) =>
  ({ page, response }) =>
    page === number && refuse(response, 403);

describe('the token loop', () => {
  it('trims a token, encodes it once and sends it with the verb alone', async () => {
    const partner = await startPartner({
      tokenStart: 'a+b c&d=%2F/ü#',
      records: numbered(5).map((each) => ({ ...each, set: 'a:b+c' })),
      misbehave: ({ xml }) => xml.replace(/(<resumptionToken[^>]*>)([^<]*)/, '$1\n  $2\n  '),
    });
    const summary = await newSite().harvest(...from(partner), '--set', 'a:b+c');
    expect(summary).toMatchObject({ status: 'complete', created: 5, expected: 5, warnings: [] });
    expect(partner.lists[1]).toEqual({
      verb: 'ListRecords',
      resumptionToken: 'a+b c&d=%2F/ü#2|oai_dc|a:b+c||',
    });
  });

  it('follows empty pages, and a token that never changes', async () => {
    const partner = await startPartner();
    const pages = [[], [], ...numbered(15).map((each) => [each]), [], []];
    partner.misbehave = () => listOf(partner, pages.shift(), pages.length > 0 ? 'same' : '');
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'complete',
      created: 15,
    });
  });

  it.each([
    ['the same records', numbered(2), 11],
    ['no records', [], 100],
  ])('fails when ever new tokens bring %s', async (_, records, requests) => {
    const partner = await startPartner();
    partner.misbehave = () => listOf(partner, records, `n${partner.requests.length}`);
    expect((await newSite().harvest(...from(partner))).error).toMatch(/brought nothing new/);
    expect(partner.requests).toHaveLength(requests);
  });

  it('starts again when a token expires, and counts each record once', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ page, count }) =>
      page === 3 && count === 1 && partner.envelope(errorXml('badResumptionToken'));
    const summary = await newSite().harvest(...from(partner), '--full');
    expect(summary).toMatchObject({ status: 'complete', received: 5, created: 5, vanished: 0 });
    expect(summary.warnings).toEqual([expect.stringContaining('started again')]);
  });

  it("keeps a finding aid's components, and counts them once, when it starts again", async () => {
    const did = (title) => `<did><unittitle>${title}</unittitle></did>`;
    const ead = `<ead xmlns="urn:isbn:1-931666-22-9"><eadheader><eadid>h</eadid></eadheader>
      <archdesc level="fonds">${did('Harbour board')}<dsc><c>${did('Minutes')}</c><c>${did('Maps')}</c></dsc></archdesc></ead>`;
    const partner = await startPartner({ records: numbered(3) });
    partner.records[0].xml = recordXml(partner.records[0]).replace(/<d:dc>.*<\/d:dc>/, ead);
    partner.misbehave = ({ page, count }) =>
      page === 2 && count % 2 === 1 && partner.envelope(errorXml('badResumptionToken'));
    const site = newSite();
    expect(await site.harvest(...from(partner))).toMatchObject({ received: 5, created: 5 });
    expect(await site.harvest('p', '--full')).toMatchObject({
      received: 5,
      unchanged: 5,
      vanished: 0,
    });
    expect(await site.titles()).toEqual(
      expect.arrayContaining(['Harbour board', 'Minutes', 'Maps']),
    );
  });

  it('starts again only three times', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ page }) =>
      page === 2 && partner.envelope(errorXml('badResumptionToken'));
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'failed',
      received: 2,
    });
    expect(partner.lists).toHaveLength(8);
  });

  it.each([
    ['badResumptionToken', () => undefined],
    [
      'HTTP 500',
      ({ page, query, response }) => query.verb === 'ListRecords' && !page && refuse(response, 500),
    ],
  ])("starts again when an earlier run's token gets %s", async (_, misbehave) => {
    const partner = await startPartner({ misbehave: failOnPage(2) });
    const site = newSite();
    await site.harvest(...from(partner));
    Object.assign(partner, { tokenStart: 'u', misbehave });
    partner.records.shift();
    expect(await site.harvest('p', '--full')).toMatchObject({
      status: 'complete',
      created: 3,
      unchanged: 1,
      vanished: 1,
    });
  });

  it('names a protocol error', async () => {
    const partner = await startPartner({ formats: {} });
    expect((await newSite().harvest(...from(partner))).error).toMatch(
      /cannotDisseminateFormat.*sheaf probe/,
    );
  });
});

describe('windows', () => {
  it.each([
    ['YYYY-MM-DDThh:mm:ssZ', '2024-03-10T11:00:00Z'],
    ['YYYY-MM-DD', '2024-03-09'],
  ])(
    "start before the first page's responseDate, at the granularity %s",
    async (granularity, start) => {
      const partner = await startPartner({ granularity });
      partner.misbehave = () => void (partner.responseDate = '2024-03-20T00:00:00Z');
      const site = newSite();
      await site.harvest(...from(partner));
      Object.assign(partner.records[0], {
        title: 'Indexed late',
        datestamp: '2024-03-10T11:59:00Z',
      });
      Object.assign(partner.records[1], { deleted: true, datestamp: '2024-03-11T00:00:00Z' });
      expect(await site.harvest('p')).toMatchObject({ received: 2, updated: 1, deleted: 1 });
      expect(partner.lists.at(-1).from).toBe(start);
      expect(await site.harvest('p')).toMatchObject({ status: 'complete', received: 0 });
    },
  );

  it('fall back to days when Identify is wrong or broken', async () => {
    const partner = await startPartner({ granularity: 'YYYY-MM-DD' });
    const site = newSite();
    await site.harvest(...from(partner));
    for (const identify of [(xml) => xml.replace('-DD', '-DDThh:mm:ssZ'), () => 'Oops']) {
      partner.misbehave = ({ query, xml }) => query.verb === 'Identify' && identify(xml);
      expect((await site.harvest('p')).status).toBe('complete');
      expect(partner.lists.at(-1).from).toBe('2024-03-09');
    }
  });

  it('do not advance by a list that noRecordsMatch breaks off short of its size', async () => {
    const partner = await startPartner();
    const site = newSite();
    partner.misbehave = ({ page }) => page === 2 && partner.envelope(errorXml('noRecordsMatch'));
    expect(await site.harvest(...from(partner))).toMatchObject({
      status: 'partial',
      received: 2,
      expected: 5,
    });
    partner.misbehave = () => undefined;
    expect(await site.harvest('p')).toMatchObject({ status: 'complete', created: 3 });
  });

  it('advance neither by a failed run nor by a window given by hand', async () => {
    const partner = await startPartner();
    const site = newSite();
    await site.harvest(...from(partner));
    partner.responseDate = '2024-06-01T00:00:00Z';
    const window = ['--from', '2024-01-10T00:00:00Z', '--until', '2024-01-10'];
    expect(await site.harvest('p', ...window)).toMatchObject({ unchanged: 5 });
    partner.misbehave = failOnPage(2);
    expect((await site.harvest('p', ...window)).status).toBe('failed');
    await site.harvest('p');
    expect(partner.lists.at(-1)).toEqual({
      verb: 'ListRecords',
      metadataPrefix: 'oai_dc',
      from: '2024-03-10T11:00:00Z',
    });
  });

  it('start afresh when the set changes', async () => {
    const partner = await startPartner();
    partner.records[0].set = 'maps';
    const site = newSite();
    expect(await site.harvest(...from(partner), '--set', 'maps')).toMatchObject({ created: 1 });
    expect(await site.harvest('p')).toMatchObject({ received: 0 });
    expect(await site.harvest(...from(partner))).toMatchObject({ created: 4, unchanged: 1 });
  });
});

describe('--full', () => {
  async function harvested(count = 5) {
    const partner = await startPartner({ records: numbered(count) });
    const site = newSite();
    await site.harvest(...from(partner));
    return { partner, site };
  }

  it('finds backdated records and silent deletions', async () => {
    const { partner, site } = await harvested();
    partner.records = numbered(6).slice(1);
    Object.assign(partner.records[0], { title: 'Rolled back', datestamp: '2020-01-01T00:00:00Z' });
    const outcome = { status: 'complete', created: 1, updated: 1, vanished: 1 };
    expect(await site.harvest('p', '--full', '--dry-run')).toMatchObject(outcome);
    expect(await site.harvest('p', '--full')).toMatchObject(outcome);
    expect(await site.titles()).toEqual([
      'Rolled back',
      'Record 3',
      'Record 4',
      'Record 5',
      'Record 6',
    ]);
  });

  it('holds a large drop until it is accepted', async () => {
    const { partner, site } = await harvested();
    partner.records = [];
    expect(await site.harvest('p', '--full')).toMatchObject({ status: 'partial', held: 5 });
    expect(await site.harvest('p', '--full', '--accept-deletions')).toMatchObject({
      status: 'complete',
      vanished: 5,
    });
  });

  it('deletes nothing by a window, a failed run or a list that is short', async () => {
    const { partner, site } = await harvested();
    const full = (...more) => site.harvest('p', '--full', '--accept-deletions', ...more);
    partner.records.pop();
    expect(await full('--from', '2024-01-01')).toMatchObject({ received: 4, vanished: 0 });
    partner.advertise = () => 5;
    expect(await full()).toMatchObject({ status: 'partial', expected: 5, vanished: 0 });
    partner.advertise = () => undefined;
    partner.misbehave = ({ page }) => page === 2 && partner.envelope(errorXml('noRecordsMatch'));
    expect(await full()).toMatchObject({ status: 'partial', received: 2, vanished: 0 });
    partner.misbehave = failOnPage(2);
    expect(await full()).toMatchObject({ status: 'failed', vanished: 0 });
    expect(await site.titles()).toHaveLength(5);
  });

  it('remembers across a failure what the list had, also a record that hid its identifier', async () => {
    const { partner, site } = await harvested();
    partner.records[0].xml = '<record><header><identifier>oai:<p:1</identifier></header></record>';
    partner.misbehave = failOnPage(2);
    await site.harvest('p', '--full');
    partner.misbehave = undefined;
    expect(await site.harvest('p', '--full')).toMatchObject({ received: 3, held: 1, vanished: 0 });
  });
});

describe('records', () => {
  it('cost only themselves when broken, the last of a page and of the list included', async () => {
    const partner = await startPartner({ records: numbered(8) });
    partner.records[0].title = 'An <open tag';
    partner.records[3].title = '<![CDATA[ never closed';
    partner.records[7].title = '<!-- never closed';
    const site = newSite();
    expect(await site.harvest(...from(partner))).toMatchObject({
      status: 'partial',
      created: 5,
      causes: { 'ill-formed': 3 },
    });
    expect(partner.lists).toHaveLength(4);
    const entry = (await site.quarantine()).find(({ identifier }) => identifier === 'oai:p:1');
    expect(entry.raw).toContain('An <open tag');
  });

  it('survive debris around and inside a response', async () => {
    const debris = '<br />\n<b>Warning</b>: undefined index in <b>oai.php</b><br>\n';
    const spoilers = [
      (xml) => debris + xml,
      (xml) => xml + debris,
      (xml) => xml.replace('<record>', `${debris}<record>`),
    ];
    const partner = await startPartner({ misbehave: ({ page, xml }) => spoilers[page - 1](xml) });
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'complete',
      created: 5,
      received: 5,
    });
  });

  it("keep their accents by the document's declaration, whatever HTTP says", async () => {
    const partner = await startPartner({ records: numbered(2, 'Côte'), pageSize: 1 });
    partner.misbehave = ({ page, xml, response }) => {
      response.setHeader(
        'content-type',
        `text/xml; charset=${page === 1 ? 'utf-8' : 'iso-8859-1'}`,
      );
      return page === 1 && Buffer.from(xml.replace('UTF-8', 'ISO-8859-1'), 'latin1');
    };
    const site = newSite();
    await site.harvest(...from(partner));
    expect(await site.titles()).toEqual(['Côte 1', 'Côte 2']);
  });

  it('may have sloppy headers, and stay public when a live one loses its metadata', async () => {
    const partner = await startPartner({ records: numbered(2) });
    Object.assign(partner.records[0], {
      identifier: '\n oai:p:1 ',
      datestamp: ' 2024-01-10T10:00:00.250+02:00 ',
    });
    const site = newSite();
    await site.harvest(...from(partner));
    partner.records[1].xml = recordXml(partner.records[1]).replace(/<metadata>.*<\/metadata>/, '');
    expect(await site.harvest('p', '--full')).toMatchObject({
      causes: { 'missing-metadata': 1 },
      vanished: 0,
    });
    const [first, second] = await site.records();
    expect(first.provenance[0]).toMatchObject({
      identifier: 'oai:p:1',
      datestamp: '2024-01-10T08:00:00Z',
    });
    expect(second.title).toBe('Record 2');
  });

  it('under one identifier give the same content in either order', async () => {
    const versions = [...numbered(1, 'One'), ...numbered(1, 'Another')];
    const titles = [];
    for (const records of [versions, versions.toReversed()]) {
      const site = newSite();
      await site.harvest(...from(await startPartner({ records, pageSize: 1 })));
      titles.push(await site.titles());
    }
    expect(titles[0]).toHaveLength(1);
    expect(titles[1]).toEqual(titles[0]);
  });

  it('are counted by cause against the advertised total in a dry run, which makes no store', async () => {
    const partner = await startPartner();
    partner.records[2].title = '';
    const site = newSite();
    const { status, stdout } = await site.run('harvest', ...from(partner), '--no-commit');
    expect(status).toBe(3);
    expect(stdout).toMatch(/5 received of 5 advertised: 4 created.*by cause: 1 missing-title/s);
    expect(existsSync(site.path)).toBe(false);
  });
});
