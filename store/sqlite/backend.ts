import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { messageOf, SheafError } from '../../model/errors.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { Backend, Lease, Slice, Tables, Transaction, TransactionOptions } from '../backend.js';
import { explain, isLocked, type Connection } from './connection.js';
import { dump } from './dump.js';
import { SqliteTables } from './tables.js';
import { SqliteTransaction } from './transaction.js';

/** How long a dead writer's marker holds `responseDate` back. */
const MARKER_SECONDS: Seconds = 30;
/** Time allowed for the commit itself. */
const MARGIN_SECONDS: Seconds = 10;
/** Long enough to outlast a peek at the lease by `sheaf status`. */
const LEASE_WAIT_MS = 200;

/** No source has this id. Its lease shows that the store's lock is held by a live Sheaf. */
const WRITING = -1;

type Work<Result> = (transaction: Transaction) => Promise<Result>;

export class SqliteBackend implements Backend {
  readonly tables: Tables;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly leases = new Set<Sqlite.Database>();

  constructor(private readonly db: Connection) {
    this.tables = new SqliteTables(db);
  }

  transact<Result>(work: Work<Result>, options: TransactionOptions = {}): Promise<Result> {
    const run = (): Promise<Result> =>
      options.stamps ? this.marked(work, MARKER_SECONDS) : this.plain(work);
    const result = this.queue.then(run);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Waits for another Sheaf's transaction however long it takes, but not for another program's. */
  private async inTurn<Result>(write: () => Result): Promise<Result> {
    for (;;) {
      try {
        return write();
      } catch (error) {
        if (!isLocked(error)) throw error;
        const free = await this.lease(WRITING, true);
        await free?.release();
        if (free) throw error;
        // SQLite waits without yielding, and a signal must be heard.
        await setImmediate();
      }
    }
  }

  private async plain<Result>(work: Work<Result>): Promise<Result> {
    await this.inTurn(() => this.db.run('BEGIN IMMEDIATE'));
    try {
      const result = await work(new SqliteTransaction(this.db, currentTime()));
      this.db.run('COMMIT');
      return result;
    } finally {
      this.db.rollback();
    }
  }

  /**
   * A record is stamped before it is visible. So a marker is committed first, and readers answer no
   * later a `responseDate` than its time. Work that outlasts its marker is done again under a longer
   * one, since a reader may have passed its datestamp by then.
   */
  private async marked<Result>(work: Work<Result>, lifetime: Seconds): Promise<Result> {
    const { db } = this;
    const { marker, since } = await this.inTurn(() => this.putMarker(lifetime));
    await this.inTurn(() => db.run('BEGIN IMMEDIATE'));
    let writing: Lease | undefined;
    try {
      writing = await this.lease(WRITING);
      const result = await work(new SqliteTransaction(db, Math.max(currentTime(), since)));
      if (currentTime() < since + lifetime - MARGIN_SECONDS) {
        db.run('DELETE FROM in_flight WHERE id = ? OR expires < ?', marker, since);
        db.run('COMMIT');
        return result;
      }
    } finally {
      db.rollback();
      await writing?.release();
    }
    return this.marked(work, 4 * (currentTime() - since) + MARGIN_SECONDS);
  }

  private putMarker(lifetime: Seconds): { marker: number; since: Seconds } {
    const { db } = this;
    const since = currentTime();
    // The marker means nothing after a crash, so it need not wait for the disk.
    db.database.pragma('synchronous = NORMAL');
    try {
      const sql = 'INSERT INTO in_flight (since, expires) VALUES (?, ?)';
      return { marker: db.run(sql, since, since + lifetime), since };
    } finally {
      db.database.pragma('synchronous = FULL');
    }
  }

  /** A lock on an empty file, which the operating system frees the moment its holder dies. */
  async lease(sourceId: number, peek = false): Promise<Lease | undefined> {
    const folder = `${realpathSync(this.db.path)}-locks`;
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new SheafError('STORE_UNAVAILABLE', `cannot lock a source: ${messageOf(error)}`);
    }
    let lock: Sqlite.Database | undefined;
    try {
      lock = new Sqlite(join(folder, String(sourceId)), { timeout: peek ? 0 : LEASE_WAIT_MS });
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      lock?.close();
      if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
      throw explain(error, this.db.path);
    }
    const held = lock;
    this.leases.add(held);
    return {
      release: async (): Promise<void> => {
        held.close();
        this.leases.delete(held);
      },
    };
  }

  dump(): AsyncIterable<Slice> {
    return dump(this.db, this.tables);
  }

  async clear(): Promise<void> {
    const sql = `SELECT name FROM pragma_table_list
      WHERE schema = 'main' AND type IN ('table', 'virtual') AND name <> 'settings' AND name NOT LIKE 'sqlite%'`;
    await this.transact(async () => {
      for (const table of this.db.column<string>(sql)) this.db.run(`DELETE FROM ${table}`);
    });
  }

  async close(): Promise<void> {
    await this.queue;
    for (const lock of this.leases) lock.close();
    this.db.close();
  }
}
