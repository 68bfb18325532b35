import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { writeRow } from '../../formats/table/csv.js';
import { delimitedTable } from '../../ingest/tables/delimited.js';
import { mappedSource } from '../support/mapped-source.js';
import { workbook } from '../support/workbook.js';

const OPEN = 'https://creativecommons.org/licenses/by/4.0/';
const CLOSED = 'http://rightsstatements.org/vocab/InC/1.0/';
const ROWS = [
  ['Identifier', 'dc:title', 'CREATORS', 'Description', 'Shelf', 'Date'],
  ['007', 'Café, "à la mer"', 'Müller, Zoë', 'Première ligne\nDeuxième; ligne', 'A1', '1901-05-04'],
  ['008', 'Fenêtre sur la forêt', '', '', 'A2', ''],
];
const text = (rows, delimiter = ',', end = '\n') =>
  rows.map((row) => writeRow(row, delimiter) + end).join('');
const values = (items) => items.map(({ value }) => value);

describe('a table', () => {
  it('needs no mapping for headings that name a field, and lists the other columns', async () => {
    const museum = await mappedSource({}, { 'a.csv': text(ROWS) });
    expect(await museum.load('a.csv')).toMatchObject({
      status: 'complete',
      created: 2,
      warnings: ['a.csv: columns that no field names were left out: "Shelf"'],
    });
    expect((await museum.described())['007']).toMatchObject({
      titles: [{ value: 'Café, "à la mer"' }],
      creators: [{ value: 'Müller, Zoë' }],
      abstracts: [{ value: 'Première ligne\nDeuxième; ligne' }],
      dates: [{ value: '1901-05-04', fromYear: 1901 }],
    });
  });

  it('takes no file of another known kind for an image', async () => {
    const kinds = {
      wmv: 'video',
      mkv: 'video',
      wma: 'audio',
      djvu: 'text',
      pptx: 'other',
      '7z': 'other',
      jpg: 'image',
      php: 'image',
    };
    const rows = Object.keys(kinds).map((end) => [end, 'A', `https://example.org/a.${end}`, OPEN]);
    const museum = await mappedSource(
      {},
      { 'a.csv': text([['id', 'title', 'media', 'rights'], ...rows]) },
    );
    await museum.load('a.csv');
    const found = Object.entries(await museum.described()).map(([id, { media }]) => [
      id,
      media[0].kind,
    ]);
    expect(Object.fromEntries(found)).toEqual(kinds);
  });

  it('gives the same records however it was saved', async () => {
    const [headings, first, second] = ROWS;
    const saved = {
      'semicolons.csv': `sep=;\r\n${text(ROWS, ';', '\r\n')}`,
      'bars.csv': text(ROWS, '|', '\r'),
      'mark.csv': `\uFEFF${text(ROWS)}\x1a`,
      'wide.txt': iconv.encode(text(ROWS, '\t'), 'utf-16le', { addBOM: true }),
      'legacy.csv': iconv.encode(text(ROWS), 'windows-1252'),
      'titled.csv': `Objects, as of May\n\n${text([headings, ['', '', ''], first, [], headings, second])}`,
      'fenced.csv': `\`\`\`csv\n${text(ROWS)}\`\`\`\n`,
      'ragged.csv': text([headings, first, second.slice(0, -1)]),
      'trailing.csv': text([headings]) + text([first, second], ',', ',\n'),
      'guarded.csv': text(ROWS).replace('007,', '="007", '),
      'book.xlsx': workbook([
        ['Objects'],
        [],
        headings,
        [{ number: 7, format: '000' }, ...first.slice(1, -1), { number: 490, format: 14 }],
        second,
      ]),
    };
    const museum = await mappedSource({}, { 'a.csv': text(ROWS), ...saved });
    await museum.load('a.csv');
    for (const name of Object.keys(saved)) {
      expect([name, await museum.load(name)]).toMatchObject([name, { received: 2, unchanged: 2 }]);
    }
  });

  it('gives every cell back, wherever its text is cut into pieces', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab ,;"\né') }).map((each) => `x${each}x`);
    const rows = fc.array(fc.tuple(cell, cell), { maxLength: 6 });
    const property = fc.asyncProperty(rows, fc.integer({ min: 1, max: 9 }), async (cells, size) => {
      // Past the sample, which is always read in one piece.
      const all = [['id', 'title'], ['1', 'x'.repeat(140_000)], ...cells];
      async function* pieces() {
        yield text(all.slice(0, 2));
        const rest = text(cells);
        for (let at = 0; at < rest.length; at += size) yield rest.slice(at, at + size);
      }
      const found = [];
      for await (const step of (await delimitedTable(pieces(), {})).rows) found.push(...step);
      expect(found.slice(2).map((row) => row.cells)).toEqual(cells);
    });
    await fc.assert(property, { numRuns: 15 });
  });

  it("reads Excel's dates and numbers as they were meant", async () => {
    const dates = [
      [{ number: 0, format: 'dd/mm/yy' }, '1904-01-01'],
      [{ number: 366.5, format: 22 }, '1905-01-01T12:00:00'],
      [{ number: 31, format: 'mmm\\ yyyy' }, '1904-02'],
      [{ number: 1950 }, '1950'],
      [{ number: 1951, format: '0'.repeat(256) }, '1951'],
      [{ number: '1956.1300000000001', format: '0.000' }, '1956.130'],
    ];
    const rows = [['ID', 'Title', 'Date'], ...dates.map(([cell], at) => [`n${at}`, 'Jug', cell])];
    const museum = await mappedSource({}, { 'a.xlsx': workbook(rows, { from1904: true }) });
    await museum.load('a.xlsx');
    const described = await museum.described();
    expect(dates.map((_, at) => described[`n${at}`].dates[0].value)).toEqual(
      dates.map(([, as]) => as),
    );
  });

  it('stops without an identifier, and at a column that is not there', async () => {
    const museum = await mappedSource({}, { 'a.csv': 'Inventory number,Title,Maker\n1,Jug,Ann\n' });
    expect(await museum.load('a.csv')).toMatchObject({
      status: 'failed',
      received: 0,
      error: expect.stringMatching(/"Inventory number", "Title", "Maker".* id: Inventory number$/),
    });
    museum.declare({ id: 'inventory number', fields: { creators: 'Makr' } });
    const slip = /sheaf\.yaml:5: there is no column "Makr"\. Did you mean "Maker"\?/;
    expect((await museum.load('a.csv')).error).toMatch(slip);

    museum.declare({ id: 'Inventory number' });
    await museum.load('a.csv');
    museum.declare({ id: 'Inventory number', fields: { creators: 'Makr' } });
    expect((await museum.run('reprocess')).error).toMatch(slip);
    museum.declare({ id: 'Inventory number', fields: { creators: 'Maker' } });
    expect(await museum.run('reprocess')).toMatchObject({ updated: 1 });
    expect(values((await museum.described())[1].creators)).toEqual(['Ann']);
  });

  it('gates its media, and heeds a restriction in a column that is not mapped', async () => {
    const row = (id, licence, rights) => {
      const [front, back, small] = ['a', 'b', 's'].map(
        (side) => `https://img.example.org/${id}${side}`,
      );
      return [id, 'Jug', `${front}; ${back}`, small, `See ${back}`, licence, rights];
    };
    const rows = [
      ['id', 'title', 'Image', 'Thumbnail', 'Description', 'Licence', 'Copyright status'],
      row('open', OPEN, ''),
      row('unstated', '', OPEN),
      row('closed', OPEN, CLOSED),
    ];
    const museum = await mappedSource(
      { fields: { media: 'Image', rights: 'Licence' } },
      { 'a.csv': text(rows) },
    );
    await museum.load('a.csv');
    const { open, ...gated } = await museum.described();
    expect(open.media).toHaveLength(3);
    expect(Object.keys(gated)).toHaveLength(2);
    expect(JSON.stringify(gated)).not.toContain('img.example.org');
  });

  it('quarantines a broken row with its line, and takes a correction', async () => {
    const lines = ['id;title;date', '1;"Two\nlines";', '2;"Open;1900', '3;Disc;', '4;"Bowl";'];
    const rest = ['5;Cup; saucer;1901', '6;Short', '7;"Aurora" at sea;', '8;;'];
    const museum = await mappedSource({}, { 'a.csv': [...lines, ...rest, ''].join('\n') });
    expect(await museum.load('a.csv')).toMatchObject({ created: 4, quarantined: 4 });
    const entries = (await museum.quarantine()).map((each) => [
      each.identifier,
      each.place,
      each.faults[0].cause,
    ]);
    expect(entries.sort()).toEqual([
      ['2', 'a.csv, line 4', 'ill-formed'],
      ['5', 'a.csv, line 7', 'ill-formed'],
      ['6', 'a.csv, line 8', 'ill-formed'],
      ['8', 'a.csv, line 10', 'missing-title'],
    ]);
    const { stdout } = await museum.sheaf('quarantine', 'show', '2', '--raw');
    expect(stdout).toBe('id;title;date\n2;"Open;1900\n');
    museum.write('fixed.csv', stdout.replace('"Open', '12" disc'));
    expect(await museum.run('quarantine', 'resolve', '2', '--xml', 'fixed.csv')).toMatchObject({
      created: 1,
    });
    expect(await museum.load('a.csv', '--full')).toMatchObject({ quarantined: 3, vanished: 0 });
    expect(await museum.titles()).toEqual([
      '"Aurora" at sea',
      '12" disc',
      'Bowl',
      'Disc',
      'Two lines',
    ]);
  });

  it('is read from a folder only if the source has a mapping, and no XML lies beside it', async () => {
    const xml = `<dc xmlns="http://purl.org/dc/elements/1.1/"><identifier>x</identifier><title>Map</title></dc>`;
    const stray = { 'a.csv': text(ROWS), 'a.json': '{"id":"j","title":"List"}' };
    const inFolder = (folder, files) =>
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]),
      );
    const museum = await mappedSource(
      {},
      { ...inFolder('tables', stray), ...inFolder('mixed', { ...stray, 'a.xml': xml }) },
    );
    expect(await museum.load('mixed')).toMatchObject({ status: 'complete', received: 1 });
    expect((await museum.load('tables')).error).toMatch(/has "id" in sheaf.yaml/);
    museum.declare({ id: 'Identifier' });
    expect(await museum.load('tables')).toMatchObject({ status: 'complete', created: 2 });
    expect((await museum.load('mixed', '--dry-run')).received).toBe(1);
  });

  it('refuses what is past a limit, and reads the rest', async () => {
    const mebibyte = 'x'.repeat(2 ** 20);
    const files = {
      'a.csv': `id,title\n1,${mebibyte}x\n2,${mebibyte.repeat(9)}\n3,Jug\n`,
      'a.xlsx': workbook([['id', 'title'], ...Array(2000).fill(['1', mebibyte.slice(0, 30_000)])]),
      'cut.xlsx': workbook(ROWS).subarray(0, 500),
    };
    const museum = await mappedSource({}, files);
    expect(await museum.load('a.csv')).toMatchObject({ created: 1, causes: { limit: 2 } });
    expect((await museum.load('a.xlsx', '--dry-run')).warnings.join()).toMatch(
      /limit of 500 times/,
    );
    expect((await museum.load('cut.xlsx')).error).toMatch(/the workbook is damaged/);
  });
});
