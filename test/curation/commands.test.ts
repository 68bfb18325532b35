import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { dc, record, response } from '../support/records.js';
import { callSheaf } from '../support/call-sheaf.js';
import { startSheaf, tempFolder } from '../support/sheaf.js';
import { artefact, CC_BY, curatedFolder, IN_COPYRIGHT, museum, PROSE } from './support.js';

describe("the curator's commands", () => {
  it('find why a record is missing, fix fifty like it, and take one image down', async () => {
    const fifty = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`inv-${at}`, PROSE]));
    const { run, json } = await curatedFolder(museum(fifty));
    expect((await run('explain', 'inv-7')).stdout).toContain('not public: it is in the quarantine');
    expect((await run('quarantine', 'list')).stdout).toMatch(/^museum: 50 rights\n[^]*and 40 more/);

    const group = ['--source', 'museum', '--cause', 'rights', '--statement', CC_BY];
    expect(await json('quarantine', 'resolve', ...group)).toMatchObject({
      status: 'complete',
      received: 50,
      created: 50,
    });
    expect(await json('takedown', 'inv-7', '--media-only', '--reason', 'Objection')).toMatchObject({
      public: true,
    });
    expect(await json('explain', 'inv-7')).toMatchObject({
      rule: 'media-takedown',
      withheldMedia: 1,
    });

    const unnamed = await run('lift', 'inv-7');
    expect([unnamed.status, unnamed.stderr]).toEqual([
      2,
      expect.stringContaining('rights, media-takedown'),
    ]);
    await run('lift', 'inv-7', '--takedown', '--reason', 'Withdrawn');
    expect((await run('rulings', 'inv-7')).stdout).toMatch(
      /media, ruled \S+ \(Objection\): lifted \S+ \(Withdrawn\)/,
    );
  });

  it("mark a fault's place, keep a partner's text from the terminal, and take the corrected file", async () => {
    const metadata = dc({ title: '\nClear \u009b2J screen\n<b>bold' });
    const { run, json, write } = await curatedFolder(response([record('a', metadata)]));
    const { stdout } = await run('quarantine', 'show', 'a');
    expect(stdout).toMatch(/^> +3 \| <b>bold<\/dc:title>.*\n +\| +\^ /m);
    const raw = (await run('quarantine', 'show', 'a', '--raw')).stdout;
    expect(stdout + raw).not.toMatch(/[^\P{Cc}\n]/u);
    write('fixed.xml', raw.replace('<b>', ''));
    expect(await json('quarantine', 'resolve', 'a', '--xml', 'fixed.xml')).toMatchObject({
      created: 1,
    });
    expect(await json('quarantine', 'list', '--status', 'resolved')).toMatchObject({
      entries: [{ identifier: 'a' }],
    });
  });

  it('reprocess under sheaf.yaml, after a dry run that names what would change', async () => {
    const { run, json, write } = await curatedFolder(museum({ a: PROSE, b: CC_BY }));
    write(
      'sheaf.yaml',
      `sources:\n  museum:\n    rights:\n      mappings:\n        ${PROSE}: ${IN_COPYRIGHT}\n`,
    );
    expect((await run('reprocess', '--dry-run')).stdout).toMatch(
      /nothing was written[^]*\nwould be created: museum {2}a\n$/,
    );
    expect(await json('reprocess', 'museum')).toMatchObject({
      status: 'complete',
      received: 2,
      created: 1,
      unchanged: 1,
      warnings: [],
    });
  });

  describe('refuse', () => {
    let folder;
    beforeAll(async () => {
      folder = await curatedFolder(museum({ a: PROSE }), { 'other.xml': artefact('b', CC_BY) });
      await folder.run('import', 'other.xml', '--source', 'other');
    });

    it.each([
      ['takedown nothing', 1, 'no source has sent a record "nothing"'],
      ['embargo a --until 2001-01-01', 2, 'must end in the future'],
      ['rights set a free', 2, 'not a recognised rights statement'],
      ['quarantine discard', 2, 'name the entries'],
      ['quarantine resolve a --xml missing.xml', 1, 'cannot read'],
      ['reprocess muesum', 1, 'the store has: museum, other'],
      [`reprocess --default-rights ${CC_BY}`, 2, 'name the source'],
    ])('%s', async (line, status, message) => {
      expect(await folder.run(...line.split(' '))).toMatchObject({
        status,
        stderr: expect.stringContaining(message),
      });
    });
  });

  it('make no store', async () => {
    const cwd = tempFolder();
    expect((await callSheaf(['takedown', 'a'], { cwd })).status).toBe(1);
    expect(existsSync(join(cwd, 'sheaf.db'))).toBe(false);
  });
});

describe('an embargo', () => {
  const soon = () => new Date(Date.now() + 4000).toISOString();
  const patiently = (check) => vi.waitFor(check, { timeout: 90_000, interval: 200 });

  /** A busy machine may start the command after the time that it was given. */
  const embargo = (json, id) =>
    patiently(async () => (await json('embargo', id, '--until', soon())).rulings[0]);

  async function expectReturn(server, { identifier, until }) {
    const query = { verb: 'ListRecords', metadataPrefix: 'lido', from: until };
    await patiently(async () =>
      expect(await server.oai(query)).toContain(`<header><identifier>${identifier}<`),
    );
  }

  it('lifts by itself, also when the server was off at that moment', async () => {
    const { cwd, json } = await curatedFolder(museum({ a: CC_BY, b: CC_BY }));
    const whileOff = await embargo(json, 'a');
    await patiently(() => expect(Date.now()).toBeGreaterThan(Date.parse(whileOff.until)));
    expect(await json('explain', 'a')).toMatchObject({ state: 'embargo', overdue: true });
    const server = await startSheaf([], { cwd });
    await expectReturn(server, whileOff);
    await expectReturn(server, await embargo(json, 'b'));
  });
});
