import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, type Db, type MongoClientOptions, type Timestamp } from 'mongodb';
import { messageOf, SheafError } from '../../model/errors.js';
import type { Seconds } from '../../model/time.js';
import { incompleteStore, newerFormat, noStore, type OpenOptions } from '../open-options.js';
import { nameOfUrl } from './address.js';
import { explain, hasCode, isTransient, MAKE_A_REPLICA_SET, unavailable } from './errors.js';
import { COLLECTIONS, FORMAT_VERSION, INDEXES, type State } from './schema.js';
import { Session } from './session.js';

const DEFAULT_DATABASE = 'sheaf';
/** MongoDB 6.0. */
const OLDEST_WIRE_VERSION = 17;
/** Longer than an election with the default settings. The URL may say otherwise. */
const WAIT_FOR_A_PRIMARY_MS = 15_000;
export const MAJORITY_WAIT_MS = 30_000;
const READ_ATTEMPTS = 6;
const NAMESPACE_EXISTS = 48;
const DUPLICATE_KEY = 11000;

/** These override the URL, since the rules against lost records rest on them. */
const FIXED: MongoClientOptions = {
  readPreference: 'primary',
  writeConcern: { w: 'majority', journal: true },
  retryReads: true,
  retryWrites: true,
  ignoreUndefined: true,
};

interface Hello {
  setName?: string;
  msg?: string;
  maxWireVersion: number;
  localTime: Date;
  operationTime?: Timestamp;
}

export class Connection {
  /** No snapshot may be older than this. Just after an election, one can be. */
  floor: Timestamp | undefined;
  private lastReading: { now: Seconds; until: number } | undefined;

  constructor(
    readonly client: MongoClient,
    readonly db: Db,
    /** Safe to print. */
    readonly name: string,
    private readonly clock?: () => Seconds,
  ) {}

  async hello(): Promise<Hello> {
    return (await this.db.command({ hello: 1 })) as Hello;
  }

  /** By the primary's clock, and no earlier than the last write, whichever primary took that. */
  async now(): Promise<Seconds> {
    if (this.clock) return this.clock();
    const asked = performance.now();
    const { localTime, operationTime } = await this.hello();
    const now = Math.max(Math.floor(localTime.getTime() / 1000), operationTime?.t ?? 0);
    this.lastReading = { now, until: asked + 1000 - localTime.getMilliseconds() };
    return now;
  }

  /** The same for where an earlier time is safe: it asks only if the clock can have moved on. */
  async nowOrEarlier(): Promise<Seconds> {
    const { lastReading } = this;
    return lastReading && performance.now() < lastReading.until ? lastReading.now : this.now();
  }

  /** For what is safe to repeat. It outlasts a change of primary, and explains any other failure. */
  async retrying<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        if (attempt === READ_ATTEMPTS || !isTransient(error)) throw explain(error, this.name);
      }
      await sleep(50 * 2 ** attempt);
    }
  }

  /** Several reads of one state, which a majority of the members has. */
  async read<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const { floor } = this;
    for (let attempt = 0; attempt < 2 * READ_ATTEMPTS; attempt++) {
      const [result, time] = await this.retrying(() =>
        this.client.withSession({ snapshot: true }, async (client) => {
          const session = new Session(this.db, client);
          return [await work(session), session.time] as const;
        }),
      );
      if (!floor || !time?.lessThan(floor)) return result;
      await sleep(2 * 2 ** attempt);
    }
    throw unavailable(this.name, 'is still catching up with its last primary');
  }

  close(): Promise<void> {
    return this.client.close();
  }
}

function clientFor(url: string, name: string): MongoClient {
  const refuse = (reason: string): SheafError =>
    new SheafError('USAGE', `the address of the store ${name} is not valid: ${reason}`);
  // The driver would take part of such a password for a host, and name it in an error.
  if (/^[^/]*\/\/.*[@/?#].*@/s.test(url)) {
    throw refuse('write @ / ? and # in a password as %40 %2F %3F and %23');
  }
  const waits = /[?&]serverSelectionTimeoutMS=/i.test(url);
  try {
    return new MongoClient(
      url.replace(/^[^:]+/, (scheme) => scheme.toLowerCase()),
      { ...FIXED, ...(!waits && { serverSelectionTimeoutMS: WAIT_FOR_A_PRIMARY_MS }) },
    );
  } catch (error) {
    throw refuse(messageOf(error).replace(/mongodb(\+srv)?:\/\/\S*@.*/s, name));
  }
}

async function holdsAnything({ db }: Connection): Promise<boolean> {
  for (const { name } of await db.listCollections({}, { nameOnly: true }).toArray()) {
    if (!(name in INDEXES) || (await db.collection(name).findOne())) return true;
  }
  return false;
}

/** Safe to repeat, and to race. The state comes last, so a store that has it has all the rest. */
async function create({ db }: Connection, incomplete: boolean): Promise<void> {
  const unless = (code: number) => (error: unknown) => {
    if (!hasCode(error, code)) throw error;
  };
  await Promise.all(
    COLLECTIONS.map(async (name) => {
      if (INDEXES[name].length > 0) await db.collection(name).createIndexes(INDEXES[name]);
      else await db.createCollection(name).catch(unless(NAMESPACE_EXISTS));
    }),
  );
  const state = { version: FORMAT_VERSION, settings: { incomplete }, commits: 0 };
  await db
    .collection<State>('state')
    .insertOne({ _id: 'sheaf', ...state, last: {}, hasPieces: false, sweeps: [] })
    .catch(unless(DUPLICATE_KEY));
}

async function prepare(connection: Connection, options: OpenOptions): Promise<void> {
  const { db, name } = connection;
  const { setName, msg, maxWireVersion } = await connection.hello();
  if (setName === undefined && msg !== 'isdbgrid') throw unavailable(name, MAKE_A_REPLICA_SET);
  if (maxWireVersion < OLDEST_WIRE_VERSION) throw unavailable(name, 'needs MongoDB 6.0 or later');

  const readState = (): Promise<State | null> =>
    db.collection<State>('state').findOne({ _id: 'sheaf' });
  let state = await readState();
  if (!state) {
    const isEmpty = !(await holdsAnything(connection));
    if (isEmpty && !options.create) throw noStore(name);
    if (isEmpty) await create(connection, options.create === 'for-copy');
    // Asked again in any case: another process may have been making the same store.
    state = await readState();
  }
  if (!state) {
    const advice = 'name a database of its own';
    throw new SheafError('BAD_INPUT', `${name} is a database, but not a Sheaf store; ${advice}`);
  }
  if (state.version > FORMAT_VERSION) throw newerFormat(name, state.version, FORMAT_VERSION);
  if (state.settings.incomplete && options.create !== 'for-copy') throw incompleteStore(name);
}

export async function connect(url: string, options: OpenOptions): Promise<Connection> {
  const name = nameOfUrl(url);
  const client = clientFor(url, name);
  try {
    const db = client.db(/\/\/[^/]*\/./.test(name) ? undefined : DEFAULT_DATABASE);
    const connection = new Connection(client, db, name, options.clock);
    await connection.retrying(() => prepare(connection, options));
    return connection;
  } catch (error) {
    await client.close();
    // A failed look-up of a `mongodb+srv` name is Node's error, not the driver's.
    if (!(error instanceof Error && 'syscall' in error)) throw explain(error, name);
    throw unavailable(name, `cannot be reached: ${error.message}`, error);
  }
}
