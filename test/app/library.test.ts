import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { harvest, mountServer, startServer } from '../../app/index.js';
import { callSheaf } from '../support/call-sheaf.js';
import {
  component,
  deleted,
  findingAid,
  numbered,
  record,
  response,
  titled,
} from '../support/records.js';
import { graphql, oai, tempFolder } from '../support/sheaf.js';

async function listening(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function storeOfOne() {
  const cwd = tempFolder({ 'a.xml': response([titled('a', 'A')]) });
  await callSheaf(['import', 'a.xml', '--source', 's'], { cwd });
  return join(cwd, 'sheaf.db');
}

describe('a program', () => {
  it('starts and stops a server', async () => {
    const server = await startServer({
      store: await storeOfOne(),
      port: 0,
      oaiPmhRepoName: 'Ours',
      loglevel: 'silent',
    });
    expect(await oai(server.oaiUrl, { verb: 'Identify' })).toContain('<repositoryName>Ours<');
    await server.close();
    await expect(fetch(server.url)).rejects.toThrow();
  });

  it('mounts the routes under a prefix of its own server', async () => {
    const oaiPmhBaseUrl = 'https://archive.example.org/sheaf/v0/oai';
    const sheaf = await mountServer({
      store: await storeOfOne(),
      oaiPmhBaseUrl,
      loglevel: 'silent',
    });
    onTestFinished(() => sheaf.close());
    const url = await listening((request, answer) => {
      request.url = request.url.slice('/sheaf'.length);
      sheaf.handler(request, answer);
    });
    const { data } = await graphql(
      `${url}/sheaf/graphql`,
      '{ repository { baseUrl } records { nodes { title } } }',
    );
    expect(data).toEqual({
      repository: { baseUrl: oaiPmhBaseUrl },
      records: { nodes: [{ title: 'A' }] },
    });
  });

  it.each([
    [{ prot: 1 }, /prot: unknown option.*port/],
    [{ port: 70_000 }, /port: expected/],
    [{ store: 'no-such.db' }, /there is no store at/],
  ])('is told what is wrong with %o', async (options, message) => {
    await expect(startServer(options)).rejects.toThrow(message);
  });

  it('harvests records, deletions and rejects across pages', async () => {
    const first = response([titled('a', 'A'), deleted('b'), titled('c', '')], { token: 'next' });
    const second = response([
      record('f', findingAid('f', 'Fonds', component('File'))),
      record('g', findingAid('g', '', component('Orphan')).replace('Guide', '')),
    ]);
    const url = await listening((request, answer) =>
      answer.end(request.url.includes('next') ? second : first),
    );
    const items = [];
    for await (const item of harvest(url, { prefix: 'oai_dc' })) items.push(item);
    expect(items).toMatchObject([
      {
        type: 'record',
        identifier: 'a',
        access: 'METADATA_ONLY',
        description: { titles: [{ value: 'A' }] },
      },
      { type: 'deleted', identifier: 'b' },
      { type: 'rejected', identifier: 'c', faults: [{ cause: 'missing-title' }] },
      { type: 'record', identifier: 'f' },
      { type: 'record', parent: 'f', description: { titles: [{ value: 'File' }] } },
      { type: 'rejected', identifier: 'g' },
    ]);
  });

  it('asks for no more pages once it stops reading', async () => {
    let pages = 0;
    const url = await listening((_request, answer) => {
      const page = pages++;
      answer.end(
        response(
          numbered(100, (id) => titled(`${page}-${id}`)),
          { token: page < 20 ? `t${page}` : '' },
        ),
      );
    });
    for await (const item of harvest(url, { prefix: 'oai_dc' }))
      if (item.identifier === '0-r3') break;
    expect(pages).toBeLessThanOrEqual(2);
  });

  it('gets an error, never a short list, when the partner fails', async () => {
    const url = await listening((_request, answer) => answer.writeHead(403).end());
    await expect(harvest(url, { prefix: 'oai_dc' }).next()).rejects.toThrow(/403/);
  });
});
