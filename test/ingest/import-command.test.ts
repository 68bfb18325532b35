import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { readItems } from '../../loaders/finding-aids.js';
import { openReadStore } from '../../store/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { ask, harvestPages, identifiersIn } from '../support/harvester.js';
import { OWN_STORES } from '../support/own-stores.js';
import { newSite } from '../support/partner-site.js';
import { component, dc, findingAid, numbered, response, titled } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { runSheaf, spawnSheaf, tempFolder } from '../support/sheaf.js';

function zip(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(20, 0);
    facts.writeUInt16LE(8, 4);
    [crc32(bytes), packed.length, bytes.length, name.length].forEach((value, at) =>
      facts.writeUInt32LE(value, 10 + 4 * at),
    );
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    entries.push(Buffer.from('PK\x03\x04'), facts, name, packed);
    directory.push(Buffer.from('PK\x01\x02\x14\x00'), facts, place, name);
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.write('PK\x05\x06');
  [8, 10].forEach((at) => end.writeUInt16LE(directory.length / 4, at));
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...entries, ...directory, end]);
}

async function importing(files, ...args) {
  const cwd = tempFolder(files);
  const paths = Object.keys(files).map((path) => path.split('/')[0]);
  const result = await callSheaf(
    ['import', ...new Set(paths), '--source', 's', '--json', ...args],
    {
      cwd,
    },
  );
  return { ...result, cwd, summary: JSON.parse(result.stdout) };
}

const page = (id) => response([titled(id)]);

