import { facetKey, type BodyFacet } from '../../../search/facets.js';
import type { Connection } from '../connection.js';
import type { WordTable } from './word-tables.js';

// Copies of `search_facts` in memory, by record number. Each is read when a query first needs it,
// and from then on only the rows that changed are.

const ROWS_AT_ONCE = 20_000;
const MOST_SHARED_CELLS = 5000;

/** One state of the store. `check` throws once the work is no longer wanted. */
export interface Reading {
  db: Connection;
  check: () => void;
  /** The highest change number in it. */
  change: number;
}

function withRoom<Numbers extends Uint8Array | Int32Array | Float64Array>(
  numbers: Numbers,
  at: number,
): Numbers {
  if (at < numbers.length) return numbers;
  const Kind = numbers.constructor as new (length: number) => Numbers;
  const larger = new Kind(Math.ceil(1.25 * at) + 1024);
  larger.set(numbers);
  return larger;
}

type Change<Cells extends unknown[]> = [seq: number, ...Cells];

abstract class CachedColumns<Cells extends unknown[]> {
  private change = 0;

  constructor(private readonly columns: string) {}

  protected abstract take(row: Change<Cells>): void;

  /** What was read before an interruption is kept. */
  refresh({ db, check, change: latest }: Reading): this {
    if (latest === this.change) return this;
    // One JSON array for each column is read several times as fast as a row for each record.
    const columns = `seq, ${this.columns}`;
    const sql = `SELECT max(change), ${columns.replace(/\w+/g, 'json_group_array($&)')} FROM (
      SELECT change, ${columns} FROM search_facts WHERE change > ? ORDER BY change LIMIT ${ROWS_AT_ONCE})`;
    for (;;) {
      const [[change, ...json] = []] = db.rows<[number | null, ...string[]]>(sql, this.change);
      const lists = json.map((list) => JSON.parse(list) as unknown[]);
      const count = lists[0]?.length ?? 0;
      for (let at = 0; at < count; at++) this.take(lists.map((list) => list[at]) as Change<Cells>);
      this.change = change ?? this.change;
      if (count < ROWS_AT_ONCE) return this;
      check();
    }
  }
}

type HeadCells = [number, number, number, number, number | null];

export const DELETED = 1;
export const TOP_LEVEL = 2;
export const PUBLISHED = 4;

class Heads extends CachedColumns<HeadCells> {
  /** One more than the highest record number. */
  size = 0;
  /** Zero for a record that was never public. */
  classification = new Int32Array(0);
  datestamp = new Float64Array(0);
  flags = new Uint8Array(0);
  titleLength = new Int32Array(0);

  constructor() {
    super('classification, datestamp, deleted, top_level, title_length');
  }

  protected take([
    seq,
    classification,
    datestamp,
    deleted,
    topLevel,
    length,
  ]: Change<HeadCells>): void {
    this.size = Math.max(this.size, seq + 1);
    (this.classification = withRoom(this.classification, seq))[seq] = classification;
    (this.datestamp = withRoom(this.datestamp, seq))[seq] = datestamp;
    (this.flags = withRoom(this.flags, seq))[seq] =
      PUBLISHED + deleted * DELETED + topLevel * TOP_LEVEL;
    (this.titleLength = withRoom(this.titleLength, seq))[seq] = length ?? 0;
  }
}

class Titles extends CachedColumns<[string | null]> {
  readonly keys: (string | null)[] = [];

  constructor() {
    super('title_key');
  }

  protected take([seq, key]: Change<[string | null]>): void {
    while (this.keys.length < seq) this.keys.push(null);
    this.keys[seq] = key === '' ? null : key;
  }
}

/** The ends of the records' ranges of years. A row from before the column has `-Infinity`. */
class LastYears extends CachedColumns<[number | null]> {
  years = new Float64Array(0);

  constructor() {
    super('last_year');
  }

  protected take([seq, year]: Change<[number | null]>): void {
    (this.years = withRoom(this.years, seq))[seq] = year ?? -Infinity;
  }
}

/** A facet's values as numbers. Value 0, and its bucket 0, is "unknown". */
export interface Axis {
  values: readonly (string | null)[];
  /** For each value, the first value that has the same key. */
  buckets: readonly number[];
  /** A record's values are at `lists[starts[seq]]`: how many, and then each. */
  starts: Int32Array;
  lists: Int32Array;
}

class Values extends CachedColumns<[string | null]> implements Axis {
  readonly values: (string | null)[] = [null];
  readonly buckets = [0];
  starts = new Int32Array(0);
  lists = Int32Array.of(1, 0);
  private used = 2;
  private taken = 0;
  private readonly byValue = new Map<string, number>();
  private readonly byKey = new Map<string, number>();
  /** Most records say the same as many others, and share one list. */
  private readonly shared = new Map<string, number>([['', 0]]);

  constructor(private readonly facet: BodyFacet) {
    super(facet);
  }

  /** Replaced lists are never freed, so after many changes it is better to start again. */
  get isFragmented(): boolean {
    return this.taken > 2 * this.starts.length;
  }

  bucketOf(key: string | null): number | undefined {
    return key === null ? 0 : this.byKey.get(key);
  }

  private numberOf(value: string): number {
    let number = this.byValue.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.byValue.set(value, number);
      const key = facetKey(this.facet, value);
      if (!this.byKey.has(key)) this.byKey.set(key, number);
      this.buckets.push(this.byKey.get(key) ?? number);
    }
    return number;
  }

  private listOf(cell: string): number {
    const start = this.used;
    const values = cell.split('\n');
    this.lists = withRoom(this.lists, start + values.length);
    this.lists[this.used++] = values.length;
    for (const value of values) this.lists[this.used++] = this.numberOf(value);
    if (this.shared.size < MOST_SHARED_CELLS) this.shared.set(cell, start);
    return start;
  }

  protected take([seq, cell]: Change<[string | null]>): void {
    this.taken++;
    this.starts = withRoom(this.starts, seq);
    this.starts[seq] = this.shared.get(cell ?? '') ?? this.listOf(cell ?? '');
  }
}

export class Columns {
  readonly heads = new Heads();
  readonly titles = new Titles();
  readonly lastYears = new LastYears();
  private readonly facets = new Map<BodyFacet, Values>();

  facet(name: BodyFacet, reading: Reading): Values {
    let values = this.facets.get(name);
    if (!values || values.isFragmented) this.facets.set(name, (values = new Values(name)));
    return values.refresh(reading);
  }
}

/** What each step of a search works with. `heads` is up to date. */
export interface Scope extends Reading {
  columns: Columns;
  heads: Heads;
  wordTables: WordTable[];
  /** The lists that this search has read from them. */
  found: Map<string, Int32Array>;
}
