import type { Mapping } from '../../model/source.js';
import type { Reading, ReadOptions, TextReader } from '../format.js';
import { readingOf } from '../mapped/reading.js';
import { columnsOf, type Columns } from './columns.js';
import { readRow } from './csv.js';

// An original is a table of its own, in CSV: one line of headings, and then the row.

const NAMESPACE = 'https://www.iana.org/assignments/media-types/text/csv';

export const headingsIn = (original: string): string[] =>
  readRow(original.slice(0, original.indexOf('\n')));

/** The rows of one table come one after another, so its headings are read once. */
const latest = new WeakMap<Mapping, { line: string; columns: Columns }>();

function columnsFor(line: string, mapping: Mapping): Columns {
  const known = latest.get(mapping);
  if (known?.line === line) return known.columns;
  const columns = columnsOf(readRow(line), mapping);
  latest.set(mapping, { line, columns });
  return columns;
}

function read(text: string, options: ReadOptions): Reading {
  const end = text.indexOf('\n');
  const { id, fields, restrictions } = columnsFor(text.slice(0, end), options.mapping ?? {});
  const cells = readRow(text.slice(end + 1));
  const cellsAt = (columns: number[] = []): string[] => columns.map((at) => cells[at] ?? '');
  return readingOf(
    {
      identifier: id === undefined ? undefined : cells[id],
      valuesOf: (field) => cellsAt(fields.get(field)),
      restrictions: { use: cellsAt(restrictions.use), access: cellsAt(restrictions.access) },
    },
    NAMESPACE,
    options,
  );
}

export const tableReader: TextReader = {
  name: 'table',
  version: 1,
  kind: 'resource',
  mediaType: 'text/csv',
  isMapped: true,
  read,
};
