import { listed } from '../../../formats/table/columns.js';
import type { Row } from '../row.js';
import { CellText, contentsOf, type Contents } from './contents.js';
import { numberAsText } from './numbers.js';
import { refusal, WorkbookPackage, type Attributes } from './package.js';

/** Excel's own limit. */
const MOST_COLUMNS = 16_384;

/** `C7` is in column 2. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]*/.exec(reference.toUpperCase())?.[0] ?? '';
  return Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** A formula gives the value that was saved with it. */
function valueOf(stored: string, { t: type = 'n', s: style }: Attributes, book: Contents): string {
  if (stored === '' || type === 'e') return '';
  if (type === 's') return book.texts[Number(stored)] ?? '';
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return stored.replace(/T00:00:00(?:\.0+)?Z?$/, '');
  if (type !== 'n') return stored;
  return numberAsText(stored, book.formats[Number(style ?? 0)] ?? {}, book.from1904);
}

async function* rowsOf(
  book: WorkbookPackage,
  contents: Contents,
  path: string,
): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  const text = new CellText();
  let row: Row = { number: 0, cells: [] };
  let cell: Attributes = {};
  let [column, expanded] = [-1, 0];
  const endCell = (): void => {
    const value = valueOf(text.take(), cell, contents);
    if (value === '') return;
    if (column < 0 || column >= MOST_COLUMNS)
      throw refusal(`row ${row.number} has a cell outside the sheet`);
    // One shared text can fill any number of cells, and one far cell makes a long row.
    book.checkExpansion((expanded += value.length + Math.max(column - row.cells.length, 0)));
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = value;
  };
  const pieces = book.stream(path, {
    open(name, attributes) {
      text.open(name);
      if (name === 'row') {
        row = { number: Number(attributes.r) || row.number + 1, cells: [] };
        column = -1;
      } else if (name === 'c') {
        cell = attributes;
        column = cell.r === undefined ? column + 1 : columnOf(cell.r);
      }
    },
    text: (content) => text.add(content),
    close(name) {
      text.close(name);
      if (name === 'c') endCell();
      else if (name === 'row' && row.cells.length > 0) rows.push(row);
    },
  });
  try {
    while (!(await pieces.next()).done) yield rows.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

/** The rows of a workbook's first sheet that is not hidden. */
export async function* firstSheetOf(
  chunks: AsyncIterable<Buffer>,
  warn: (message: string) => void,
): AsyncGenerator<Row[]> {
  const book = await WorkbookPackage.open(chunks);
  try {
    const contents = await contentsOf(book);
    const [first, ...others] = contents.sheets;
    if (!first) throw refusal('the workbook has no sheet');
    if (others.length > 0) {
      warn(`only the first sheet was read, and not ${listed(others.map(({ name }) => name))}`);
    }
    yield* rowsOf(book, contents, first.path);
  } finally {
    book.close();
  }
}