describe('sheaf import', () => {
  it('reads folders, gzip and zip, and passes over what is plainly something else', async () => {
    const { status, summary } = await importing({
      'in/a.XML': page('a'),
      'in/deep/b.xml.gz': gzipSync(page('b')),
      'in/c.zip': zip({
        'x/c.xml': page('c'),
        'd.gz': gzipSync(page('d')),
        '__MACOSX/x/._c.xml': '\0',
      }),
      'in/e.lido': page('e'),
      'in/README.txt': 'Our export',
      'in/.DS_Store': '\0',
    });
    expect(summary).toMatchObject({ status: 'complete', received: 5, created: 5 });
    expect(summary.warnings).toEqual(['in/README.txt: passed over, as it holds no records']);
    expect(status).toBe(0);
  });

  it('names each file that it cannot read, and goes on', async () => {
    const bomb = `<a>${' '.repeat(40 * 1024 * 1024)}`;
    const { status, summary } = await importing({
      'bomb.gz': gzipSync(bomb),
      'bomb.zip': zip({ 'a.xml': bomb }),
      'cut.gz': gzipSync(page('x')).subarray(0, 60),
      'cut.zip': zip({ 'a.xml': page('x') }).subarray(0, 60),
      'empty.xml': '',
      'empty2.xml': '',
      'good.xml': page('a'),
    });
    expect([status, summary.status, summary.created]).toEqual([3, 'partial', 1]);
    expect(summary.warnings).toEqual(
      [
        /^bomb.gz: .*decompression passed the limit of 500 times/,
        /^bomb.zip: .*decompression passed the limit of 500 times/,
        /^cut.gz: .*unexpected end of file/,
        /^cut.zip: .*central directory/,
        /^empty.xml: .*it is empty/,
        /^empty2.xml: .*it is empty/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  it('fails when a zip holds nothing that could be a record', async () => {
    const { status, summary } = await importing({ 'a.zip': zip({ 'README.txt': 'Our export' }) });
    expect([status, summary.error]).toEqual([1, expect.stringMatching(/^no records were found/)]);
  });

  it('fails when no file gives a record, and names the root element', async () => {
    const { status, summary, stderr } = await importing({ 'a.xml': '<inventory/>' });
    expect([status, summary.status]).toEqual([1, 'failed']);
    expect(stderr).toMatch(
      /^sheaf: a.xml: no records were found: the root element is <inventory>.*\n$/,
    );
  });

  it('makes no store for a mistyped path or a dry run', async () => {
    const { cwd, summary } = await importing({ 'a.xml': page('a') }, '--no-commit');
    expect(summary).toMatchObject({ dryRun: true, created: 1 });
    const { status, stderr } = await callSheaf(['import', 'b.xml', '--source', 's'], { cwd });
    expect([status, stderr]).toEqual([
      1,
      'sheaf: cannot read b.xml: there is no such file or folder\n',
    ]);
    expect(readdirSync(cwd)).toEqual(['a.xml']);
  });

  it('leaves a store as it was after a dry run', async () => {
    const { cwd } = await importing({ 'a.xml': page('a') });
    const before = readFileSync(join(cwd, 'sheaf.db'));
    const other = join(tempFolder({ 'b.xml': page('b') }), 'b.xml');
    const { stdout } = await callSheaf(['import', other, '--source', 'new', '--dry-run'], { cwd });
    expect(stdout).toContain('1 received: 1 created');
    expect(readFileSync(join(cwd, 'sheaf.db')).equals(before)).toBe(true);
  });

  it("keeps a partner's text from controlling the terminal", async () => {
    const cwd = tempFolder({ 'a.xml': dc({ identifier: 'a', title: 'A', rights: 'x\u009B2J' }) });
    const { stderr } = await callSheaf(['import', 'a.xml', '--source', 's', '--require-rights'], {
      cwd,
    });
    expect(stderr).toContain('found "x?2J"');
  });

  it("gives a partner's text as it is in JSON, with its controls escaped", async () => {
    const files = { 'a.xml': dc({ identifier: 'a', title: 'A', rights: 'x\u009B2J' }) };
    const { stdout, summary } = await importing(files, '--require-rights');
    expect(stdout).toContain('x\\u009b2J');
    expect(summary.warnings[0]).toContain('found "x\u009B2J"');
  });

  it('remembers a default until its --no- form is given, and takes no empty value for that', async () => {
    const site = newSite({ 'a.xml': page('a') });
    const statusWith = async (...flags) =>
      (await site.run('import', ...flags, join(site.cwd, 'a.xml'), '--source', 's')).status;
    const statement = 'https://creativecommons.org/licenses/by/4.0/';
    expect(await statusWith('--require-rights', '--default-rights', statement)).toBe(0);
    expect(await statusWith('--default-rights', '')).toBe(2);
    expect(await statusWith()).toBe(0);
    expect(await statusWith('--no-default-rights')).toBe(3);
    expect(await statusWith()).toBe(3);
    expect(await statusWith('--no-require-rights')).toBe(0);
  });

  it('forgets what sheaf.yaml no longer says, but not for want of the file', async () => {
    const files = { 'a.xml': page('a') };
    const store = join(tempFolder(), 'sheaf.db');
    const statusWith = async (yaml?) => {
      const cwd = tempFolder(yaml ? { ...files, 'sheaf.yaml': yaml } : files);
      return (await callSheaf(['import', 'a.xml', '--source', 's', '--store', store], { cwd }))
        .status;
    };
    expect(await statusWith('sources:\n  s:\n    require-rights: true\n')).toBe(3);
    expect(await statusWith()).toBe(3);
    expect(await statusWith('port: 6003\n')).toBe(0);
    expect(existsSync(store)).toBe(true);
  });
});

describe.each(OWN_STORES)('a long import into $name', ({ location }) => {
  const COUNT = 6000;
  const folder = tempFolder({
    'a.xml': findingAid('f', 'Fonds', ...numbered(999, (id) => component(id))),
    'b.xml': response(numbered(COUNT - 1000)),
  });
  const command = (store, workers = 1) => [
    ...['import', folder, '--source', 's', '--store', store, '--json'],
    ...['--workers', String(workers)],
  ];

  async function contents(store) {
    const reader = await openReadStore(store);
    const ask = (format) =>
      readItems(
        reader,
        { filter: { deleted: 'INCLUDE', format }, limit: 1e5, renderings: true },
        'page',
      );
    const items = [...(await ask('oai_dc')).items, ...(await ask('ead')).items];
    await reader.close();
    return items.map(({ id, rendering }) => `${id} ${rendering.containers}`).sort();
  }

  const storedCount = (store) =>
    openReadStore(store).then(
      (reader) => reader.count({ deleted: 'INCLUDE' }).finally(() => reader.close()),
      () => 0,
    );
  const reaching = (store, count) =>
    vi.waitUntil(async () => (await storedCount(store)) >= count, {
      timeout: 100_000,
      interval: 10,
    });

  it('ends the same after kill -9 at any moment', async () => {
    const [calm, killed] = [await location(), await location()];
    await callSheaf(command(calm, 0));
    const moments = fc
      .sample(fc.tuple(fc.nat(COUNT - 1000), fc.nat(80)), 3)
      .sort(([a], [b]) => a - b);
    for (const [count, delay] of [[1, 0], ...moments]) {
      const run = spawnSheaf(command(killed));
      await reaching(killed, count);
      await sleep(delay);
      await run.stop('SIGKILL');
    }
    expect(JSON.parse((await callSheaf(command(killed))).stdout)).toMatchObject({
      status: 'complete',
      received: COUNT,
    });
    expect(await contents(killed)).toEqual(await contents(calm));
  });

  it('keeps a second run of the source out, and stops at a checkpoint on Ctrl-C', async () => {
    const store = await location();
    const run = spawnSheaf([...command(store), ...Array(50).fill(join(folder, 'b.xml'))]);
    await reaching(store, 1);
    expect(await runSheaf(command(store))).toMatchObject({
      status: 1,
      stderr: 'sheaf: another run of the source "s" is in progress\n',
    });
    const { status, stdout } = await run.stop('SIGINT');
    const summary = JSON.parse(stdout);
    expect([status, summary.error]).toEqual([1, expect.stringMatching(/stopped at a checkpoint/)]);
    expect(await storedCount(store)).toBe(summary.created);
  });

  it('is missed nowhere by a harvester that asks from its last responseDate', async () => {
    const store = await location();
    await callSheaf([
      'import',
      tempFolder({ 'a.xml': page('first') }),
      '--source',
      'first',
      '--store',
      store,
    ]);
    const server = await hostSheaf(['--store', store]);
    const seen = new Set();
    let from = (await ask(server, { verb: 'Identify' })).responseDate;
    let isRunning = true;
    const run = runSheaf(command(store)).finally(() => (isRunning = false));
    for (let isLast = false; !isLast; await sleep(20)) {
      isLast = !isRunning;
      const query = { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc', set: 'source:s', from };
      const pages = await harvestPages(server, query);
      for (const id of identifiersIn(pages)) seen.add(id);
      from = pages.at(-1).responseDate;
    }
    expect((await run).status).toBe(0);
    expect(seen.size).toBe(COUNT);
  });
});
