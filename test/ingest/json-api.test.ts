import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { mappedSource } from '../support/mapped-source.js';
import { spawnSheaf } from '../support/sheaf.js';

const KEY = 'made-up/key+0123456789';
const FAST = ['--harvest-retry-wait', '0.01'];
const objects = (count) =>
  Array.from({ length: count }, (_, id) => ({ id, title: `Object ${id}` }));

/** `answer` gets the query and the response, and gives the body. With none, it answers by itself. */
async function api(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const query = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
    requests.push({ query, headers: request.headers });
    const body = answer(query, response);
    if (body !== undefined) response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/objects`, requests };
}

const source = (url, keys = {}) =>
  mappedSource({ url, protocol: 'json', records: '$.data[*]', ...keys }, {}, { MUSEUM_KEY: KEY });
const harvest = (museum, ...flags) => museum.run('harvest', 'museum', ...FAST, ...flags);

/** Two records to a page, from `at`, with a link to the rest. */
const pageOf = (all, at = 0, more = '') => ({
  data: all.slice(+at, +at + 2),
  next: +at + 2 < all.length ? `?at=${+at + 2}${more}` : null,
});

describe('a JSON API', () => {
  const all = objects(5);

  it.each([
    ['next', '', '$.next', ({ at }) => pageOf(all, at)],
    ['{page}', '?page={page}', undefined, ({ page }) => pageOf(all, (page - 1) * 2)],
    ['{offset}', '?at={offset}', undefined, ({ at }) => pageOf(all, at)],
    ['{cursor}', '?after={cursor}', '$.data[-1].id', ({ after = -1 }) => pageOf(all, +after + 1)],
    [
      'a Link header',
      '',
      undefined,
      ({ at }, response) => {
        const { data, next } = pageOf(all, at);
        response.setHeader('link', `<?at=0>; rel="first"${next ? `, <${next}>; rel="next"` : ''}`);
        return { data };
      },
    ],
  ])('is paged by %s', async (_, query, next, answer) => {
    const museum = await source((await api(answer)).url + query, { next });
    expect(await harvest(museum)).toMatchObject({ status: 'complete', received: 5, created: 5 });
  });

  it('is asked again after a fault, a cut page, an error with status 200 and Retry-After', async () => {
    const faults = [
      (response) => response.writeHead(500).end(),
      (response) => response.writeHead(429, { 'retry-after': '0' }).end(),
      (response) => response.end('{"data":[{"id":2,"title":"Object 2"},'),
      (response) => response.end('{"error":"busy"}'),
    ];
    const { url } = await api(({ at }, response) =>
      at && faults.length > 0 ? void faults.shift()(response) : pageOf(all, at),
    );
    const museum = await source(url, { next: '$.next' });
    expect(await harvest(museum, '--harvest-retries', '3')).toMatchObject({
      status: 'complete',
      received: 5,
    });
  });

  it('ends a list that never would, and tells of a misspelt next', async () => {
    const { url, requests } = await api(() => pageOf(all));
    const museum = await source(`${url}?page={page}`);
    expect((await harvest(museum)).error).toMatch(/does not end/);
    expect(requests).toHaveLength(11);
    museum.declare({ url, protocol: 'json', records: '$.data', next: '$.nxt' });
    expect(await harvest(museum, '--full')).toMatchObject({
      status: 'partial',
      warnings: [expect.stringMatching(/yaml:6: .*Did you mean "next"/)],
    });
  });

  it('ends at HTTP 404, and holds deletions if that came after a full page', async () => {
    let held = all;
    const { url } = await api(({ page }, response) => {
      const { data } = pageOf(held, (page - 1) * 2);
      return data.length > 0 ? { data } : void response.writeHead(404).end('{"detail":"No"}');
    });
    const museum = await source(`${url}?page={page}`);
    expect(await harvest(museum)).toMatchObject({ status: 'complete', created: 5 });
    held = all.slice(0, 4);
    expect(await harvest(museum, '--full')).toMatchObject({ vanished: 0, held: 1 });
    held = all.slice(0, 3);
    expect(await harvest(museum, '--full')).toMatchObject({ vanished: 2 });
    held = [];
    expect((await harvest(museum, '--full')).error).toMatch(/HTTP 404/);
  });

  it('is stopped when it makes up records for ever', async () => {
    const { url } = await api(({ page }) => ({ data: [{ id: page, title: 'More' }] }));
    const museum = await source(`${url}?page={page}`);
    expect(await harvest(museum, '--harvest-max-pages', '3')).toMatchObject({
      created: 3,
      error: expect.stringMatching(/does not end after 3 pages/),
    });
  });

  it('gets a header that is written out, which the store does not keep', async () => {
    const secret = 'written-out-0123456789';
    const { url, requests } = await api(() => ({ data: [{ id: 1, title: `Jug ${secret}` }] }));
    const museum = await source(url, { headers: { Authorization: `Bearer ${secret}` } });
    expect(await harvest(museum)).toMatchObject({ created: 1 });
    expect(requests[0].headers.authorization).toBe(`Bearer ${secret}`);
    rmSync(join(museum.cwd, 'sheaf.yaml'));
    for (const name of readdirSync(museum.cwd, { withFileTypes: true }).filter((each) =>
      each.isFile(),
    )) {
      expect(readFileSync(join(museum.cwd, name.name), 'latin1')).not.toContain(secret);
    }
    expect((await harvest(museum)).error).toMatch(/header Authorization is not kept/);
  });

  it('is asked only for changes with {from}, and --full deletes or holds what is gone', async () => {
    let held = all;
    const { url, requests } = await api(({ at, since }) => pageOf(since ? [] : held, at));
    const museum = await source(`${url}?since={from}`, { next: '$.next' });
    await harvest(museum);
    expect(await harvest(museum)).toMatchObject({ status: 'complete', received: 0 });
    expect(requests.at(-1).query.since).toMatch(/^\d{4}-.*Z$/);
    held = all.slice(1);
    expect(await harvest(museum, '--full')).toMatchObject({ vanished: 1 });
    held = all.slice(4);
    expect(await harvest(museum, '--full')).toMatchObject({ vanished: 0, held: 3 });
  });

  it('gets its secrets at its own origin only, and they are written nowhere', async () => {
    const echo = `&auth=${encodeURIComponent(KEY)}`;
    const other = await api((_, response) => void response.writeHead(403).end());
    const own = await api(({ at }, response) => {
      if (at === '4')
        return void response.writeHead(302, { location: `${other.url}?at=4${echo}` }).end();
      return pageOf(
        all.map((each) => ({ ...each, link: `${own.url}?id=${each.id}${echo}` })),
        at,
        echo,
      );
    });
    const headers = { Authorization: 'Bearer ${MUSEUM_KEY}' };
    const museum = await source(`${own.url}?auth=\${MUSEUM_KEY}`, { next: '$.next', headers });
    const outputs = [
      await museum.sheaf('harvest', 'museum', '--loglevel', 'trace'),
      await museum.sheaf('status', '--json'),
      await museum.sheaf('harvest', '--print-configuration'),
    ];
    expect(own.requests.map((each) => [each.query.auth, each.headers.authorization])).toEqual(
      Array(3).fill([KEY, `Bearer ${KEY}`]),
    );
    expect(other.requests).toHaveLength(1);
    expect(await museum.titles()).toHaveLength(4);
    const files = readdirSync(museum.cwd, { withFileTypes: true }).filter((each) => each.isFile());
    const stored = files.map(({ name }) => readFileSync(join(museum.cwd, name), 'latin1'));
    expect(JSON.stringify([outputs, other.requests, stored]).includes('0123456789')).toBe(false);

    museum.declare({ url: own.url, protocol: 'json', headers: { Key: '${NOT_SET}' } });
    expect((await harvest(museum)).error).toMatch(/NOT_SET, which is not set/);
  });

  it('goes on after a kill, loses nothing, and starts again if its place has expired', async () => {
    let trouble = 'stalls';
    const { url, requests } = await api(({ at }, response) => {
      if (at !== '4' || !trouble) return pageOf(all, at);
      if (trouble === 'stalls') return void response.write('{"data":[');
      trouble = trouble === 'fails' ? 'expired' : '';
      return void response.writeHead(400).end();
    });
    const museum = await source(url, { next: '$.next' });
    const killed = spawnSheaf(['harvest', 'museum', '--full'], { cwd: museum.cwd });
    await vi.waitFor(() => expect(requests).toHaveLength(3), { timeout: 60_000 });
    await killed.stop('SIGKILL');
    trouble = '';
    expect(await harvest(museum, '--full')).toMatchObject({
      status: 'complete',
      received: 1,
      vanished: 0,
      held: 0,
    });
    expect(await museum.titles()).toEqual(all.map(({ title }) => title));

    trouble = 'fails';
    expect(await harvest(museum, '--harvest-retries', '0')).toMatchObject({ status: 'failed' });
    expect(await harvest(museum, '--harvest-retries', '0')).toMatchObject({
      unchanged: 5,
      warnings: [expect.stringMatching(/started again/)],
    });
  });
});
