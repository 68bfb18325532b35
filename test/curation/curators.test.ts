import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { OWN_STORES } from '../support/own-stores.js';
import { dc, record, response } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { tempFolder } from '../support/sheaf.js';
import { artefact, CC_BY, curatedFolder, PROSE } from './support.js';

const INPUT = response([
  record('open', artefact('open', CC_BY)),
  record('prose', artefact('prose', PROSE)),
  record('untitled', dc({ subject: 'Harbours' })),
  record('junk', dc({ subject: 'Junk' })),
]);

const bearer = (token) => ({ authorization: `Bearer ${token}` });

describe("a curator's token", () => {
  it('works with no restart and no admin token, names her in private, and ends when revoked', async () => {
    const { cwd, run, json } = await curatedFolder(INPUT);
    const server = await hostSheaf([], { cwd });
    const codeFor = async (token) =>
      (await server.graphql('{ admin { curator } }', {}, bearer(token))).errors?.[0].extensions
        .code;
    expect(await codeFor('guess')).toBe('FORBIDDEN');

    const { stdout } = await run('token', 'add', 'Änna Virtanen');
    expect(stdout).toMatch(/^\S{40,}\n$/);
    const token = stdout.trim();
    expect(await codeFor('guess')).toBe('UNAUTHENTICATED');
    const ask = async (query) => (await server.graphql(query, {}, bearer(token))).data;
    expect(
      await ask(`mutation {
        takedown(identifier: "open", mediaOnly: true) { rulings { author } }
        discardQuarantine(filter: { ids: ["junk"] }, reason: "A test record") }`),
    ).toEqual({ takedown: { rulings: [{ author: 'Änna Virtanen' }] }, discardQuarantine: 1 });
    expect(
      await ask(
        '{ admin { curator curators { name } log(first: 1) { nodes { action author reason source } } } }',
      ),
    ).toEqual({
      admin: {
        curator: 'Änna Virtanen',
        curators: [{ name: 'Änna Virtanen' }],
        log: {
          nodes: [
            {
              action: 'DISCARD',
              author: 'Änna Virtanen',
              reason: 'A test record',
              source: 'museum',
            },
          ],
        },
      },
    });
    expect((await json('rulings')).rulings).toMatchObject([{ author: 'Änna Virtanen' }]);

    const page = await fetch(`${server.url}/v0/oai?verb=ListRecords&metadataPrefix=lido`);
    expect(await page.text()).toSatisfy(
      (xml) => /Title of open/.test(xml) && !/Virtanen/.test(xml),
    );
    const files = readdirSync(cwd).filter((name) => /^sheaf\.db(-wal)?$/.test(name));
    expect(files.filter((name) => readFileSync(join(cwd, name)).includes(token))).toEqual([]);

    await run('token', 'revoke', 'änna virtanen');
    expect(await codeFor(token)).toBe('UNAUTHENTICATED');
    expect(await json('token', 'list')).toEqual({ tokens: [] });
  });

  it('can be revoked while sheaf.yaml is broken, if the store is named', async () => {
    const cwd = tempFolder({ 'sheaf.yaml': 'store: [sheaf.db' });
    const run = (line, env = {}) => callSheaf(line.split(' '), { cwd, env });
    expect((await run('token add anna', { SHEAF_STORE: 'sheaf.db' })).status).toBe(0);
    for (const line of ['token revoke anna', 'reprocess --store sheaf.db']) {
      expect(await run(line)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/not valid YAML/),
      });
    }
    expect(await run('token revoke anna --store sheaf.db')).toMatchObject({
      status: 0,
      stdout: 'Revoked the token of "anna".\n',
    });
    expect((await run('takedown nothing --store sheaf.db')).status).toBe(1);
  });

  it('is refused for a name that is taken or misleading', async () => {
    const cwd = tempFolder();
    const run = (...args) => callSheaf(['token', ...args], { cwd });
    expect((await run('add', 'anna')).status).toBe(0);
    expect(await run('add', 'Anna')).toMatchObject({ status: 1, stdout: '' });
    for (const name of [' ', 'a\nb', 'Admin token'])
      expect((await run('add', name)).status).toBe(2);
    expect((await run('revoke', 'ana')).stderr).toMatch(/no curator named "ana".*anna/);
  });
});

describe.each(OWN_STORES)('the log in $name', ({ location }) => {
  it('names who did what and why, and is copied with the tokens', async () => {
    const cwd = tempFolder({ 'input.xml': INPUT, 'fixed.xml': dc({ title: 'Harbours' }) });
    const [store, copy] = [await location(), await location()];
    const env = { SHEAF_STORE: store, SHEAF_AUTHOR: 'ben' };
    const run = (line, ...more) => callSheaf([...line.split(' '), ...more], { cwd, env });
    await run('token add anna');
    await run('import input.xml --source museum --draft');
    await run('source publish museum --reason Agreed');
    await run('quarantine discard junk --author anna --reason Junk');
    await run('quarantine reopen junk');
    await run('quarantine resolve untitled --xml fixed.xml --reason Typo');
    await run('quarantine resolve prose --statement', CC_BY);
    await run('takedown open --reason Complaint');
    await run('lift open --author anna');
    await run(`copy ${store} --store`, copy);

    const json = async (line) => JSON.parse((await run(line, '--json', '--store', copy)).stdout);
    const { entries } = await json('log');
    expect(entries.map((each) => [each.author, each.summary, each.reason]).reverse()).toEqual([
      ['ben', 'Gave "anna" a token', ''],
      ['ben', 'Published the draft, with 1 record', 'Agreed'],
      ['anna', 'Discarded the entry of "junk" in the quarantine', 'Junk'],
      ['ben', 'Reopened the entry of "junk" in the quarantine', ''],
      ['ben', 'Corrected "untitled"', 'Typo'],
      ['ben', expect.stringMatching(/^Released "prose" under <http/), ''],
      ['ben', 'Put a takedown on "open"', 'Complaint'],
      ['anna', 'Lifted a takedown from "open"', ''],
    ]);
    expect((await json('log anna --source museum')).entries).toHaveLength(2);
    expect((await json('token list')).tokens).toMatchObject([{ name: 'anna' }]);
    expect((await json('rulings')).rulings).toMatchObject([
      { kind: 'takedown', author: 'ben', liftedBy: 'anna' },
      { kind: 'rights', author: 'ben' },
    ]);
  });
});
