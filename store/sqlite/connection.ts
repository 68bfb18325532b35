import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { SheafError } from '../../model/errors.js';
import type { StoreSettings } from '../backend.js';
import { incompleteStore, newerFormat, noStore, type OpenOptions } from '../open-options.js';
import { APPLICATION_ID, FORMAT_VERSION, MIGRATIONS } from './schema.js';

/** How long a writer waits for another's transaction. */
const BUSY_SECONDS = 30;
const MOST_STATEMENTS = 300;

const MEANINGS: [code: string, meaning: string][] = [
  ['SQLITE_BUSY', `is locked: another program has been writing to it for ${BUSY_SECONDS} seconds`],
  ['SQLITE_FULL', 'cannot grow: the disk is full. All that was committed is safe'],
  ['SQLITE_READONLY', 'is read-only: this user must be able to write to it and to its folder'],
  ['SQLITE_CANTOPEN', 'cannot be opened: this user must be able to write to it and to its folder'],
  ['SQLITE_CORRUPT', 'is damaged; restore it from a backup'],
  ['SQLITE_NOTADB', 'is not a Sheaf store, or is damaged'],
  ['SQLITE_IOERR', 'cannot be read or written: the disk is full or failing'],
];

/** The install script was blocked, or it ran under another major version of Node. */
const NO_DRIVER = /^Could not locate the bindings file|NODE_MODULE_VERSION/;

/** Turns what the machine did to a store into a message. Our own faults pass unchanged. */
export function explain(error: unknown, path: string): unknown {
  if (error instanceof Error && NO_DRIVER.test(error.message)) {
    const advice = 'install Sheaf again, and let npm run the install script of better-sqlite3';
    const message = `SQLite is not built for Node ${process.version}; ${advice}`;
    return new SheafError('STORE_UNAVAILABLE', message, { cause: error });
  }
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const meaning = MEANINGS.find(([code]) => error.code.startsWith(code))?.[1];
  if (!meaning) return error;
  return new SheafError('STORE_UNAVAILABLE', `the store ${path} ${meaning}`, { cause: error });
}

/** For an error that has been explained. */
export function isLocked(error: unknown): boolean {
  const cause = error instanceof SheafError && error.cause;
  return cause instanceof Sqlite.SqliteError && cause.code.startsWith('SQLITE_BUSY');
}

export type Parameter = string | number | bigint | Uint8Array | null | undefined;

/** One connection, with its statements prepared once. */
export class Connection {
  private readonly statements = new Map<string, Sqlite.Statement<Parameter[]>>();

  constructor(
    readonly database: Sqlite.Database,
    readonly path: string,
  ) {}

  private use<Result>(
    sql: string,
    call: (statement: Sqlite.Statement<Parameter[]>) => Result,
  ): Result {
    try {
      let statement = this.statements.get(sql);
      if (!statement) {
        if (this.statements.size >= MOST_STATEMENTS) this.statements.clear();
        statement = this.database.prepare<Parameter[]>(sql);
        if (statement.reader) statement.raw();
        this.statements.set(sql, statement);
      }
      return call(statement);
    } catch (error) {
      throw explain(error, this.path);
    }
  }

