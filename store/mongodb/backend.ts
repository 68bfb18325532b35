import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoServerSelectionError, type ClientSession } from 'mongodb';
import { SheafError } from '../../model/errors.js';
import type { Seconds } from '../../model/time.js';
import type { Backend, Lease, Slice, Tables, TransactionOptions } from '../backend.js';
import { Claims, leaseId } from './claims.js';
import { MAJORITY_WAIT_MS, type Connection } from './connection.js';
import { dump } from './dump.js';
import {
  CODE,
  explain,
  hasCode,
  hasLabel,
  isTransient,
  TOOK_TOO_LONG,
  unavailable,
} from './errors.js';
import { FORMAT_VERSION, type State } from './schema.js';
import { buildTextIndex } from './search/text-index.js';
import { Vocabulary } from './search/vocabulary.js';
import { Session } from './session.js';
import { MongoTables } from './tables.js';
import { MongoTransaction } from './transaction.js';

/** From the first failure. It outlasts an election, and a transaction that could not be killed. */
const RETRY_MS = 120_000;
/** The server's default `transactionLifetimeLimitSeconds`. */
const TRANSACTION_LIFETIME_MS = 60_000;
const LEASE_POLL_MS = 200;

type Work<Result> = (transaction: MongoTransaction) => Promise<Result>;

/** A writer's place in the queue, and its marker if it has one. */
interface Turn {
  ticket: string;
  since: Seconds | undefined;
}

/** This process was silent for so long that it lost its place in the queue, and its marker. */
class LostTurn extends Error {}

/** A commit whose answer was lost is asked for again. The server never applies it twice. */
async function commit(session: ClientSession, name: string): Promise<void> {
  const deadline = performance.now() + RETRY_MS;
  for (;;) {
    try {
      await session.commitTransaction();
      return;
    } catch (error) {
      const isUnknown =
        hasLabel(error, 'UnknownTransactionCommitResult') ||
        error instanceof MongoServerSelectionError ||
        hasCode(error, CODE.interrupted);
      if (!isUnknown && hasLabel(error, 'TransientTransactionError')) throw error;
      if (!isUnknown && !isTransient(error)) throw explain(error, name);
      if (performance.now() > deadline) {
        throw unavailable(
          name,
          'did not confirm the last commit; run the same command again',
          error,
        );
      }
      await sleep(100);
    }
  }
}

export class MongoBackend implements Backend {
  readonly tables: Tables;
  private readonly claims: Claims;
  private readonly vocabulary = new Vocabulary();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly connection: Connection) {
    this.tables = new MongoTables((work) => connection.read(work));
    this.claims = new Claims(connection);
  }

  transact<Result>(work: Work<Result>, options: TransactionOptions = {}): Promise<Result> {
    const result = this.queue.then(() => this.retrying(work, options));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async retrying<Result>(work: Work<Result>, options: TransactionOptions): Promise<Result> {
    const { client, name } = this.connection;
    let deadline: number | undefined;
    for (let attempt = 0; ; attempt++) {
      let began = performance.now();
      const ticket = `writer ${randomUUID()}`;
      try {
        // Ending the session rolls back whatever has not been committed.
        return await client.withSession(async (session) => {
          // The marker is visible before the clock is read for the datestamp.
          const since = options.stamps ? await this.connection.nowOrEarlier() : undefined;
          await this.claims.awaitTurn(ticket, session, since);
          // Waiting for other writers is no failure, however long it takes.
          const waited = performance.now() - began;
          began += waited;
          if (deadline !== undefined) deadline += waited;
          return this.attempt(session, { ticket, since }, work, options);
        });
      } catch (error) {
        this.vocabulary.forget();
        const mayRetry =
          error instanceof LostTurn || isTransient(error) || hasCode(error, CODE.tookTooLong);
        if (!mayRetry) throw explain(error, name);
        const now = performance.now();
        deadline ??= now + RETRY_MS;
        if (now > deadline && now - began > TRANSACTION_LIFETIME_MS) {
          throw unavailable(name, TOOK_TOO_LONG, error);
        }
        if (now > deadline || error instanceof MongoServerSelectionError) {
          throw error instanceof LostTurn ? unavailable(name, 'is too slow') : explain(error, name);
        }
      } finally {
        await this.claims.release(ticket);
      }
      await sleep(Math.random() * Math.min(10 * 2 ** attempt, 500));
    }
  }

  private async attempt<Result>(
    client: ClientSession,
    { ticket, since }: Turn,
    work: Work<Result>,
    { sourceId }: TransactionOptions,
  ): Promise<Result> {
    const { connection, claims } = this;
    client.startTransaction({
      readConcern: { level: 'snapshot' },
      writeConcern: { w: 'majority', journal: true, wtimeoutMS: MAJORITY_WAIT_MS },
    });
    // Snapshots alone would let two transactions each act on what the other is changing.
    const state = await connection.db
      .collection<State>('state')
      .findOneAndUpdate({ _id: 'sheaf' }, { $inc: { commits: 1 } }, { session: client });
    if (!state) throw unavailable(connection.name, 'has been removed');
    const now = Math.max(await connection.now(), since ?? 0);

    const session = new Session(connection.db, client);
    const lease = sourceId === undefined ? undefined : leaseId(sourceId);
    const { hasTurn, hasLease } = await claims.review(session, ticket, lease);
    if (lease !== undefined && claims.wasTaken(lease) && !hasLease) {
      throw new SheafError('CONFLICT', 'this run was silent for too long, and another took over');
    }
    if (!hasTurn) throw new LostTurn();

    const isUpgrade = state.version < FORMAT_VERSION;
    const transaction = new MongoTransaction(session, state, now, this.vocabulary);
    const result = await work(transaction);
    await transaction.finish();
    await commit(client, connection.name);
    if (transaction.endsLoad || isUpgrade)
      await buildTextIndex(connection, state.last.records ?? 0);
    return result;
  }

  /** A holder that renews its lease is alive. One that does not is waited out. */
  async lease(sourceId: number, peek = false): Promise<Lease | undefined> {
    const { connection, claims } = this;
    const id = leaseId(sourceId);
    const look = (): Promise<number | undefined> => connection.retrying(() => claims.expiryOf(id));
    const first = await look();
    // A peek takes nothing, or `sheaf status` could end a run that is only slow.
    if (peek) return first === undefined ? { release: () => Promise.resolve() } : undefined;
    for (let expiry = first; expiry !== undefined; expiry = await look()) {
      if (expiry !== first) return undefined;
      await sleep(LEASE_POLL_MS);
    }
    if (!(await this.transact(({ session }) => claims.take(session, id)))) return undefined;
    claims.keep(id);
    return { release: () => claims.release(id) };
  }

  dump(): AsyncIterable<Slice> {
    return dump(this.connection);
  }

  async clear(): Promise<void> {
    while (await this.transact((transaction) => transaction.clearSome()));
  }

  async close(): Promise<void> {
    await this.queue;
    await this.claims.close();
    await this.connection.close();
  }
}
