import { describe, expect, it, onTestFinished } from 'vitest';
import { HttpClient } from '../../../ingest/http/client.js';
import { Credentials } from '../../../ingest/http/credentials.js';
import { authority, secure, startProxy } from '../../support/network.js';
import { errorXml, refuse, startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';
import { runSheaf, tempFolder } from '../../support/sheaf.js';

const BASIC = `Basic ${btoa('reader:secret')}`;
const OPTIONS = {
  harvestTimeout: 60,
  harvestRetries: 0,
  harvestRetryWait: 0,
  oaiPmhAdminEmail: [],
};

describe('credentials', () => {
  it.each([
    ['http://a.test', 'http://a.test:80/other', true],
    ['http://a.test', 'https://a.test', true],
    ['http://a.test:8080', 'https://a.test:8080', true],
    ['https://a.test', 'https://A.test:443', true],
    ['https://a.test', 'http://a.test', false],
    ['https://a.test', 'http://a.test:443', false],
    ['http://a.test', 'http://a.test:8080', false],
    ['http://a.test', 'https://a.test:8443', false],
    ['https://a.test', 'https://www.a.test', false],
    ['https://a.test', 'https://a.test@b.test', false],
  ])('of %s go to %s: %s', (source, target, areSent) => {
    const own = new URL(`${source.replace('//', '//reader:secret@')}/oai?apikey=k3y`);
    const credentials = new Credentials(own, { 'X-Key': 'k3y' });
    credentials.keepCookies(own, ['session=1; Path=/; Domain=a.test']);
    const url = credentials.urlFor(new URL(`${target}?apikey=k3y&page=2`));
    expect([url.search, credentials.headersFor(url)]).toEqual(
      areSent
        ? ['?apikey=k3y&page=2', { authorization: BASIC, 'x-key': 'k3y', cookie: 'session=1' }]
        : ['?page=2', {}],
    );
  });

  it('follow a redirect from http to https, but not one from https to http', async () => {
    const [plain, encrypted] = [await startPartner(), await startPartner()];
    const proxy = await startProxy({
      'http://partner.test': plain,
      'https://partner.test': await secure(encrypted),
    });
    const cwd = tempFolder({ 'ca.pem': authority.cert });
    const env = { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: 'ca.pem' };
    const redirectTo =
      (scheme) =>
      ({ query, response }) =>
        refuse(response, 302, {
          location: `${scheme}://partner.test/oai?${new URLSearchParams(query)}`,
        });
    const sentTo = ({ requests }) =>
      new Set(
        requests.splice(0).map(({ headers, query }) => `${headers.authorization} ${query.key}`),
      );
    const at = (scheme) => ({ url: `${scheme}://reader:secret@partner.test/oai?key=k3y` });

    plain.misbehave = redirectTo('https');
    expect((await runSheaf(['harvest', ...from(at('http'))], { cwd, env })).status).toBe(0);
    expect(sentTo(encrypted)).toEqual(new Set([`${BASIC} k3y`]));

    Object.assign(plain, { misbehave: undefined, requests: [] });
    encrypted.misbehave = redirectTo('http');
    for (const args of [
      ['harvest', ...from(at('https')), '--store', 'second.db'],
      ['probe', at('https').url],
    ]) {
      const { status, stderr } = await runSheaf(args, { cwd, env });
      expect(status, stderr).toBe(0);
      expect(sentTo(plain)).toEqual(new Set(['undefined undefined']));
    }
  });

  it("keep a source's headers from another origin, and send them again on the way back", async () => {
    const [own, other] = [await startPartner(), await startPartner()];
    own.misbehave = ({ query, response }) =>
      !query.back && refuse(response, 307, { location: other.url });
    other.misbehave = ({ response }) => refuse(response, 307, { location: `${own.url}?back=1` });
    const client = new HttpClient(own.url, OPTIONS, { role: 'test', headers: { 'X-Key': 'k3y' } });
    onTestFinished(() => client.close());
    const answered = await client.get(
      { url: new URL(own.url), name: 'a page' },
      async ({ url }) => url.href,
    );
    expect(answered).toBe(`${own.url}?back=1`);
    const keys = ({ requests }) => requests.map(({ headers }) => headers['x-key']);
    expect([keys(own), keys(other)]).toEqual([['k3y', 'k3y'], [undefined]]);
  });

  it('are named as the cause when the target of a redirect wants them', async () => {
    const moved = await startPartner({ misbehave: ({ response }) => refuse(response, 401) });
    const old = await startPartner({
      misbehave: ({ response }) => refuse(response, 301, { location: moved.url }),
    });
    const url = old.url.replace('//', '//reader:secret@');
    const { error } = await newSite().harvest(...from({ url }));
    expect(error).toContain(`(redirected to ${moved.url})`);
    expect(error).toContain("the source's credentials are not sent to another address");
  });
});

describe('cookies', () => {
  it("carry a token's state for one run, and reach no other partner", async () => {
    const [partner, other] = [await startPartner(), await startPartner()];
    partner.misbehave = ({ query, page, response }) => {
      if (query.verb !== 'ListRecords') return undefined;
      response.setHeader('set-cookie', [`page=${page}; HttpOnly`, 'not a cookie;;=']);
      const { cookie = '' } = partner.requests.at(-1).headers;
      const isLost = page > 1 && !cookie.includes(`page=${page - 1}`);
      if (isLost) return partner.envelope(errorXml('badResumptionToken'));
      return (
        page === 3 &&
        refuse(response, 302, { location: `${other.url}?${new URLSearchParams(query)}` })
      );
    };
    const site = newSite();
    expect(await site.harvest(...from(partner))).toMatchObject({ status: 'complete', created: 5 });
    expect(partner.lists).toHaveLength(3);
    expect(other.requests.map(({ headers }) => headers.cookie)).toEqual([undefined]);

    partner.requests = [];
    await site.harvest('p', '--full');
    expect(partner.requests[0].headers.cookie).toBeUndefined();
  });

  it('that come with a redirect are sent to its target', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ response }) => {
      const { headers, target } = partner.requests.at(-1);
      return !headers.cookie && refuse(response, 302, { location: target, 'set-cookie': 'a=1' });
    };
    expect(await newSite().harvest(...from(partner))).toMatchObject({ created: 5, warnings: [] });
  });
});
