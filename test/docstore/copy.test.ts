import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { copy } from '../../ingest/copy/copy.js';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { callSheaf } from '../support/call-sheaf.js';
import { asJsonLines, generateStudies, readStudies, startDocStore } from '../support/docstore.js';
import { runSheaf, spawnSheaf, tempFolder } from '../support/sheaf.js';

const studies = readStudies();
const LINES = asJsonLines(studies);
const [first, second] = LINES.split('\n');
const EVERYTHING = { filter: { deleted: 'INCLUDE' }, limit: 5000 } as const;

async function recordsIn(path) {
  const store = await openReadStore(path);
  const { entries } = await store.list(EVERYTHING);
  await store.close();
  return entries.map(({ record }) => record);
}

async function copied(dump) {
  const folder = tempFolder({ dump });
  const store = join(folder, 'sheaf.db');
  const summary = await copy({ from: join(folder, 'dump'), store });
  return { summary, store };
}

async function standInFor(documents) {
  const standIn = await startDocStore({ studies: documents });
  onTestFinished(() => standIn.stop());
  return standIn;
}

describe('copying a dump', () => {
  it('keeps a document without an identifier in the quarantine through a reprocess', async () => {
    const { store } = await copied(`${first}\n{"study_number": "no key"}\n`);
    const { status, stdout } = await callSheaf(['reprocess', '--json', '--store', store]);
    expect([status, JSON.parse(stdout).causes]).toEqual([3, { 'missing-identifier': 1 }]);
  });

  it('prints its summary also when the sources file cannot be read', async () => {
    const { status, stdout } = await runSheaf([
      'copy',
      '-',
      '--json',
      '--oai-set-sources-path',
      'no.yaml',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('no.yaml'),
    });
    expect(status).toBe(1);
  });

  it.each([
    ['objects back to back', LINES.replaceAll('\n', '')],
    ['a byte-order mark and CRLF', `\uFEFF${LINES.replaceAll('\n', '\r\n')}\r\n`],
    ['an indented array', JSON.stringify(studies, null, 2)],
    ['gzip', gzipSync(LINES)],
    ['UTF-16', iconv.encode(LINES, 'utf16')],
    ['gzipped UTF-16 BE with no mark', gzipSync(iconv.encode(LINES, 'utf16be'))],
    [
      "mongoexport's dates",
      LINES.replace(/("(?:updated|deleted)"):("[^"]+)Z"/g, '$1:{"$date":$2.250Z"}'),
    ],
  ])('gives the same records from %s', async (_, dump) => {
    const { summary, store } = await copied(dump);
    expect(summary).toMatchObject({ status: 'complete', created: 10, deleted: 2, warnings: [] });
    expect(await recordsIn(store)).toEqual(await recordsIn((await copied(LINES)).store));
  });

  it('reads Windows-1252, and says so', async () => {
    const { summary, store } = await copied(iconv.encode(first, 'windows-1252'));
    expect(summary.warnings).toEqual([expect.stringContaining('Windows-1252')]);
    expect(await recordsIn(store)).toEqual(await recordsIn((await copied(first)).store));
  });

  it('keeps what it cannot read in quarantine, with its place, and copies the rest', async () => {
    const broken = [
      first.slice(0, 900),
      '{"study_number": "x"}',
      '{"_aggregator_identifier": "y"}',
    ];
    const cwd = tempFolder({ dump: [first, ...broken, second, ''].join('\n') });
    const { status, stdout } = await callSheaf(['copy', 'dump', '--json'], { cwd });
    expect(status).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'partial',
      received: 5,
      created: 2,
      quarantined: 3,
    });
    expect(JSON.parse(stdout).warnings[1]).toContain(
      'dump, line 3, document 3: quarantined: the study has no text in',
    );

    const store = await openWriteStore(join(cwd, 'sheaf.db'));
    const entries = (await store.tables.quarantine({})).sort((a, b) =>
      a.place.localeCompare(b.place),
    );
    await store.close();
    expect(entries.map(({ raw }) => raw)).toEqual(broken);
    expect(entries.map(({ faults }) => faults[0].cause)).toEqual([
      'ill-formed',
      'missing-identifier',
      'missing-metadata',
    ]);
  });

  it('does not guess at UTF-8 with a damaged byte', async () => {
    const dump = Buffer.from(LINES);
    dump[dump.indexOf('ö')] = 0xff;
    expect((await copied(dump)).summary).toMatchObject({ status: 'partial', quarantined: 1 });
  });

  it.each([
    [0, 1],
    [1, 0],
  ])('keeps the newest of a repeated study, in the order %i, %i', async (...order) => {
    const newer = { ...studies[0], _metadata: { updated: '2025-01-01T00:00:00Z' } };
    const { summary, store } = await copied(asJsonLines(order.map((n) => [studies[0], newer][n])));
    expect(summary.warnings).toEqual([expect.stringContaining('repeated identifier')]);
    expect((await recordsIn(store)).map(({ datestamp }) => datestamp)).toEqual([1_735_689_600]);
  });

  it.each([
    ['an empty file', '', 'found no DocStore study'],
    ['XML', '<?xml version="1.0"?>\n<codeBook/>\n', 'line 1, document 1: not JSON'],
    ['other JSON', '{"name": "sheaf"}', 'no text in _aggregator_identifier'],
    ['a dump that is cut off', LINES.slice(0, -100), 'cut off after 11 documents, at line 12'],
    ['gzip past the limit', gzipSync(' '.repeat(40 * 2 ** 20)), 'passed the limit of 500 times'],
    ['a zip', 'PK\x03\x04', 'it is a zip archive'],
    ['gzip that is cut off', gzipSync(LINES).subarray(0, -20), 'gzip data is cut off'],
  ])('makes no store from %s', async (_, dump, error) => {
    const { summary, store } = await copied(dump);
    expect(summary).toMatchObject({ status: 'failed', error: expect.stringContaining(error) });
    expect(existsSync(store)).toBe(false);
  });

  it('reads standard input, and refuses to copy into a store that has records', async () => {
    const cwd = tempFolder({ dump: first });
    const made = await runSheaf(['copy', '-'], { cwd, input: LINES });
    expect([made.status, made.stdout]).toEqual([
      0,
      expect.stringContaining('12 received: 10 created'),
    ]);
    const again = await callSheaf(['copy', 'dump'], { cwd });
    expect([again.status, again.stderr]).toEqual([1, expect.stringContaining('not empty')]);
    expect(await recordsIn(join(cwd, 'sheaf.db'))).toHaveLength(12);
  });

  it('says in one line that a file is missing', async () => {
    const { status, stderr } = await callSheaf(['copy', 'nowhere.jsonl']);
    expect([status, stderr]).toEqual([
      1,
      'sheaf: cannot copy nowhere.jsonl: there is no such file\n',
    ]);
  });
});

