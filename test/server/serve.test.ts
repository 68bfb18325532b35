import { existsSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { runSheaf, startSheaf, tempFolder } from '../support/sheaf.js';
import { folderWithStore, importExample, PATIENT, rawRequest, scrape } from './support.js';

let cwd;
beforeAll(async () => {
  cwd = await folderWithStore();
});

describe('with no option', () => {
  let sheaf;
  beforeAll(async () => {
    sheaf = await startSheaf([], { cwd });
  });

  test('it serves sheaf.db under the address that it listens on', async () => {
    expect(await sheaf.oai({ verb: 'Identify' })).toContain(
      `<baseURL>${sheaf.url}/v0/oai</baseURL>`,
    );
    expect(await sheaf.graphql('{ records { totalCount } }')).toEqual({
      data: { records: { totalCount: 3 } },
    });
  });

  test.each([
    ['GET', '/healthz', 200, { status: 'alive' }],
    ['GET', '/readyz?probe=1', 200, { status: 'ready' }],
    ['GET', '/v1/oai', 404, { code: 404, message: 'HTTP 404: Not Found' }],
    ['GET', '/v0/metrics', 404, { code: 404, message: 'HTTP 404: Not Found' }],
    ['POST', '//%zz', 404, { code: 404, message: 'HTTP 404: Not Found' }],
    ['POST', '/metrics', 405, { code: 405, message: 'HTTP 405: Method Not Allowed' }],
  ])('%s %s answers %i in JSON', async (method, path, status, body) => {
    const response = await fetch(sheaf.url + path, { method });
    expect([response.status, await response.json()]).toEqual([status, body]);
  });

  test.each([
    ['trace-1', /^trace-1$/],
    ['a b"<c>\u00e4', /^abc$/],
    ['x'.repeat(500), /^x{128}$/],
    ['', /^[\da-f-]{36}$/],
  ])('a request id is echoed and logged (%#)', async (sent, expected) => {
    const response = await fetch(`${sheaf.oaiUrl}?verb=Identify`, {
      headers: { 'X-REQUEST-ID': sent },
    });
    const requestId = response.headers.get('x-request-id');
    expect(requestId).toMatch(expected);
    await expect
      .poll(() => sheaf.logs().find((line) => line.requestId === requestId), PATIENT)
      .toMatchObject({ level: 'info', method: 'GET', url: '/v0/oai?verb=Identify', status: 200 });
  });

  test('a second server on its port says so in one line', async () => {
    const { port } = new URL(sheaf.url);
    expect(await runSheaf(['--port', port], { cwd })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: `sheaf: Cannot listen on 127.0.0.1:${port}: the port is in use. Choose another with --port\n`,
    });
  });

  test("the record gauges follow another process's import", async () => {
    expect(await scrape(sheaf.url)).toContain('\nrecords_total 3.0\n');
    await importExample(cwd, 'research-data');
    await expect.poll(() => scrape(sheaf.url), PATIENT).toContain('\nrecords_total 5.0\n');
  });

  test('SIGTERM lets a request in progress finish, then ends with status 0', async () => {
    const head =
      'POST /v0/oai HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 13\r\n';
    const form = 'Content-Type: application/x-www-form-urlencoded\r\n\r\n';
    const { socket, closed } = await rawRequest(sheaf.url, head + form);
    await new Promise((resolve) => socket.once('data', resolve));
    sheaf.child.kill('SIGTERM');
    await expect.poll(() => sheaf.stderr, PATIENT).toContain('Stopping');
    sheaf.child.kill('SIGINT');
    socket.write('verb=Identify');
    expect(await closed).toContain('</OAI-PMH>');
    expect((await sheaf.ended).status).toBe(0);
    expect(sheaf.logs()).toHaveLength(sheaf.stderr.trimEnd().split('\n').length);
  });
});

test("the options reach the routes, and the base URL's path is not the route", async () => {
  const args = `--api-version v1 --oai-pmh-base-url https://example.org/proxy/v1/oai --loglevel WARNING
    --oai-pmh-stylesheet-url /proxy/v1/oai/style.xsl --oai-pmh-namespace-identifier example.org
    --oai-pmh-list-size-oai-dc 1 --oai-pmh-list-size-oai-ddi25 2 --oai-pmh-deleted-records persistent
    --oai-pmh-repo-name R&D --template-folder t --server-process-count 4`;
  const sheaf = await startSheaf(args.split(/\s+/), { cwd, env: { CDCAGG_FILE_CACHE: 'x' } });
  expect(sheaf.oaiUrl).toBe(`${sheaf.url}/v1/oai`);
  const identify = await sheaf.oai({ verb: 'Identify' });
  for (const part of [
    '>R&amp;D<',
    '>https://example.org/proxy/v1/oai<',
    '>persistent<',
    'href="/proxy/v1/oai/style.xsl"',
  ]) {
    expect(identify).toContain(part);
  }
  for (const [metadataPrefix, size] of [
    ['oai_dc', 1],
    ['oai_ddi25', 2],
  ]) {
    const page = await sheaf.oai({ verb: 'ListIdentifiers', metadataPrefix });
    expect(page.match(/<identifier>oai:example\.org:/g)).toHaveLength(size);
  }
  for (const path of ['/proxy/v1/oai/style.xsl', '/v1/oai/style.xsl']) {
    expect(await (await fetch(sheaf.url + path)).text()).toContain('<xsl:stylesheet');
  }
  await sheaf.stop('SIGINT');
  expect(sheaf.logs().map(({ msg }) => msg)).toEqual([
    'The variable CDCAGG_FILE_CACHE is not recognised.',
    '--template-folder is ignored: Sheaf has no templates',
    'Identify gives admin@example.org as the administrator: set --oai-pmh-admin-email',
  ]);
});

test.each([
  [[], /no store at sheaf\.db; make one with "sheaf import"/],
  [['--store', 'mistyped.db'], /no store at .*mistyped\.db/],
  [['--oai-set-sources-path', 'missing.yaml'], /missing\.yaml/],
])('in an empty folder, %j fails in one line and makes no store', async (args, message) => {
  const empty = tempFolder();
  const { status, stderr } = await callSheaf(['--port', '0', ...args], { cwd: empty });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^sheaf: .+\n$/);
  expect(stderr).toMatch(message);
  expect(['sheaf.db', 'mistyped.db'].filter((name) => existsSync(`${empty}/${name}`))).toEqual([]);
});

test('it makes a store for the sources that sheaf.yaml declares', async () => {
  const folder = tempFolder({ 'sheaf.yaml': 'sources: { museum: { path: exports } }' });
  const sheaf = await hostSheaf([], { cwd: folder });
  expect((await fetch(`${sheaf.url}/readyz`)).status).toBe(200);
  expect(existsSync(`${folder}/sheaf.db`)).toBe(true);
});
