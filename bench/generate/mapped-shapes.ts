// Awkward shapes in tables, JSON and XML of no known format.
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
