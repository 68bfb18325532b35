import { originKeys, type Holding, type HoldingKey } from '../../model/holding.js';
import type { LogEntry } from '../../model/log.js';
import type { KeptRun } from '../../model/kept-run.js';
import type { Cause, QuarantineEntry } from '../../model/quarantine.js';
import type { Ruling } from '../../model/ruling.js';
import type { Run, RunStatus } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import { escapeRegExp } from '../../model/strings.js';
import type { Seconds } from '../../model/time.js';
import type * as Backend from '../backend.js';
import { MENTIONS_STEP } from '../backend.js';
import { unpack, type Stored } from '../compression/packed.js';
import { upgradeEntry, upgradeSource } from '../version-1.js';
import type { Connection, Parameter } from './connection.js';
import { readBodyJson } from './contents.js';
import {
  HEAD_COLUMNS,
  headOf,
  HOLDING_COLUMNS,
  holdingOf,
  identifierIn,
  LIST,
  originHash,
  where,
  type HeadRow,
  type HoldingRow,
} from './rows.js';

const NO_LIMIT = -1;

const json = (values: readonly unknown[] | undefined): string | undefined =>
  values && JSON.stringify(values);

function holdingConditions(query: Backend.HoldingQuery): ReturnType<typeof where> {
  const { sourceId, identifiers, root, after } = query;
  // The `+` keeps SQLite off the source's index where a narrower one applies.
  const isNarrow = identifiers !== undefined || typeof root === 'string';
  const afterId = `(SELECT id FROM holdings WHERE identifier = ? AND source = ${Number(sourceId)})`;
  return where(
    [isNarrow ? '+source = ?' : 'source = ?', sourceId],
    [`identifier IN ${LIST}`, json(identifiers)],
    [root === null ? 'root IS NULL' : 'root = ?', root],
    ['components_digest <> ?', query.otherThanDigest],
    ['seen <> ?', query.notSeenIn],
    ['seen < ?', query.seenBefore],
    ['deleted = 0', query.live && null],
    ['skipped = 0', query.unskipped && null],
    [`id > ${afterId}`, after],
  );
}

function quarantineConditions(query: Backend.QuarantineQuery): ReturnType<typeof where> {
  return where(
    [`id IN ${LIST}`, json(query.ids)],
    ['source = ?', query.sourceId],
    ['identifier = ?', query.identifier],
    ['cause = ?', query.cause],
    ['status = ?', query.status],
    ['revision <= ?', query.revision],
    ['seen <> ?', query.notSeenIn],
    ['id > ?', query.after],
  );
}

export class SqliteTables implements Backend.Tables {
  constructor(protected readonly db: Connection) {}

