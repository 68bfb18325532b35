import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { OWN_STORES } from '../support/own-stores.js';
import { response, titled } from '../support/records.js';
import { startSheaf, tempFolder } from '../support/sheaf.js';

const TOKEN = 'a-token-for-this-test';
const BEARER = { authorization: `Bearer ${TOKEN}` };
const IN_DRAFT = { 'sheaf-draft': 'port' };
const SEARCH = '{ records(filter: { text: "harbour" }) { nodes { title } } }';
const FILES = {
  'in.xml': response([titled('a', 'Harbour lamp'), titled('b', 'Harbour bell')]),
  'sheaf.yaml': 'sources:\n  port:\n    path: in.xml\n    draft: true\n',
};

describe.each(OWN_STORES)('a draft behind the admin API, in $name', ({ location }) => {
  it('is searched, reported on and published by a curator, and by nobody else', async () => {
    const [cwd, TMPDIR] = [tempFolder(FILES), tempFolder()];
    const store = ['--store', await location()];
    await callSheaf(['harvest', 'port', ...store], { cwd });
    const server = await startSheaf(store, { cwd, env: { SHEAF_ADMIN_TOKEN: TOKEN, TMPDIR } });
    const titles = async (headers = {}) => {
      const { data, errors } = await server.graphql(SEARCH, {}, headers);
      return errors?.[0].extensions.code ?? data.records.nodes.map(({ title }) => title).sort();
    };
    expect(await titles(BEARER)).toEqual([]);
    expect(await titles(IN_DRAFT)).toBe('UNAUTHENTICATED');
    expect(await titles({ ...BEARER, 'sheaf-draft': 'fort' })).toBe('NOT_FOUND');
    expect(await titles({ ...BEARER, ...IN_DRAFT })).toEqual(['Harbour bell', 'Harbour lamp']);
    await callSheaf(['takedown', 'b', ...store], { cwd });
    expect(await titles({ ...BEARER, ...IN_DRAFT })).toEqual(['Harbour lamp']);

    const reports = `{ admin {
      sources { draft }
      report(source: "port") { records fields { name count } }
      portalReport(source: "port", portal: EUROPEANA) { accepted tiers { tier count } }
    } }`;
    expect((await server.graphql(reports, {}, BEARER)).data.admin).toMatchObject({
      sources: [{ draft: true }],
      report: { records: 1, fields: expect.arrayContaining([{ name: 'titles', count: 1 }]) },
      portalReport: { accepted: 0, tiers: expect.arrayContaining([{ tier: 'A', count: 0 }]) },
    });

    const publish = 'mutation { publishSource(source: "port", reason: "Agreed") { warnings } }';
    const { warnings } = (await server.graphql(publish, {}, BEARER)).data.publishSource;
    expect(warnings).toEqual([expect.stringContaining('sheaf.yaml still has "draft: true"')]);
    expect(await titles()).toEqual(['Harbour lamp']);
    expect(await titles({ ...BEARER, ...IN_DRAFT })).toBe('CONFLICT');
    server.child.kill();
    await server.ended;
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('sheaf-draft'))).toEqual([]);
  });
});

describe('drafts on the command line', () => {
  it('stays public after "source publish" though sheaf.yaml still has the key, and says so', async () => {
    const cwd = tempFolder(FILES);
    const sheaf = (...args) => callSheaf(args, { cwd });
    expect((await sheaf('harvest')).stdout).toContain(
      'not public until "sheaf source publish port"',
    );
    expect((await sheaf('source', 'list')).stdout).toContain('port (draft)');
    expect((await sheaf('export')).stdout).not.toContain('Harbour');
    for (const command of [['source', 'publish', 'port'], ['harvest']]) {
      expect(await sheaf(...command)).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('Remove that line'),
      });
    }
    expect((await sheaf('export')).stdout).toContain('Harbour lamp');
    const again = await sheaf('harvest', 'port', '--draft');
    expect(again).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cannot become a draft'),
    });
  });
});
