import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { ask, parseXml, readResponse } from '../support/harvester.js';
import { DOCSTORE, listSizes, serveStudies } from '../support/served-stores.js';
import { hostSheaf } from '../support/host-sheaf.js';

const LIST = 'verb=ListRecords&metadataPrefix=oai_dc';
let server;

/** Unlike `fetch`, it adds no header and decodes nothing. */
async function rawGet(url, headers = {}) {
  const [response] = await once(get(url, { headers }), 'response');
  return { headers: response.headers, body: await buffer(response) };
}

beforeAll(async () => {
  server = await serveStudies(DOCSTORE, listSizes(5));
});

it.each([
  [undefined, false],
  ['', false],
  ['gzip', true],
  ['br, GZIP', true],
  ['x-gzip', true],
  ['*', true],
  ['br, deflate', false],
  ['gzip;q=0', false],
  ['gzip ; q=0.000, *', false],
  ['gzip;q=0.5', true],
  ['gzip;q=0.5, identity', false],
  ['gzip;q=1.0, identity;q=0.5', true],
])('with Accept-Encoding %j, gzip is %s', async (accepted, isGzip) => {
  const sent = accepted === undefined ? {} : { 'accept-encoding': accepted };
  const { headers, body } = await rawGet(`${server.oaiUrl}?${LIST}`, sent);
  expect(headers['content-encoding']).toBe(isGzip ? 'gzip' : undefined);
  expect(headers.vary).toBe('Accept-Encoding');
  expect(readResponse(String(isGzip ? gunzipSync(body) : body)).headers).toHaveLength(5);
});

it('refuses other methods, and a body past the limit', async () => {
  const put = await fetch(server.oaiUrl, { method: 'PUT' });
  expect([put.status, put.headers.get('allow')]).toEqual([405, 'GET, HEAD, POST']);
  const large = await fetch(server.oaiUrl, { method: 'POST', body: 'x'.repeat(65 * 1024) });
  expect(large.status).toBe(413);
  expect((await large.json()).message).toContain('64 KiB');
  expect((await fetch(`${server.oaiUrl}?${LIST}`, { method: 'HEAD' })).status).toBe(200);
});

it('answers 503 while the store is down, and then takes the same token', async () => {
  const resumed = `verb=ListRecords&resumptionToken=${(await ask(server, LIST)).token.text}`;
  await server.standIn.stop();
  for (const query of [LIST, resumed]) {
    const { status, headers } = await fetch(`${server.oaiUrl}?${query}`);
    expect([status, headers.get('retry-after')]).toEqual([503, '10']);
  }
  expect((await ask(server, 'verb=Nothing')).error).toBe('badVerb');
  await server.standIn.start();
  expect((await ask(server, resumed)).headers).toHaveLength(5);
});

it('shows the URL that was called, when told to', async () => {
  const echoing = await hostSheaf([
    ...server.args,
    ...['--oai-pmh-base-url', 'https://example.org/oai', '--oai-pmh-admin-email', 'a@example.org'],
    '--oai-pmh-respond-with-requested-url',
  ]);
  const { request, body } = await ask(echoing, 'verb=Identify');
  expect([request.text, body.one('baseURL').text]).toEqual([
    echoing.oaiUrl,
    'https://example.org/oai',
  ]);
});

describe('the stylesheet', () => {
  const prolog = async (from) =>
    (await from.oai('verb=Identify')).split('\n<OAI-PMH')[0].split('\n');
  const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

  it('is named on the second line and served, with a fallback', async () => {
    expect(await prolog(server)).toEqual([
      DECLARATION,
      '<?xml-stylesheet type="text/xsl" href="/v0/oai/static/oai2.xsl"?>',
      '<?xml-stylesheet type="text/css" href="/v0/oai/static/oai2.xsl?css"?>',
    ]);
    const url = `${server.url}/v0/oai/static/oai2.xsl`;
    expect(parseXml(await (await fetch(url)).text()).name).toBe('stylesheet');
    expect((await fetch(`${url}?css`)).headers.get('content-type')).toMatch(/^text\/css/);
  });

  it.each([
    ['', []],
    [
      'https://example.org/a.xsl?b&c',
      ['<?xml-stylesheet type="text/xsl" href="https://example.org/a.xsl?b&amp;c"?>'],
    ],
  ])('is not served when its URL is "%s"', async (url, instructions) => {
    const other = await hostSheaf([...server.args, '--oai-pmh-stylesheet-url', url]);
    expect(await prolog(other)).toEqual([DECLARATION, ...instructions]);
    expect((await fetch(`${other.url}/v0/oai/static/oai2.xsl`)).status).toBe(404);
  });
});