  /** Rows of an id and the JSON of the rest. */
  private documents<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    const rows = this.db.rows<[id: unknown, data: string]>(sql, ...parameters);
    return rows.map(([id, data]) => ({ ...(JSON.parse(data) as Row), id }));
  }

  private selectHoldings(clauses: string, ...parameters: Parameter[]): Holding[] {
    const sql = `SELECT ${HOLDING_COLUMNS} FROM holdings ${clauses}`;
    return this.db.rows<HoldingRow>(sql, ...parameters).map(holdingOf);
  }

  async settings(): Promise<Backend.StoreSettings> {
    return this.db.settings();
  }

  async sources(): Promise<Source[]> {
    return this.documents<Source>('SELECT id, data FROM sources ORDER BY name').map(upgradeSource);
  }

  async holdings(query: Backend.HoldingQuery): Promise<Holding[]> {
    const { sql, parameters } = holdingConditions(query);
    return this.selectHoldings(
      `${sql} ORDER BY id LIMIT ?`,
      ...parameters,
      query.limit ?? NO_LIMIT,
    );
  }

  async countHoldings(query: Backend.HoldingQuery): Promise<number> {
    const { sql, parameters } = holdingConditions(query);
    return this.db.number(`SELECT count(*) FROM holdings ${sql}`, ...parameters) ?? 0;
  }

  async holdingsOf(recordIds: readonly string[]): Promise<Holding[]> {
    const wanted = new Set(recordIds);
    const starts = '(SELECT substr(value, 1, 12) FROM json_each(?))';
    const found = this.selectHoldings(
      `WHERE substr(record_id, 1, 12) IN ${starts}`,
      json(recordIds),
    );
    return found.filter((holding) => wanted.has(holding.recordId));
  }

  async holdingsByOrigin(keys: readonly string[]): Promise<Holding[]> {
    const ids = `(SELECT holding FROM origins WHERE hash IN ${LIST})`;
    const wanted = new Set(keys);
    return this.selectHoldings(
      `WHERE id IN ${ids} OR identifier IN ${LIST} ORDER BY +id`,
      json(keys.map(originHash)),
      json(keys.map(identifierIn)),
    ).filter((holding) => originKeys(holding).some((key) => wanted.has(key)));
  }

  async originals(keys: readonly HoldingKey[]): Promise<(string | undefined)[]> {
    const sql = `SELECT text FROM holdings JOIN originals ON holding = id
      WHERE identifier = ? AND source = ?`;
    return keys.map((key) => {
      const [stored] = this.db.column<Stored>(sql, key.identifier, key.sourceId);
      return stored === undefined ? undefined : unpack(stored);
    });
  }

  async mentions(text: string, after: number): Promise<Backend.Mentions> {
    const end = after + MENTIONS_STEP;
    const inText = new RegExp(escapeRegExp(text), 'i');
    // A character for each byte, since to decode UTF-8 takes longer than all the rest.
    const inBytes = new RegExp(escapeRegExp(Buffer.from(text).toString('latin1')), 'i');
    const sql = 'SELECT holding, text FROM originals WHERE holding > ? AND holding <= ?';
    const ids: number[] = [];
    for (const [id, stored] of this.db.each<[number, Stored]>(sql, after, end)) {
      const pattern = typeof stored === 'string' ? inText : inBytes;
      if (pattern.test(unpack(stored, null, 'latin1'))) ids.push(id);
    }
    const holdings = this.selectHoldings(`WHERE id IN ${LIST}`, json(ids));
    const last = this.db.number('SELECT max(holding) FROM originals') ?? 0;
    return { holdings, next: end < last ? end : undefined };
  }

  async heads(recordIds: readonly string[]): Promise<Backend.RecordHead[]> {
    const sql = `SELECT (SELECT data FROM classifications WHERE id = classification), ${HEAD_COLUMNS}
      FROM records WHERE id IN ${LIST}`;
    return this.db.rows<HeadRow>(sql, json(recordIds)).map(headOf);
  }

  async bodies(recordIds: readonly string[]): Promise<(string | undefined)[]> {
    return recordIds.map((id) => readBodyJson(this.db, id));
  }

  async childIds(parentIds: readonly string[]): Promise<string[]> {
    return this.db.column(`SELECT id FROM records WHERE parent_id IN ${LIST}`, json(parentIds));
  }

  async dueIds(
    now: Seconds,
    outdated: readonly Backend.NumberRange[],
    limit: number,
  ): Promise<string[]> {
    const select = (condition: string, ...parameters: number[]): string[] =>
      this.db.column(`SELECT id FROM records WHERE ${condition} LIMIT ?`, ...parameters, limit);
    let due = select('next_change <= ?', now);
    for (const range of outdated) {
      if (due.length === 0) due = select('renderer >= ? AND renderer < ?', ...range);
    }
    return due;
  }

  async rulings(recordIds?: readonly string[]): Promise<Ruling[]> {
    const { sql, parameters } = where([`record_id IN ${LIST}`, json(recordIds)]);
    return this.documents(`SELECT id, data FROM rulings ${sql} ORDER BY id`, ...parameters);
  }

  async log({ sourceId, before, limit }: Backend.LogQuery): Promise<LogEntry[]> {
    const { sql, parameters } = where(['source = ?', sourceId], ['id < ?', before]);
    const select = `SELECT id, data FROM log ${sql} ORDER BY id DESC LIMIT ?`;
    return this.documents(select, ...parameters, limit);
  }

  async quarantine(query: Backend.QuarantineQuery): Promise<QuarantineEntry[]> {
    const { sql, parameters } = quarantineConditions(query);
    // The ids first, so that the raw records are not carried through a sort.
    const page = `SELECT id FROM quarantine ${sql} ORDER BY id LIMIT ?`;
    const select = `SELECT id, data FROM quarantine WHERE id IN (${page}) ORDER BY id`;
    const limit = query.limit ?? NO_LIMIT;
    return this.documents<QuarantineEntry>(select, ...parameters, limit).map(upgradeEntry);
  }

  async quarantineGroups(query: Backend.QuarantineQuery): Promise<Backend.QuarantineGroup[]> {
    const { sql, parameters } = quarantineConditions(query);
    const select = `SELECT source, cause, count(*) FROM quarantine ${sql} GROUP BY source, cause`;
    const rows = this.db.rows<[number, Cause, number]>(select, ...parameters);
    return rows.map(([sourceId, cause, count]) => ({ sourceId, cause, count }));
  }

  async runs({ id, sourceId, statuses, limit }: Backend.RunQuery): Promise<Run[]> {
    const { sql, parameters } = where(
      ['id = ?', id],
      ['source = ?', sourceId],
      [`status IN ${LIST}`, json(statuses)],
    );
    const page = `SELECT id FROM runs ${sql} ORDER BY id DESC LIMIT ?`;
    const select = `SELECT id, data FROM runs WHERE id IN (${page}) ORDER BY id DESC`;
    return this.documents(select, ...parameters, limit);
  }

  async keptRuns(sourceId: number, id?: number): Promise<KeptRun[]> {
    const { sql, parameters } = where(['source = ?', sourceId], ['id = ?', id]);
    return this.documents(`SELECT id, data FROM kept_runs ${sql} ORDER BY id DESC`, ...parameters);
  }

  async runTallies(): Promise<Backend.RunTally[]> {
    const sql = 'SELECT source, status, count(*) FROM runs GROUP BY source, status';
    const rows = this.db.rows<[number, RunStatus, number]>(sql);
    return rows.map(([sourceId, status, count]) => ({ sourceId, status, count }));
  }
}