describe('copying a running DocStore', () => {
  const many = generateStudies(1200);
  const selects = (standIn) => standIn.requests.filter(({ type }) => type === 'select').length;

  it('leaves no store that looks complete when killed, and works when run again', async () => {
    const standIn = await standInFor(many);
    standIn.fault = () => (selects(standIn) > 1 ? 'stall' : undefined);
    const command = ['copy', standIn.url.replace('//', '//reader:sesame@'), '--json'];
    const killed = spawnSheaf(command);
    await vi.waitFor(() => expect(killed.stderr).toContain('41%, 500 records'), 60_000);
    await killed.stop('SIGKILL');
    const { cwd } = killed;
    await expect(recordsIn(join(cwd, 'sheaf.db'))).rejects.toThrow('is incomplete');

    standIn.fault = undefined;
    const { status, stdout, stderr } = await callSheaf(command, { cwd });
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { received: 1200, created: 1176, deleted: 24 },
    ]);
    expect(await recordsIn(join(cwd, 'sheaf.db'))).toHaveLength(1200);
    expect(stdout + stderr).not.toContain('sesame');
  });

  async function copiedFrom(standIn) {
    const store = join(tempFolder(), 'sheaf.db');
    return { store, summary: await copy({ from: standIn.url, store }) };
  }

  it.each([['break'], ['cut between documents'], [{ status: 503 }]])(
    'outlasts %j',
    async (fault) => {
      const standIn = await standInFor(studies);
      standIn.fault = ({ type }) =>
        type === 'select' && selects(standIn) === 1 ? fault : undefined;
      expect((await copiedFrom(standIn)).summary).toMatchObject({
        status: 'complete',
        received: 12,
      });
    },
  );

  it('fails when the DocStore gives fewer studies than it counts', async () => {
    const standIn = await standInFor(many);
    standIn.fault = ({ type }) =>
      type === 'select' && selects(standIn) > 1 ? { body: '' } : undefined;
    const { summary, store } = await copiedFrom(standIn);
    expect(summary).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('counts 1200 studies, but gave 500'),
    });
    await expect(recordsIn(store)).rejects.toThrow('is incomplete');
  });

  it('warns of studies that changed meanwhile, and quarantines one with no identifier', async () => {
    const standIn = await standInFor([...studies, { _id: 'x' }]);
    standIn.fault = () =>
      void (selects(standIn) === 1 && standIn.studies.update(studies[0]._aggregator_identifier));
    const { summary } = await copiedFrom(standIn);
    expect(summary).toMatchObject({ status: 'partial', received: 13, quarantined: 1 });
    expect(summary.warnings.join()).toContain('1 studies changed during the copy');
  });

  it('makes no store, and shows no password, when the DocStore is down', async () => {
    const standIn = await standInFor(studies);
    await standIn.stop();
    const cwd = tempFolder();
    const { status, stdout, stderr } = await runSheaf(
      ['copy', standIn.url.replace('//', '//reader:sesame@'), '--json'],
      { cwd },
    );
    expect([status, JSON.parse(stdout).status]).toEqual([1, 'failed']);
    expect(stderr).toMatch(
      /^sheaf: cannot copy http:\/\/127\.0\.0\.1:\d+\/v0: .*ECONNREFUSED\)\n$/,
    );
    expect(stdout).not.toContain('sesame');
    expect(existsSync(join(cwd, 'sheaf.db'))).toBe(false);
  });
});
