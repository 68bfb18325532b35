import { afterEach, describe, expect, it, vi } from 'vitest';
import { proxyFor } from '../../../ingest/http/proxy.js';
import { authority, secure, startProxy } from '../../support/network.js';
import { startPartner } from '../../support/partner.js';
import { from, newSite } from '../../support/partner-site.js';
import { runSheaf, tempFolder } from '../../support/sheaf.js';

afterEach(() => vi.unstubAllEnvs());

describe('the choice of a proxy', () => {
  it.each([
    ['http://a.test', { http_proxy: 'http://p.test:1' }, 'p.test:1'],
    ['http://a.test', { HTTP_PROXY: 'p.test:1' }, 'p.test:1'],
    ['http://a.test', { HTTP_PROXY: 'p.test:1', http_proxy: 'p.test:2' }, 'p.test:2'],
    ['http://a.test', { HTTPS_PROXY: 'p.test:1' }, undefined],
    ['https://a.test', { HTTP_PROXY: 'p.test:1' }, undefined],
    ['https://a.test', { HTTPS_PROXY: 'p.test:1', https_proxy: '' }, 'p.test:1'],
    ['http://localhost:8', { HTTP_PROXY: 'p.test:1' }, undefined],
    ['http://127.0.0.1:8', { HTTP_PROXY: 'p.test:1' }, undefined],
    ['http://[::1]:8', { HTTP_PROXY: 'p.test:1' }, undefined],
  ])('for %s with %j is %s', (url, environment, host) => {
    expect(proxyFor(new URL(url), environment)?.host).toBe(host);
  });

  it.each([
    ['*', 'a.test', true],
    ['b.test, A.test', 'a.test', true],
    ['a.test', 'oai.a.test', true],
    ['.a.test', 'a.test', true],
    ['*.a.test', 'oai.a.test.', true],
    ['a.test', 'data.test', false],
    ['a.test:80', 'a.test', true],
    ['a.test:8080', 'a.test', false],
    ['192.0.2.0/24', '192.0.2.7', true],
    ['192.0.2.0/30', '192.0.2.7', false],
    ['2.7', '192.0.2.7', false],
    ['2001:db8::1', '[2001:db8::1]', true],
    ['2001:db8::/32', '[2001:db8::1]', true],
    [',', 'a.test', false],
  ])('with NO_PROXY=%s passes it by for %s: %s', (list, host, isDirect) => {
    for (const name of ['NO_PROXY', 'no_proxy']) {
      const environment = { HTTP_PROXY: 'p.test:1', [name]: list };
      expect(proxyFor(new URL(`http://${host}`), environment) === undefined).toBe(isDirect);
    }
  });
});

describe('a harvest through a proxy', () => {
  it.each(['/oai', '//oai'])('sends it the full URL of an http request for %s', async (path) => {
    const proxy = await startProxy({ 'http://partner.test': await startPartner() });
    vi.stubEnv('http_proxy', proxy.url.replace('//', '//gate:s%40cret@'));
    const url = `http://partner.test${path}`;
    expect(await newSite().harvest(...from({ url }))).toMatchObject({
      status: 'complete',
      created: 5,
    });
    expect(proxy.requests).toHaveLength(3);
    for (const { line, headers } of proxy.requests) {
      expect(line).toContain(`GET ${url}?verb=ListRecords&`);
      expect(headers['proxy-authorization']).toBe(`Basic ${btoa('gate:s@cret')}`);
    }
  });

  it('tunnels https, and trusts the authority in NODE_EXTRA_CA_CERTS', async () => {
    const partner = await startPartner();
    const proxy = await startProxy({ 'https://partner.test': await secure(partner) });
    const { status, stdout } = await runSheaf(
      ['harvest', ...from({ url: 'https://partner.test/oai' }), '--json'],
      {
        cwd: tempFolder({ 'ca.pem': authority.cert }),
        env: {
          HTTPS_PROXY: proxy.url.replace('//', '//gate:secret@'),
          NODE_EXTRA_CA_CERTS: 'ca.pem',
        },
      },
    );
    expect([status, JSON.parse(stdout).created]).toEqual([0, 5]);
    expect(new Set(proxy.requests.map(({ line }) => line))).toEqual(
      new Set(['CONNECT partner.test:443']),
    );
    expect(partner.requests[0].headers['proxy-authorization']).toBeUndefined();
  });

  it.each([
    ['http', 407, /the proxy answered HTTP 407; a user and password go in the proxy's URL/, 1],
    ['https', 407, /the proxy answered HTTP 407/, 1],
    ['https', 403, /the proxy answered HTTP 403/, 1],
    ['https', 502, /after 5 tries: the proxy answered HTTP 502/, 5],
    ['https', 'stall', /after 2 tries: the connection timed out/, 2],
  ])('for %s names the proxy when its answer is %s', async (scheme, refusal, message, tries) => {
    const proxy = Object.assign(await startProxy({}), { refusal });
    vi.stubEnv(`${scheme}_proxy`, proxy.url.replace('//', '//gate:secret@'));
    const patience = refusal === 'stall' ? ['--harvest-timeout', '0.5'] : [];
    const url = `${scheme}://partner.test/oai`;
    const { error, said } = await newSite().harvest(...from({ url }), ...patience);
    expect(error).toMatch(message);
    expect(error).toContain(`through the proxy ${new URL(proxy.url).host}`);
    expect(said).not.toContain('secret');
    expect(proxy.requests).toHaveLength(tries);
  });

  it('fails at once when the variable names no HTTP proxy', async () => {
    vi.stubEnv('http_proxy', 'socks5://gate:secret@127.0.0.1');
    const { error } = await newSite().harvest(...from({ url: 'http://partner.test/oai' }));
    expect(error).toMatch(/failed: http_proxy is not the URL of an HTTP proxy/);
    expect(error).not.toContain('secret');
  });
});

it('a certificate from a private authority fails at once, with the remedy', async () => {
  const front = await secure(await startPartner());
  const site = newSite();
  const advice = /certificate is not from a trusted authority.*NODE_EXTRA_CA_CERTS/;
  const window = ['--from', '2024-01-01T00:00:00Z'];
  expect((await site.harvest(...from(front), ...window)).error).toMatch(advice);
  expect((await site.run('probe', front.url)).stderr).toMatch(advice);
  expect(front.connections).toBe(2);
});
