import { oneLine } from '../../formats/mapped/reading.js';
import { originalFor } from '../../formats/original.js';
import { columnsOf, listed, noSuchColumn, type Columns } from '../../formats/table/columns.js';
import { writeRow } from '../../formats/table/csv.js';
import { tableReader } from '../../formats/table/read.js';
import type { Fault } from '../../model/quarantine.js';
import type { SourceSettings } from '../../model/source.js';
import type { Outcome } from '../files/kind.js';
import { deliveries, KEPT_SIZE } from '../files/text-file.js';
import type { Ingestion } from '../run/ingestion.js';
import type { Received, ReceivedUnreadable } from '../run/received.js';
import { findHeadingRow, headingsOf, ROWS_SEARCHED } from './heading-row.js';
import { faultOfSize, WidthCheck } from './row-check.js';
import { TABLE_LIMITS, trimmed, type Row, type Table } from './row.js';

const LIKE_AN_IDENTIFIER = /id\b|ident|invent|accession|number|\bn[or]\b|ref|code|shelf/i;

/** Why these headings give no records. */
function problemOf(
  headings: string[],
  { id, missing: [missing] }: Columns,
  settings: SourceSettings,
): string | undefined {
  if (headings.join().length > TABLE_LIMITS.headings) {
    return `its headings pass the limit of ${TABLE_LIMITS.headings / 1024} KiB`;
  }
  if (missing !== undefined) return noSuchColumn(missing, headings, settings);
  if (id !== undefined) return undefined;
  const likely = headings.find((each) => LIKE_AN_IDENTIFIER.test(each)) ?? 'HEADING';
  const value = /^\p{L}[\p{L}\p{N} ._-]*$/u.test(likely) ? likely : JSON.stringify(likely);
  return (
    `no column is known as the identifier. The headings are ${listed(headings)}. ` +
    `Name the one that never changes for a record, with a line like this under the source in sheaf.yaml: id: ${value}`
  );
}

/** Turns each row below the headings into an original that holds them too. */
class RowRecords {
  private readonly headings: string[];
  private readonly headingLine: string;
  private readonly widths: WidthCheck | undefined;

  constructor(
    private readonly written: string[],
    private readonly columns: Columns,
    private readonly delimiter: string | undefined,
    sample: Row[],
  ) {
    this.headings = trimmed(written);
    this.headingLine = writeRow(this.headings);
    this.widths = delimiter === undefined ? undefined : new WidthCheck(written.length, sample);
  }

  /** Exports that are joined together, or laid out for print, repeat their headings. */
  isHeadingRow({ cells }: Row): boolean {
    return this.headings.every((heading, at) => heading === oneLine(cells[at] ?? ''));
  }

  faultOf(row: Row): Fault | undefined {
    return row.fault ?? faultOfSize(row) ?? this.widths?.faultOf(row);
  }

  textOf({ cells }: Row): string {
    const filled = trimmed(cells);
    const excess = filled.length - this.headings.length;
    const padding = ','.repeat(Math.abs(excess));
    return excess > 0
      ? `${this.headingLine}${padding}\n${writeRow(filled)}`
      : `${this.headingLine}\n${writeRow(filled)}${padding}`;
  }

  /** The headings and the row as it was written: a table that a curator can mend. */
  broken(row: Row, fault: Fault): Omit<ReceivedUnreadable, 'delivery'> {
    const { id = 0 } = this.columns;
    const text = row.raw ?? writeRow(row.cells.map((cell) => cell.slice(0, KEPT_SIZE)));
    const isCut = fault.cause === 'limit';
    // Where cells have slipped, only the first is surely in its place.
    const hasId = id === 0 || isCut || row.fault !== undefined;
    const identifier = hasId ? oneLine(row.cells[id] ?? '') : '';
    return {
      type: 'unreadable',
      identifier: identifier !== '' && identifier.length < KEPT_SIZE ? identifier : undefined,
      fault: { ...fault, line: 2 },
      raw: `${writeRow(this.written, this.delimiter)}\n${isCut ? text.slice(0, KEPT_SIZE) : text}`,
      rawIsCut: isCut || undefined,
      reader: tableReader.name,
    };
  }
}

/** The same rows, with enough of them in the first step to find the headings. */
async function* withSample(steps: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  let sample: Row[] | undefined = [];
  for await (const rows of steps) {
    if (!sample) yield rows;
    else if ((sample = [...sample, ...rows]).length >= ROWS_SEARCHED) {
      yield sample;
      sample = undefined;
    }
  }
  if (sample) yield sample;
}

function remarkOn({ leftOut, fields }: Columns, name: string, { tally }: Ingestion): void {
  if (leftOut.length > 0) {
    tally.notes.warn(`columns that no field names were left out: ${listed(leftOut)}`, name);
  }
  if (fields.get('titles')?.length === 0) {
    const advice = 'name one under the source in sheaf.yaml: fields: { titles: HEADING }';
    tally.notes.warn(`no column is known as the title; ${advice}`, name);
  }
}

export async function* recordsOfTable(
  name: string,
  { delimiter, rows: steps }: Table,
  ingestion: Ingestion,
): AsyncGenerator<Received[], Outcome> {
  const { settings } = ingestion.writer;
  const deliveryAt = deliveries(ingestion);
  let table: RowRecords | undefined;
  let records = 0;
  for await (let rows of withSample(steps)) {
    if (!table) {
      const { row } = findHeadingRow(rows, settings);
      if (!row) return { records, problem: 'it has no row of headings' };
      const headings = headingsOf(row);
      const columns = columnsOf(headings, settings);
      const problem = problemOf(headings, columns, settings);
      if (problem !== undefined) return { records, problem };
      remarkOn(columns, name, ingestion);
      rows = rows.slice(rows.indexOf(row) + 1);
      table = new RowRecords(headings, columns, delimiter, rows);
    }
    const received: Received[] = [];
    for (const row of rows) {
      if (table.isHeadingRow(row)) continue;
      const delivery = deliveryAt(`${name}, ${delimiter ? 'line' : 'row'} ${row.number}`);
      const fault = table.faultOf(row);
      received.push(
        fault
          ? { ...table.broken(row, fault), delivery }
          : {
              type: 'original',
              delivery,
              original: originalFor(tableReader.name, table.textOf(row)),
            },
      );
    }
    records += received.length;
    yield received;
  }
  return { records };
}
