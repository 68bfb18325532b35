import { originKeys, type Holding, type HoldingKey } from '../../model/holding.js';
import type { LogEntry } from '../../model/log.js';
import type { KeptRun, RunStep } from '../../model/kept-run.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Rendering, StoredPart } from '../../model/record.js';
import type { Ruling } from '../../model/ruling.js';
import type { Run } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import type { Seconds } from '../../model/time.js';
import type {
  Fragment,
  HoldingChange,
  RecordChange,
  StoreSettings,
  Transaction,
  Unsaved,
} from '../backend.js';
import { pack, unpack, type Stored } from '../compression/packed.js';
import type { Connection, Parameter } from './connection.js';
import { readRendering } from './contents.js';
import { putRecords } from './put-records.js';
import { HOLDING_COLUMNS, holdingRow, identifierIn, LIST, originHash } from './rows.js';
import { SqliteTables } from './tables.js';

const WRITTEN = `${HOLDING_COLUMNS}, skipped`;
const HOLDING_VALUES = WRITTEN.replace(/\w+/g, '?');
const INSERT_HOLDING = `INSERT INTO holdings (${WRITTEN}) VALUES (${HOLDING_VALUES})
  ON CONFLICT (identifier, source) DO NOTHING`;
const UPDATE_HOLDING = `UPDATE holdings SET (${WRITTEN}) = (${HOLDING_VALUES}) WHERE id = ?`;

export class SqliteTransaction extends SqliteTables implements Transaction {
  constructor(
    db: Connection,
    readonly now: Seconds,
  ) {
    super(db);
  }

  /** Saves a row of an id, some columns and the JSON of it all. */
  private save<Row extends { id: number }>(
    table: string,
    row: Unsaved<Row>,
    ...columns: Parameter[]
  ): Row {
    const { id, ...data } = row;
    const values = [id, ...columns, JSON.stringify(data)];
    const sql = `INSERT OR REPLACE INTO ${table} VALUES (${values.map(() => '?').join()})`;
    return { ...row, id: this.db.run(sql, ...values) } as Row;
  }

  async putSettings(settings: StoreSettings): Promise<void> {
    this.db.run('UPDATE settings SET data = ?', JSON.stringify(settings));
  }

  async putSource(source: Unsaved<Source>): Promise<Source> {
    return this.save<Source>('sources', source, source.name);
  }

  async putRuling(ruling: Unsaved<Ruling>): Promise<Ruling> {
    return this.save<Ruling>('rulings', ruling, ruling.recordId);
  }

  async putLogEntry(entry: Unsaved<LogEntry>): Promise<void> {
    this.save<LogEntry>('log', entry, entry.sourceId);
  }

  async putRun(run: Unsaved<Run>): Promise<Run> {
    return this.save<Run>('runs', run, run.sourceId, run.status);
  }

  async putKeptRun(run: KeptRun): Promise<void> {
    const sql = 'REPLACE INTO kept_runs VALUES (?, ?, ?)';
    this.db.run(sql, run.sourceId, run.id, JSON.stringify(run));
  }

  async removeKeptRun({ sourceId, id }: KeptRun): Promise<void> {
    this.db.run('DELETE FROM kept_runs WHERE source = ? AND id = ?', sourceId, id);
  }

  async runStep(runId: number, number: number): Promise<RunStep | undefined> {
    const sql = 'SELECT data FROM run_steps WHERE run = ? AND number = ?';
    const [data] = this.db.column<string>(sql, runId, number);
    return data === undefined ? undefined : (JSON.parse(data) as RunStep);
  }

  async putRunStep(step: RunStep): Promise<void> {
    const sql = 'REPLACE INTO run_steps VALUES (?, ?, ?)';
    this.db.run(sql, step.runId, step.number, JSON.stringify(step));
  }

  async removeRunSteps(runId: number, numbers: readonly number[]): Promise<void> {
    const sql = `DELETE FROM run_steps WHERE run = ? AND number IN ${LIST}`;
    this.db.run(sql, runId, JSON.stringify(numbers));
  }

