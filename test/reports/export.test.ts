import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvLine } from '../../reports/export/csv.js';
import { callSheaf } from '../support/call-sheaf.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { deleted, numbered, response, titled } from '../support/records.js';
import { spawnSheaf } from '../support/sheaf.js';
import { described } from '../search/support.js';

const cellsOf = (line) =>
  [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,"]*),/g)].map(
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
  );

test('any cells make one line of as many cells, and none is a formula', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@＝",; \t\r\n\u2028a') });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      const [line, ...rest] = csvLine(cells).split(/\r\n|[\r\n\u2028]/);
      expect(rest).toEqual(['']);
      expect(cellsOf(line)).toHaveLength(cells.length);
      const starts = cellsOf(line).flatMap((each) => each.split(';'));
      expect(starts.filter((each) => /^[\s"]*[=+\-@＝]/.test(each))).toEqual([]);
    }),
  );
});

test('a cell is cut to what a spreadsheet holds', () => {
  expect(csvLine(['a'.repeat(40_000)])).toBe(`${'a'.repeat(32_000)}…\r\n`);
});

describe.each(OWN_STORES)('$name', (kind) => {
  async function exporter(xml) {
    const store = await newStore(kind);
    await store.load(xml);
    const command = ['export', '--store', store.place];
    const run = (...flags) => callSheaf([...command, ...flags]);
    async function objects(...flags) {
      const { status, stdout, stderr } = await run('--format', 'jsonl', ...flags);
      expect(status, stderr).toBe(0);
      return stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    }
    return { ...store, command, run, objects };
  }

  const RECORDS = described({
    a: { title: '=1+1', date: '300 BC', creator: ['Mill, "The"', 'Työ'], language: 'ger' },
    b: { title: 'Rye', subject: 'Farms' },
    c: { title: 'Rye too' },
  });

  test('CSV is the default, marked as UTF-8, with text kept as text', async () => {
    const { stdout } = await (await exporter(RECORDS)).run('--language', 'de');
    const [header, line, ...rest] = stdout.split('\r\n');
    expect([header.slice(0, 12), rest]).toEqual(['\ufeffidentifier,', ['']]);
    const row = Object.fromEntries(cellsOf(header).map((name, at) => [name, cellsOf(line)[at]]));
    expect(row).toMatchObject({
      title: "'=1+1",
      year: '-300',
      creators: 'Mill, "The" | Työ',
      kind: 'RESOURCE',
    });
  });

  test('flags select and sort as the API does', async () => {
    const store = await exporter(RECORDS);
    await store.load(response([deleted('c')]));
    expect(
      await store.objects('--text', 'rye', '--year', 'unknown', '--access', 'metadata-only'),
    ).toMatchObject([{ title: 'Rye', subjects: [{ value: 'Farms' }], sets: ['source:partner'] }]);
    await store.load(described({ d: { title: 'Quay', type: 'Photograph', coverage: 'Oulu' } }));
    expect(await store.objects('--type', 'Image', '--place', 'oulu')).toMatchObject([
      { title: 'Quay' },
    ]);
    expect(await store.objects('--type', 'Image', '--place', 'unknown')).toEqual([]);
    const all = await store.objects(
      '--deleted',
      'include',
      '--sort',
      'title-desc',
      '--oai-pmh-namespace-identifier',
      'example.org',
    );
    expect(all.map(({ title, deleted }) => title ?? deleted)).toEqual([
      'Rye',
      'Quay',
      '=1+1',
      true,
    ]);
    expect(all[0].identifier).toMatch(/^oai:example.org:\w{64}$/);
  });

  test('every page is written, and a reader may stop early', async () => {
    const store = await exporter(response(numbered(1100)));
    for (const flags of [[], ['--text', 'title']]) {
      const ids = (await store.objects(...flags)).map(({ identifier }) => identifier);
      expect([ids.length, new Set(ids).size]).toEqual([1100, 1100]);
    }
    const { child, ended } = spawnSheaf([...store.command, '--format', 'jsonl']);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });

  test.each([
    [['--source', 'partnre'], 1, 'no source "partnre" has public records; there are: partner'],
    [['--year-from', '2', '--year-to', '1'], 2, '--year-from is later than --year-to'],
  ])('%j writes nothing, and says why', async (flags, status, message) => {
    const result = await (await exporter(RECORDS)).run(...flags);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
  });
});

test('JSON Lines escapes the controls that a terminal would obey', async () => {
  const store = await newStore();
  await store.load(response([titled('a', 'Red\u009b31m\u007f')]));
  const { stdout } = await callSheaf(['export', '--format=jsonl', '--store', store.place]);
  expect(stdout).toContain(String.raw`Red\u009b31m\u007f`);
});
