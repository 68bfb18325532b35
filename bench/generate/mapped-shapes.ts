// Awkward shapes in tables, JSON and XML of no known format.
import { workbook, type Cell } from '../../test/support/workbook.js';
import { times } from './shapes.js';

/** Twenty rows. */
export const manyColumns = (count: number): string =>
  `id,title${times(count, () => ',subject')}\n` +
  times(20, (row) => `${row},Tides${times(count, (at) => `,s${at}`)}\n`);

/** Twenty rows, each with one cell of so many lines. */
export const largeCells = (count: number): string =>
  `id,title,description\n${times(20, (row) => `${row},Tides,"${times(count, (at) => `""${at}"", ${'tide '.repeat(18)}\n`)}"\n`)}`;

export const openQuotes = (count: number): string =>
  `id,title,description\n${times(count, (row) => `${row},Tides,"At the quay\n`)}`;

const listOf = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

/** Twenty rows. Every text is another, every column has a style of its own, and so many sheets follow. */
export function wideWorkbook(count: number): Buffer {
  const cellAt = (row: number, at: number): Cell =>
    row % 2 === 0 ? `Tide ${row} ${at}` : { number: row, format: `&quot;${at}-&quot;000` };
  const rows = listOf(20, (row) => [`${row}`, 'Tides', ...listOf(count, (at) => cellAt(row, at))]);
  const headings = ['id', 'title', ...listOf(count, () => 'subject')];
  return workbook([headings, ...rows], { otherSheets: count });
}

/** So many rows, each with a cell in Excel's last column and a date in one very long format. */
export function sparseWorkbook(count: number): Buffer {
  const format = `yyyy${'\\ '.repeat(count)}`;
  const rows = listOf(count, (row): Cell[] =>
    Object.assign([`${row}`, 'Tides', { number: 400, format }], { 16_383: 'far' }),
  );
  return workbook([['id', 'title', 'date'], ...rows]);
}

/** One record on one line. Its files differ only in their query. */
export const jsonFiles = (count: number): string =>
  JSON.stringify({
    id: 'tides',
    title: 'Tides',
    media: Array.from({ length: count }, (_, at) => `http://museum.example.org/file?id=${at}`),
    parts: Array.from({ length: count }, (_, at) => ({
      name: `Part ${at}`,
      rights: `Lender ${at}`,
    })),
  });

/** One record. */
export const anyXml = (count: number): string =>
  `<objects><object id="tides"><name>Tides</name>${times(count, (at) => `<tag name="Tag ${at}"/><part><maker>Maker ${at}</maker></part><rights>Lender ${at}</rights>`)}</object></objects>`;