  /** Takes a stored holding out of the index of origins, and gives its row's id. */
  private unlink({ identifier, sourceId }: HoldingKey): number | undefined {
    const sql = 'SELECT id, data FROM holdings WHERE identifier = ? AND source = ?';
    const [row] = this.db.rows<[number, Stored]>(sql, identifier, sourceId);
    if (!row) return undefined;
    for (const key of originKeys(JSON.parse(unpack(row[1])) as Holding)) {
      this.db.run('DELETE FROM origins WHERE hash = ? AND holding = ?', originHash(key), row[0]);
    }
    return row[0];
  }

  async putHoldings(changes: readonly HoldingChange[]): Promise<void> {
    const { db } = this;
    for (const { holding, original, encoded } of changes) {
      const row = holdingRow(holding);
      let id = db.insert(INSERT_HOLDING, ...row);
      if (id === undefined) {
        id = this.unlink(holding);
        db.run(UPDATE_HOLDING, ...row, id);
      }
      for (const key of originKeys(holding)) {
        if (identifierIn(key) === holding.identifier) continue;
        db.run('INSERT OR IGNORE INTO origins VALUES (?, ?)', originHash(key), id);
      }
      if (original !== undefined) {
        db.run('REPLACE INTO originals VALUES (?, ?)', id, encoded?.original ?? pack(original));
      } else if (!holding.reader) db.run('DELETE FROM originals WHERE holding = ?', id);
    }
  }

  async markSeen(keys: readonly HoldingKey[], pass: number): Promise<void> {
    const sql = 'UPDATE holdings SET seen = ? WHERE identifier = ? AND source = ?';
    for (const key of keys) this.db.run(sql, pass, key.identifier, key.sourceId);
  }

  async removeHoldings(keys: readonly HoldingKey[]): Promise<void> {
    for (const id of keys.map((key) => this.unlink(key))) {
      this.db.run('DELETE FROM originals WHERE holding = ?', id);
      this.db.run('DELETE FROM holdings WHERE id = ?', id);
    }
  }

  async putRecords(changes: readonly RecordChange[]): Promise<void> {
    putRecords(this.db, changes);
  }

  async fragments(recordIds: readonly string[]): Promise<(Fragment | undefined)[]> {
    const sql = 'SELECT slot, xml FROM records JOIN fragments USING (seq) WHERE id = ?';
    return recordIds.map((id) => {
      const [row] = this.db.rows<[number, string]>(sql, id);
      return row && { slot: row[0], xml: row[1] };
    });
  }

  async rendering(recordId: string, prefix: string): Promise<Rendering | undefined> {
    return readRendering(this.db, recordId, prefix);
  }

  async addEarlierParts(rootId: string, parts: readonly StoredPart[]): Promise<void> {
    const sql = 'INSERT OR IGNORE INTO earlier_parts VALUES (?, ?, ?)';
    for (const part of parts) this.db.run(sql, rootId, part.id, JSON.stringify(part));
  }

  async removeEarlierParts(rootId: string): Promise<void> {
    this.db.run('DELETE FROM earlier_parts WHERE root_id = ?', rootId);
  }

  async markDue(sourceId: number): Promise<void> {
    const ids = '(SELECT record_id FROM holdings WHERE source = ?)';
    this.db.run(`UPDATE records SET next_change = 0 WHERE id IN ${ids}`, sourceId);
  }

  async putQuarantine(entries: readonly QuarantineEntry[]): Promise<void> {
    for (const entry of entries) {
      const { id, sourceId, identifier, faults, status, seen, revision } = entry;
      const row = [id, sourceId, identifier, faults[0].cause, status, seen, JSON.stringify(entry)];
      this.db.run('REPLACE INTO quarantine VALUES (?, ?, ?, ?, ?, ?, ?, ?)', ...row, revision);
    }
  }

  async removeQuarantine(ids: readonly string[]): Promise<void> {
    this.db.run(`DELETE FROM quarantine WHERE id IN ${LIST}`, JSON.stringify(ids));
  }
}
