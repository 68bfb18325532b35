import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { generateStudies, readStudies, startDocStore } from '../support/docstore.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { ROOT, startSheaf } from '../support/sheaf.js';
import { identifiersIn, pagesOf, tokenIn } from './harvester.js';
import { idOf } from './names.js';

const LIST = { verb: 'ListRecords', metadataPrefix: 'oai_dc' };
const PASSWORD = 'open/sesame';

const inFrontOf = (url, ...args) => hostSheaf(['--document-store-url', url, ...args]);
const get = (url, query = {}, headers = {}) =>
  fetch(`${url}?${new URLSearchParams(query)}`, { headers });
const idsOf = (studies) => studies.map((study) => study._aggregator_identifier).sort();

async function standInFor(studies) {
  const standIn = await startDocStore({ studies });
  onTestFinished(() => standIn.stop());
  return standIn;
}

describe('serving in front of a DocStore', () => {
  let standIn, sheaf;
  beforeAll(async () => {
    standIn = await startDocStore({ studies: [...readStudies(), ...generateStudies(50)] });
    const url = standIn.url.replace('//', `//reader:${encodeURIComponent(PASSWORD)}@`);
    sheaf = await startSheaf([
      '--document-store-url',
      url,
      '--loglevel',
      'DEBUG',
      '--document-store-client-request-timeout',
      '3',
    ]);
    return () => standIn.stop();
  });
  const failing = (fault) => {
    standIn.fault = fault;
    onTestFinished(() => void (standIn.fault = undefined));
  };

  it('spends one request on fifty aliased records', async () => {
    const ids = idsOf(generateStudies(50));
    const fields = ids.map(
      (id, n) =>
        `r${n}: record(identifier: "${id}") { identifier title metadata(prefix: "oai_dc") }`,
    );
    standIn.requests.length = 0;
    const { data, errors } = await sheaf.graphql(`{ ${fields.join(' ')} }`);
    expect(errors).toBeUndefined();
    expect(Object.values(data).map((record) => record.identifier)).toEqual(ids);
    expect(standIn.requests).toHaveLength(1);
  });

  it('passes on the id of a request', async () => {
    standIn.requests.length = 0;
    const headers = { 'x-request-id': 'trace-7' };
    const response = await get(sheaf.oaiUrl, LIST, headers);
    expect(response.headers.get('x-request-id')).toBe('trace-7');
    await sheaf.graphql('{ records { totalCount } }', {}, headers);
    expect(new Set(standIn.requests.map((request) => request.headers['x-request-id']))).toEqual(
      new Set(['trace-7']),
    );
  });

  it.each([[{ status: 500 }], [{ status: 401 }], ['break'], ['cut'], ['stall']])(
    'asks a harvester to come back after %j',
    async (fault) => {
      failing(fault);
      const response = await get(sheaf.oaiUrl, LIST);
      expect(response.status).toBe(503);
      expect(response.headers.get('retry-after')).toMatch(/^[1-9]\d*$/);
      expect(await response.text()).not.toContain('<record>');
    },
  );

  it('does not say that a record is unknown when it could not look', async () => {
    failing({ status: 500 });
    const query = { ...LIST, verb: 'GetRecord', identifier: idOf('S01') };
    expect((await get(sheaf.oaiUrl, query)).status).toBe(503);
    const { errors } = await sheaf.graphql(`{ record(identifier: "${idOf('S01')}") { title } }`);
    expect(errors[0].extensions.code).toBe('STORE_UNAVAILABLE');
  });

  it('sends the password to the DocStore and shows it to nobody', async () => {
    failing({ status: 500 });
    standIn.requests.length = 0;
    const shown = [JSON.stringify(await sheaf.graphql('{ records { totalCount } }'))];
    for (const path of ['/v0/oai?verb=ListRecords&metadataPrefix=oai_dc', '/readyz', '/metrics']) {
      shown.push(await (await fetch(sheaf.url + path)).text());
    }
    const basic = Buffer.from(`reader:${PASSWORD}`).toString('base64');
    expect(standIn.requests[0].headers.authorization).toBe(`Basic ${basic}`);
    expect(sheaf.stderr).toContain('DocStore request failed');
    expect([...shown, sheaf.stdout, sheaf.stderr].join()).not.toMatch(
      new RegExp(`sesame|${basic}`),
    );
  });

  it('logs and counts a malformed document, and serves the rest', async () => {
    standIn.studies.put({ _aggregator_identifier: '8-has-no-dates', study_titles: 7 });
    expect(identifiersIn(await sheaf.oai(LIST))).toHaveLength(62);
    await sheaf.oai(LIST);
    const metrics = await (await get(`${sheaf.url}/metrics`)).text();
    expect(metrics).toMatch(/^sheaf_docstore_malformed_documents_total\{outcome="skipped"\} 2\b/m);
    const logged = () => sheaf.logs().filter(({ document }) => document === '8-has-no-dates');
    await vi.waitFor(() =>
      expect(logged()).toMatchObject([{ cause: expect.stringContaining('no readable date') }]),
    );
  });

  it('uses no route but the one for queries', async () => {
    await sheaf.oai({ verb: 'ListSets' });
    const routes = standIn.requests.map(({ method, path }) => `${method} ${path}`);
    expect(new Set(routes)).toEqual(new Set(['POST /v0/query/studies']));
  });
});

