import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { errorXml, numbered, refuse, startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';

const LOGIN = '<!DOCTYPE html><html><body><form>Sign in<br></form></body></html>';

const FAULTS = {
  '429': ({ response }) => refuse(response, 429),
  '500': ({ response }) => refuse(response, 500),
  'an empty body': () => '',
  'a login page': () => LOGIN,
  'an envelope with no answer': ({ xml }) => xml.replace(/<ListRecords>.*<\/ListRecords>/s, ''),
  'a body cut off in a record': ({ xml }) => xml.slice(0, xml.lastIndexOf('</dc:title>')),
  'a body cut off before its token': ({ xml }) => xml.slice(0, xml.indexOf('<resumptionToken')),
  'a broken token': ({ xml }) => xml.replace('<resumptionToken ', '<resumptionToken x '),
  'a damaged gzip': ({ xml }) => gzipSync(xml).subarray(0, 200),
  'a dropped connection': ({ xml, response }) => {
    response.write(xml.slice(0, 400), () => response.destroy());
    return true;
  },
};

describe('a partner that fails', () => {
  it('is asked again after each kind of passing fault, and no record counts twice', async () => {
    const faults = Object.values(FAULTS);
    const partner = await startPartner({ records: numbered(2 * faults.length + 2) });
    partner.misbehave = (request) => request.count === 1 && faults[request.page - 1]?.(request);
    const summary = await newSite().harvest(...from(partner));
    expect(summary).toMatchObject({ status: 'complete', received: 22, created: 22 });
    expect(partner.lists).toHaveLength(2 * faults.length + 1);
  });

  it.each([
    ['500', /HTTP 500/, 2],
    ['a login page', /HTML page/, 2],
    ['an empty body', /is empty/, 2],
    ['a body cut off in a record', /cut off/, 3],
  ])('fails the run when %s lasts, and the next run goes on', async (fault, error, kept) => {
    const partner = await startPartner({
      misbehave: (request) => request.page === 2 && FAULTS[fault](request),
    });
    const site = newSite();
    const failed = await site.harvest(...from(partner));
    expect(failed).toMatchObject({ status: 'failed', created: kept, quarantined: 0 });
    expect(failed.error).toMatch(error);
    expect(partner.lists).toHaveLength(1 + 5);

    Object.assign(partner, { misbehave: undefined, requests: [] });
    expect(await site.harvest('p')).toMatchObject({ status: 'complete', received: 3 });
    expect(partner.lists[0].resumptionToken).toMatch(/^t2/);
    expect(await site.titles()).toHaveLength(5);
  });

  it('gets one longer try after a silence', async () => {
    const partner = await startPartner({ misbehave: () => true });
    const { error } = await newSite().harvest(...from(partner), '--harvest-timeout', '0.5');
    expect(error).toMatch(/after 2 tries: it was silent for 1 s/);
  });

  it.each([403, 404])('is not asked again after %d', async (status) => {
    const partner = await startPartner({ misbehave: ({ response }) => refuse(response, status) });
    expect((await newSite().harvest(...from(partner))).error).toContain(`HTTP ${status}`);
    expect(partner.requests).toHaveLength(1);
  });

  it.each([
    ['seconds', { 'retry-after': '1' }],
    [
      'a date by its own clock',
      { date: 'Sun, 10 Mar 2024 12:00:00 GMT', 'retry-after': 'Sun, 10 Mar 2024 12:00:01 GMT' },
    ],
  ])('is left alone for a Retry-After in %s', async (_, headers) => {
    const partner = await startPartner({
      misbehave: ({ page, count, response }) =>
        page === 1 && count === 1 && refuse(response, 503, headers),
    });
    expect(await newSite().harvest(...from(partner))).toMatchObject({ created: 5 });
    expect(partner.requests[1].at - partner.requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  it.each([503, 429])(
    'does not use up the retries with %d and a short Retry-After',
    async (status) => {
      const partner = await startPartner({
        misbehave: ({ page, count, response }) =>
          page === 2 &&
          count <= 16 &&
          (count % 4 === 0
            ? refuse(response, 500)
            : refuse(response, status, { 'retry-after': '0' })),
      });
      expect(await newSite().harvest(...from(partner))).toMatchObject({
        status: 'complete',
        created: 5,
      });
    },
  );

  it('is given up when it never stops asking to wait', async () => {
    const partner = await startPartner({
      misbehave: ({ response }) => refuse(response, 503, { 'retry-after': '0' }),
    });
    expect((await newSite().harvest(...from(partner))).error).toMatch(/keeps asking to wait/);
    expect(partner.requests).toHaveLength(101);
  });

  it('is left alone by later runs too, when it asks for long', async () => {
    const partner = await startPartner({
      misbehave: ({ response }) => refuse(response, 429, { 'retry-after': '7200' }),
    });
    const site = newSite();
    expect((await site.harvest(...from(partner))).error).toMatch(/no requests before/);
    expect((await site.harvest('p', '--full')).error).toMatch(/no requests before/);
    expect(partner.requests).toHaveLength(1);
    expect(Date.parse((await site.status())[0].pausedUntil)).toBeGreaterThan(
      Date.now() + 3_600_000,
    );
  });

  it('may send a protocol error under an HTTP one', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ response }) => {
      response.statusCode = 422;
      return partner.envelope(errorXml('noRecordsMatch'));
    };
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'complete',
      received: 0,
    });
  });
});

