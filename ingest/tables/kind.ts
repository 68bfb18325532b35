import { tableReader } from '../../formats/table/read.js';
import { starts } from '../files/compression.js';
import type { FileKind, InputStart } from '../files/kind.js';
import { extensionOf, mappedFormat, mayBe, startOf } from '../files/table-or-json.js';
import { textOf } from '../files/text-file.js';
import { delimitedTable } from './delimited.js';
import { recordsOfTable } from './records.js';

const DELIMITED = ['csv', 'tsv', 'tab'];
const WORKBOOKS = ['xlsx', 'xlsm'];
const OTHER_SPREADSHEETS = ['xls', 'xlsb', 'ods', 'numbers'];

const isZip = ({ head }: InputStart): boolean => starts(head, '504b0304');
/** Excel's format before 2007, and any workbook that has a password. */
const isCompoundFile = ({ head }: InputStart): boolean => starts(head, 'd0cf11e0');

/** CSV, TSV and Excel's workbooks. */
export const tableFile: FileKind = {
  reader: tableReader.name,
  matches(input, settings) {
    if (!mayBe('table', input, settings)) return false;
    const extension = extensionOf(input.name);
    const start = startOf(input.head);
    if ([...DELIMITED, ...WORKBOOKS, ...OTHER_SPREADSHEETS].includes(extension)) {
      return !start.startsWith('<');
    }
    if (input.incidental || isZip(input) || start.includes('<')) return false;
    // Excel saves "Unicode text" as `.txt`, and a pipe has no name to go by.
    return extension === 'txt' || (extension === '' && mappedFormat(settings) === 'table');
  },
  async *read(input, ingestion) {
    const { name } = input;
    if (isCompoundFile(input) || (isZip(input) && OTHER_SPREADSHEETS.includes(extensionOf(name)))) {
      const problem =
        'it is a kind of spreadsheet that is not read, or has a password; save it as .xlsx or CSV';
      return { records: 0, problem };
    }
    if (!isZip(input)) {
      const table = await delimitedTable(textOf(input, ingestion), ingestion.writer.settings);
      return yield* recordsOfTable(name, table, ingestion);
    }
    const { firstSheetOf } = await import('./workbook/sheet.js');
    const rows = firstSheetOf(input.chunks, (message) => ingestion.tally.notes.warn(message, name));
    return yield* recordsOfTable(name, { rows }, ingestion);
  },
};