it('starts without the DocStore, and recovers by itself', async () => {
  const standIn = await standInFor(readStudies());
  await standIn.stop();
  const sheaf = await inFrontOf(standIn.url);
  const statuses = () =>
    Promise.all(
      [get(`${sheaf.url}/healthz`), get(`${sheaf.url}/readyz`), get(sheaf.oaiUrl, LIST)].map(
        async (response) => (await response).status,
      ),
    );
  const metrics = async () => (await get(`${sheaf.url}/metrics`)).text();

  expect(await statuses()).toEqual([200, 503, 503]);
  expect(await metrics()).toMatch(/^requests_failed_total 1\b/m);
  await standIn.start();
  expect(await statuses()).toEqual([200, 200, 200]);
  await vi.waitFor(async () => expect(await metrics()).toMatch(/^records_total 12\b/m), 30_000);
});

it('gives each unchanged study of 50,000 once, while others change', async () => {
  const studies = generateStudies(50_000);
  const ids = idsOf(studies);
  const standIn = await standInFor(studies);
  const sheaf = await inFrontOf(standIn.url);
  const [harvested, changed, costs] = [[], new Set(), []];

  standIn.requests.length = 0;
  for await (const page of pagesOf(sheaf.oaiUrl, { ...LIST, verb: 'ListIdentifiers' })) {
    harvested.push(...identifiersIn(page));
    costs.push(standIn.requests.splice(0));
    // One that has just been served, and two from anywhere.
    const [served, updated, deleted] = [
      harvested.at(-1),
      ...[7919, 104_729].map((step) => ids[(costs.length * step) % ids.length]),
    ];
    for (const id of [served, updated]) standIn.studies.update(id);
    standIn.studies.softDelete(deleted);
    for (const id of [served, updated, deleted]) changed.add(id);
  }

  const unchanged = (all) => all.filter((id) => !changed.has(id)).sort();
  expect(unchanged(harvested).join()).toBe(unchanged(ids).join());
  const count = (requests, type) => requests.filter((request) => request.type === type).length;
  expect(count(costs[0], 'count')).toBeLessThanOrEqual(2);
  expect(costs[0].length - count(costs[0], 'count')).toBeLessThanOrEqual(2);
  expect(Math.max(...costs.slice(1).map((requests) => requests.length))).toBeLessThanOrEqual(2);
  expect(costs.flat().filter(({ body }) => 'skip' in body)).toEqual([]);
});

it('finishes a harvest with the same token after the DocStore is killed in a reply', async () => {
  async function standInProcess(...args) {
    const script = ['node_modules/jiti/lib/jiti-cli.mjs', 'test/support/docstore-main.ts'].map(
      (path) => join(ROOT, path),
    );
    const child = spawn(process.execPath, [...script, '--generate', '300', ...args], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill());
    const ended = once(child, 'exit');
    return { url: String((await once(child.stdout, 'data'))[0]).trim(), ended };
  }
  const doomed = await standInProcess('--die-in-reply', '6');
  const sheaf = await inFrontOf(doomed.url, '--oai-pmh-list-size-oai-dc', '20');
  const harvested = [];
  const refusals = [];

  for (let query = LIST; query;) {
    const response = await get(sheaf.oaiUrl, query);
    const xml = await response.text();
    if (!response.ok) {
      refusals.push([response.status, (await doomed.ended)[1], 'resumptionToken' in query]);
      expect(refusals).toHaveLength(1);
      await standInProcess('--port', new URL(doomed.url).port);
      continue;
    }
    harvested.push(...identifiersIn(xml));
    query = tokenIn(xml) && { verb: 'ListRecords', resumptionToken: tokenIn(xml) };
  }
  expect(refusals).toEqual([[503, 'SIGKILL', true]]);
  expect(harvested.sort()).toEqual(idsOf(generateStudies(300)));
});