describe('requests', () => {
  it('accept gzip and both kinds of deflate, also when mislabelled', async () => {
    const codings = [
      ['gzip', gzipSync],
      ['deflate', deflateSync],
      ['deflate', deflateRawSync],
      ['identity', gzipSync],
      ['gzip', String],
    ];
    const partner = await startPartner({ pageSize: 1 });
    partner.misbehave = ({ page, xml, response }) => {
      response.setHeader('content-encoding', codings[page - 1][0]);
      return codings[page - 1][1](xml);
    };
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'complete',
      created: 5,
    });
  });

  it('refuse a body past the decompression limit', async () => {
    const partner = await startPartner({
      misbehave: () => gzipSync(Buffer.alloc(40_000_000, ' ')),
    });
    expect((await newSite().harvest(...from(partner))).error).toMatch(
      /decompression passed the limit/,
    );
    expect(partner.requests).toHaveLength(1);
  });

  it('read a page that is too large to keep in memory', async () => {
    const partner = await startPartner({
      pageSize: 3,
      misbehave: ({ page, xml }) =>
        page === 1 && xml.replaceAll('</record>', `</record><!--${'é'.repeat(1_600_000)}-->`),
    });
    expect(await newSite().harvest(...from(partner))).toMatchObject({
      status: 'complete',
      created: 5,
    });
  });

  it('say who asks, and send credentials that are shown nowhere', async () => {
    const partner = await startPartner();
    const site = newSite({ 'sheaf.yaml': 'oai-pmh-admin-email: [oai@example.org]' });
    const url = `${partner.url.replace('//', '//reader:s%40cret@')}?apikey=k3y&verb=Identify`;
    const { said } = await site.harvest(...from({ url }));
    expect(partner.requests[1].headers).toMatchObject({
      from: 'oai@example.org',
      'user-agent': expect.stringMatching(/^Sheaf\/\d/),
      authorization: `Basic ${btoa('reader:s@cret')}`,
    });
    expect(partner.requests[1].target).toMatch(
      /^\/oai\?apikey=k3y&verb=ListRecords&resumptionToken=[^&]+$/,
    );
    partner.misbehave = ({ response }) => refuse(response, 404);
    const records = await site.records();
    expect(records[0].provenance[0].baseUrl).toBe(partner.url);
    const shown = [said, records, await site.harvest('p'), await site.status()];
    expect(JSON.stringify(shown)).not.toMatch(/cret|k3y|reader/);
  });

  it('follow a redirect and report it, without passing credentials on or changing identifiers', async () => {
    const [old, moved] = [await startPartner(), await startPartner()];
    const site = newSite();
    await site.harvest(...from({ url: old.url.replace('//', '//reader:secret@') }));
    const before = await site.records();
    old.misbehave = ({ query, response }) =>
      refuse(response, 301, { location: `${moved.url}?${new URLSearchParams(query)}` });
    const summary = await site.harvest('p', '--full');
    expect(summary).toMatchObject({ status: 'complete', unchanged: 5 });
    expect(summary.warnings.join()).toContain(`sheaf source set-url p ${moved.url}`);
    expect(moved.requests[0].headers.authorization).toBeUndefined();
    expect(await site.records()).toEqual(before);
  });

  it('give up on endless redirects', async () => {
    const partner = await startPartner({
      misbehave: ({ response }) => refuse(response, 302, { location: '/oai' }),
    });
    expect((await newSite().harvest(...from(partner))).error).toMatch(
      /redirects more than 10 times/,
    );
  });
});
