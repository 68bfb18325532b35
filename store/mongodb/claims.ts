import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UUID, type ClientSession, type Collection, type Document, type Timestamp } from 'mongodb';
import type { Seconds } from '../../model/time.js';
import { MAJORITY_WAIT_MS, type Connection } from './connection.js';
import { CODE, hasCode, NO_MAJORITY, unavailable } from './errors.js';
import type { Claim } from './schema.js';
import type { Session } from './session.js';

const RENEW_MS = 1000;
/** A claim that has not been renewed for this long may be taken. */
const LIFETIME_MS = 10_000;
/**
 * A silent writer may only be frozen. Unless the next writer has shut it out, its marker counts
 * until the server has ended its transaction: 60 seconds, and up to 30 before that is noticed.
 */
const MARKER_GRACE_MS = 120_000;
/** The pause between looks at the queue grows, so that a long wait costs little. */
const QUEUE_POLL_MS = { first: 15, growth: 1.1, longest: 250 };

// Every expiry is set and judged by the database's clock.
const EXPIRY = { $add: ['$$NOW', LIFETIME_MS] };
const HAS_LAPSED = { $addFields: { hasLapsed: { $lte: ['$expires', '$$NOW'] } } };
const IN_THE_QUEUE = { arrived: { $exists: true } };
/** A claim that an election rolls back is missed by the transaction that depends on it. */
const UNREPLICATED = { writeConcern: { w: 1, journal: false } };

type Judged = Claim & { hasLapsed: boolean };

export const leaseId = (sourceId: number): string => `source ${sourceId}`;

/**
 * The earliest marker in flight. The read waits until a majority has all that the primary has,
 * because no marker may be left in two cases: the primary has been deposed unawares, or a writer
 * has given up waiting for a commit that will still become visible. A set that seems to have one
 * member is no exception, since `hello` does not tell of hidden members.
 */
export async function earliestMarker(connection: Connection): Promise<Seconds | undefined> {
  const filter = {
    since: { $exists: true },
    $expr: { $gt: ['$expires', { $subtract: ['$$NOW', MARKER_GRACE_MS] }] },
  };
  // A bare command, since the driver tells the time of a read only in a causal session, and that
  // cannot be linearizable.
  const reply = await connection.db
    .command({
      find: 'claims',
      filter,
      sort: { since: 1 },
      limit: 1,
      singleBatch: true,
      readConcern: { level: 'linearizable' },
      maxTimeMS: MAJORITY_WAIT_MS,
    })
    .catch((error: unknown) => {
      throw hasCode(error, CODE.timeLimit)
        ? unavailable(connection.name, NO_MAJORITY, error)
        : error;
    });
  const { cursor, operationTime } = reply as {
    cursor: { firstBatch: Claim[] };
    operationTime: Timestamp;
  };
  if (!connection.floor?.greaterThan(operationTime)) connection.floor = operationTime;
  return cursor.firstBatch[0]?.since;
}

/** The leases and the places in the writers' queue that one backend holds. */
export class Claims {
  private readonly owner = randomUUID();
  private readonly held = new Set<string>();
  private readonly collection: Collection<Claim>;
  private timer: NodeJS.Timeout | undefined;
  private isRenewing = false;

  constructor(private readonly connection: Connection) {
    this.collection = connection.db.collection('claims');
  }

  /** It was taken here and not given up. It may have been lost. */
  wasTaken(id: string): boolean {
    return this.held.has(id);
  }

  keep(id: string): void {
    this.held.add(id);
    this.timer ??= setInterval(() => void this.renew(), RENEW_MS).unref();
  }

  private async renew(): Promise<void> {
    if (this.isRenewing || this.held.size === 0) return;
    this.isRenewing = true;
    const ours = { _id: { $in: [...this.held] }, owner: this.owner };
    // A failure is tried again in a second, and a loss is noticed by the next transaction.
    await this.collection
      .updateMany(ours, [{ $set: { expires: EXPIRY } }], UNREPLICATED)
      .catch(() => undefined);
    this.isRenewing = false;
  }

  /** One that cannot be removed lapses by itself. */
  async release(id: string): Promise<void> {
    if (!this.held.delete(id)) return;
    await this.collection
      .deleteOne({ _id: id, owner: this.owner }, UNREPLICATED)
      .catch(() => undefined);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.held].map((id) => this.release(id)));
  }

  private judge(filter: Document, session?: ClientSession): Promise<Judged[]> {
    const stages = [{ $match: filter }, { $sort: { arrived: 1, _id: 1 } }, HAS_LAPSED];
    return this.collection.aggregate<Judged>(stages, { session }).toArray();
  }

  /** When the present holder's claim ends; undefined if nobody has one. */
  async expiryOf(id: string): Promise<number | undefined> {
    const [claim] = await this.judge({ _id: id });
    return claim?.hasLapsed === false ? claim.expires.getTime() : undefined;
  }

  /** In a transaction, so that none of the last holder's can commit after it. */
  async take({ session }: Session, id: string): Promise<boolean> {
    const [claim] = await this.judge({ _id: id }, session);
    if (claim?.hasLapsed === false) return false;
    const ours = [{ $set: { owner: this.owner, expires: EXPIRY } }];
    await this.collection.updateOne({ _id: id }, ours, { session, upsert: true });
    return true;
  }

  /**
   * Joins the queue, and waits for those before it. The queue only makes turns fair: the state
   * document keeps transactions apart. A dead writer's transaction would hold that for a minute.
   */
  async awaitTurn(id: string, session: ClientSession, since?: Seconds): Promise<void> {
    const ticket = { owner: this.owner, session: session.id?.id.toString('hex'), since };
    this.keep(id);
    await this.collection.updateOne(
      { _id: id },
      [{ $set: { ...ticket, arrived: '$$NOW', expires: EXPIRY } }],
      { ...UNREPLICATED, upsert: true },
    );
    const { first, growth, longest } = QUEUE_POLL_MS;
    for (let pause = first; ; pause = Math.min(pause * growth, longest)) {
      const queue = await this.judge(IN_THE_QUEUE);
      const ahead = queue.slice(
        0,
        Math.max(
          queue.findIndex(({ _id }) => _id === id),
          0,
        ),
      );
      if (ahead.every(({ hasLapsed }) => hasLapsed)) {
        const killSessions = ahead.map((dead) => ({ id: new UUID(dead.session) }));
        // An empty list would mean every session of this user.
        if (killSessions.length > 0) await this.connection.db.admin().command({ killSessions });
        return;
      }
      await sleep(pause);
    }
  }

  /**
   * For a transaction that has the state document, so that no other is in flight: removes dead
   * writers from the queue, and tells whether its own place and lease still stand.
   */
  async review(
    session: Session,
    ticket: string,
    lease?: string,
  ): Promise<{ hasTurn: boolean; hasLease: boolean }> {
    const wanted = lease === undefined ? IN_THE_QUEUE : { $or: [IN_THE_QUEUE, { _id: lease }] };
    const claims = await this.judge(wanted, session.session);
    const dead = claims.filter(({ arrived, hasLapsed }) => arrived && hasLapsed);
    await session.removeWhere(
      'claims',
      '_id',
      dead.map(({ _id }) => _id),
    );
    return {
      hasTurn: claims.some(({ _id, hasLapsed }) => _id === ticket && !hasLapsed),
      hasLease: claims.some(({ _id, owner }) => _id === lease && owner === this.owner),
    };
  }
}
