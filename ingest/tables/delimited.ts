// CSV and TSV. csv-parse reads the cells, and stops at an error. This module then goes on at the
// next line, so that a quotation mark which is never closed costs one row and not all that follow.
import type { Options } from 'csv-parse/sync';
import { csvParse } from '../../formats/table/csv.js';
import type { Fault } from '../../model/quarantine.js';
import type { Mapping } from '../../model/source.js';
import { decode } from '../../text/decode.js';
import { KEPT_SIZE, peekText } from '../files/text-file.js';
import { findHeadingRow } from './heading-row.js';
import { isEmpty, ROW_TOO_LONG, TABLE_LIMITS, type Row, type Table } from './row.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_SIZE = 64 * 1024;
const LINE_FEED = 0x0a;

const UNCLOSED: Fault = { cause: 'ill-formed', message: 'a quotation mark is not closed' };

/** `="007"` is how people keep Excel from dropping the zeros. DOS ends a file with Ctrl-Z. */
// eslint-disable-next-line no-control-regex -- That is the Ctrl-Z.
const cleanCell = (cell: string): string => cell.trim().replace(/^="([^"]*)"$|^\x1a$/, '$1');

/** Turns text into rows, as it comes. */
class RowReader {
  private readonly options: Options;
  /** What has not become a row yet. It starts on `line`. */
  private waiting = '';
  private line = 1;
  /** An open quotation is read again only at this size, so that the work stays linear. */
  private retryAt = 0;
  private isInLongLine = false;
  private rows: Row[] = [];

  constructor(private readonly delimiter: string) {
    // Relaxed quotes let `12" record` stand in a cell that is not quoted.
    const relaxed = { relax_quotes: true, relax_column_count: true };
    this.options = { delimiter, record_delimiter: '\n', trim: true, ...relaxed };
  }

  /** The rows that this piece completes. */
  read(piece: string, isLast = false): Row[] {
    this.waiting += this.isInLongLine ? this.afterLongLine(piece) : piece;
    if (this.waiting.length < this.retryAt && !isLast) return [];
    const end = isLast ? this.waiting.length : this.waiting.lastIndexOf('\n') + 1;
    const unread = this.readLines(Buffer.from(this.waiting.slice(0, end)), isLast);
    this.waiting = decode(unread) + this.waiting.slice(end);
    if (unread.length === 0 && this.waiting.length > TABLE_LIMITS.row) {
      this.addBroken(this.waiting.slice(0, KEPT_SIZE), ROW_TOO_LONG);
      [this.waiting, this.isInLongLine] = ['', true];
    }
    this.retryAt = 2 * this.waiting.length;
    return this.rows.splice(0).filter((row) => !isEmpty(row));
  }

  private afterLongLine(piece: string): string {
    const end = piece.indexOf('\n');
    this.isInLongLine = end < 0;
    return end < 0 ? '' : piece.slice(end);
  }

  /** Gives back the start of a row whose quotation may still be closed. */
  private readLines(lines: Buffer, isLast: boolean): Buffer {
    let rest = lines;
    while (rest.length > 0) {
      const { size, isOpen } = this.readUntilDamage(rest);
      rest = rest.subarray(size);
      if (rest.length === 0 || (isOpen && !isLast && rest.length <= TABLE_LIMITS.row)) break;
      const line = rest.subarray(0, rest.indexOf(LINE_FEED) + 1 || rest.length);
      // Text after a closing mark, as in `"Aurora" at sea`, is an error only while cells are trimmed.
      const [cells] = this.attempt(line, { rtrim: false, trim: false, ltrim: true }) ?? [];
      if (cells) this.add(cells, decode(line));
      else this.addBroken(decode(line), UNCLOSED);
      rest = rest.subarray(line.length);
    }
    return rest;
  }

  private readUntilDamage(lines: Buffer): { size: number; isOpen: boolean } {
    const { parse, CsvError } = csvParse();
    let size = 0;
    const onRecord = (cells: string[], { bytes }: { bytes: number }): null => {
      const row = lines.subarray(size, bytes);
      // The mark that ended this cell may have been meant to open one in a later row.
      const isDoubtful = cells.some((cell) => cell.startsWith('"') && cell.includes('\n'));
      if (isDoubtful) parse(row, { ...this.options, relax_quotes: false });
      this.add(cells, decode(row));
      size = bytes;
      return null;
    };
    try {
      parse(lines, { ...this.options, on_record: onRecord });
      return { size: lines.length, isOpen: false };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      return { size, isOpen: error.code === 'CSV_QUOTE_NOT_CLOSED' };
    }
  }

  private attempt(line: Buffer, options: Options): string[][] | undefined {
    const { parse, CsvError } = csvParse();
    try {
      return parse(line, { ...this.options, ...options });
    } catch (error) {
      if (error instanceof CsvError) return undefined;
      throw error;
    }
  }

  private add(cells: string[], text: string, fault?: Fault): void {
    const isUnended = !text.endsWith('\n');
    const raw = isUnended ? text : text.slice(0, -1);
    this.rows.push({ number: this.line, cells: cells.map(cleanCell), raw, fault, isUnended });
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.line++;
  }

  private addBroken(text: string, fault: Fault): void {
    const [beforeQuotes = ''] = text.split('"', 1);
    this.add(beforeQuotes.split(this.delimiter).slice(0, -1), text, fault);
  }
}

/** The delimiter under which most headings are known, and then most rows are as wide as they. */
function delimiterOf(sample: string, mapping: Mapping): string {
  const ranked = DELIMITERS.map((delimiter) => {
    const rows = new RowReader(delimiter).read(sample, true);
    const { row, score } = findHeadingRow(rows, mapping);
    const width = row?.cells.length ?? 0;
    const alike = rows.filter(({ cells }) => cells.length === width).length;
    return { delimiter, score, cells: alike * (width - 1) };
  });
  ranked.sort((a, b) => b.score - a.score || b.cells - a.cells);
  return ranked[0]?.delimiter ?? ',';
}

export async function delimitedTable(
  text: AsyncGenerator<string>,
  mapping: Mapping,
): Promise<Table> {
  const [start, whole] = await peekText(text, ({ length }) => length >= SAMPLE_SIZE);
  const delimiter = delimiterOf(start.slice(0, SAMPLE_SIZE), mapping);
  async function* rows(): AsyncGenerator<Row[]> {
    const reader = new RowReader(delimiter);
    for await (const piece of whole) yield reader.read(piece);
    yield reader.read('', true);
  }
  return { delimiter, rows: rows() };
}