describe('a page for a browser', () => {
  const HTML = 'text/html,application/xml;q=0.9,*/*;q=0.8';
  const BROWSER = { accept: HTML, 'sec-fetch-dest': 'document' };
  const ask = async (headers, more = '') => {
    const reply = await fetch(`${server.oaiUrl}?verb=ListSets${more}`, { headers });
    return {
      headers: reply.headers,
      body: (await reply.text()).replace(/<responseDate>[^<]*/, ''),
    };
  };

  it.each([BROWSER, { accept: HTML, 'upgrade-insecure-requests': '1' }])(
    'is HTML that no cache keeps, for %j',
    async (sent) => {
      const { headers, body } = await ask(sent);
      expect(headers.get('cache-control')).toBe('no-store');
      expect(body).toMatch(/^<!doctype html>[^]*<a href="\?verb=ListRecords/);
    },
  );

  it.each([
    { accept: 'text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2' },
    { accept: HTML, 'user-agent': 'Mozilla/5.0' },
    { accept: HTML, 'sec-fetch-dest': 'empty' },
  ])('is not sent to a harvester with %j', async (sent) => {
    expect((await ask(sent)).body).toBe((await ask({})).body);
    expect((await ask(sent, '&view=xml')).body).toContain('badArgument');
  });

  it('leads to the XML', async () => {
    expect((await ask(BROWSER)).body).toContain('href="?verb=ListSets&amp;view=xml"');
    expect((await ask(BROWSER, '&view=xml')).body).toMatch(
      /^<\?xml [^>]*>\n<OAI-PMH[^]*<ListSets>/,
    );
  });
});

describe('the request metrics', () => {
  const samples = async (from, pattern) =>
    (await (await fetch(`${from.url}/metrics`)).text())
      .split('\n')
      .filter((line) => pattern.test(line));

  it('count as the repo handler does', async () => {
    const fresh = await hostSheaf([...server.args, ...listSizes(5)]);
    const send = (query, agent?) =>
      rawGet(`${fresh.oaiUrl}?${query}`, agent && { 'user-agent': agent });
    const { token } = readResponse(String((await send(LIST, 'Reaper "2"')).body));
    await send(`verb=ListRecords&resumptionToken=${token.text}`, 'Reaper "2"');
    await send('verb=Identify');
    await send('verb=ListRecords&metadataPrefix=unknown');
    server.standIn.fault = { status: 500 };
    await send(LIST).finally(() => (server.standIn.fault = undefined));
    await rawGet(`${fresh.url}/v0/oai/static/oai2.xsl`);
    await rawGet(`${fresh.url}/nowhere`);

    expect((await samples(fresh, /^requests_\w*(?:total|count)\b/)).sort()).toEqual([
      'requests_duration_count{metadataPrefix="None",verb="Identify"} 1.0',
      'requests_duration_count{metadataPrefix="oai_dc",verb="ListRecords"} 2.0',
      'requests_failed_total 1.0',
      'requests_per_user_agent_total{harvester="None"} 3.0',
      'requests_per_user_agent_total{harvester="Reaper \\"2\\""} 2.0',
      'requests_succeeded_total 4.0',
      'requests_total 5.0',
    ]);
    expect(await samples(fresh, /^requests_duration_sum/)).toHaveLength(2);
    expect(await samples(fresh, /^requests_duration\{/)).toEqual([]);
  });

  it('keep a bounded number of harvesters apart', async () => {
    for (let n = 0; n < 210; n++)
      await rawGet(server.oaiUrl, { 'user-agent': `${n} `.repeat(200) });
    const series = await samples(server, /^requests_per_user_agent_total/);
    expect(series).toHaveLength(201);
    expect(series.at(-1)).toContain('harvester="other"');
    expect(Math.max(...series.map((line) => line.length))).toBeLessThan(260);
  });
});