  /** Rows are arrays, which cost half of what objects do. */
  rows<Row extends unknown[]>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.use(sql, (statement) => statement.all(...parameters) as Row[]);
  }

  /** The same, one at a time. No other statement may run until the last has been taken. */
  *each<Row extends unknown[]>(sql: string, ...parameters: Parameter[]): Generator<Row> {
    try {
      yield* this.use(sql, (statement) => statement.iterate(...parameters) as Iterable<Row>);
    } catch (error) {
      throw explain(error, this.path);
    }
  }

  column<Value>(sql: string, ...parameters: Parameter[]): Value[] {
    return this.rows<[Value]>(sql, ...parameters).map(([value]) => value);
  }

  number(sql: string, ...parameters: Parameter[]): number | undefined {
    return this.column<number | null>(sql, ...parameters)[0] ?? undefined;
  }

  /** Gives the rowid of the last insert. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.use(sql, (statement) => Number(statement.run(...parameters).lastInsertRowid));
  }

  /** For an insert that does nothing on a conflict. Undefined if the row was there already. */
  insert(sql: string, ...parameters: Parameter[]): number | undefined {
    const { changes, lastInsertRowid } = this.use(sql, (statement) => statement.run(...parameters));
    return changes > 0 ? Number(lastInsertRowid) : undefined;
  }

  /** Several reads of one state of the store. */
  snapshot<Result>(read: () => Result): Result {
    if (this.database.inTransaction) return read();
    this.run('BEGIN');
    try {
      return read();
    } finally {
      this.rollback();
    }
  }

  /** SQLite has already rolled back after some errors. */
  rollback(): void {
    if (this.database.inTransaction) this.run('ROLLBACK');
  }

  settings(): StoreSettings {
    return JSON.parse(this.column<string>('SELECT data FROM settings')[0] ?? '') as StoreSettings;
  }

  close(): void {
    this.database.close();
  }
}

/** Zero for an empty file. Throws, having changed nothing, if the file is not ours to change. */
function versionOf(connection: Connection): number {
  const { path } = connection;
  const version = connection.number('PRAGMA user_version') ?? 0;
  const isEmpty = connection.number('SELECT count(*) FROM sqlite_schema') === 0;
  if (!isEmpty && connection.number('PRAGMA application_id') !== APPLICATION_ID) {
    throw new SheafError('BAD_INPUT', `${path} is a database, but not a Sheaf store`);
  }
  if (version > FORMAT_VERSION) throw newerFormat(path, version, FORMAT_VERSION);
  return isEmpty ? 0 : version;
}

function migrate(connection: Connection, incomplete: boolean): void {
  const { database } = connection;
  database.pragma('page_size = 16384');
  database.pragma('journal_mode = WAL');
  const work = (): void => {
    // Asked again under the lock: another process may have been making the same store.
    for (const step of MIGRATIONS.slice(versionOf(connection))) database.exec(step);
    const settings: StoreSettings = { incomplete };
    connection.run('INSERT OR IGNORE INTO settings VALUES (1, ?)', JSON.stringify(settings));
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${FORMAT_VERSION}`);
  };
  database.transaction(work).immediate();
}

function checkPath(path: string, { create }: OpenOptions): void {
  if (!existsSync(path)) {
    if (!create) throw noStore(path);
    if (existsSync(dirname(path))) return;
    throw new SheafError('NOT_FOUND', `the folder for the store ${path} does not exist`);
  }
  if (statSync(path).isDirectory()) {
    throw new SheafError('BAD_INPUT', `the store ${path} is a folder; name a file`);
  }
}

function prepare(connection: Connection, { create, readonly }: OpenOptions): void {
  const { database, path } = connection;
  const version = connection.snapshot(() => versionOf(connection));
  if (version === 0 && !create) throw noStore(path);
  if (version < FORMAT_VERSION) {
    if (readonly) connect(path, {}).close();
    else migrate(connection, create === 'for-copy');
  }
  if (create !== 'for-copy' && connection.settings().incomplete) throw incompleteStore(path);
  if (readonly) return;
  // A commit that has been reported must outlive a power cut.
  database.pragma('synchronous = FULL');
  database.pragma('cache_size = -24576');
  database.pragma('journal_size_limit = 67108864');
  database.pragma('wal_autocheckpoint = 4000');
}

export function connect(path: string, options: OpenOptions): Connection {
  checkPath(path, options);
  let connection: Connection | undefined;
  try {
    const settings = { readonly: options.readonly ?? false, timeout: BUSY_SECONDS * 1000 };
    // Resolved, because SQLite gives names such as ":memory:" a meaning of its own.
    connection = new Connection(new Sqlite(resolve(path), settings), path);
    prepare(connection, options);
    return connection;
  } catch (error) {
    connection?.close();
    throw explain(error, path);
  }
}
