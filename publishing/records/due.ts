import { setImmediate } from 'node:timers/promises';
import { distinct, isDefined } from '../../model/lists.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { Backend, Tables, Transaction } from '../../store/backend.js';
import { UnitOfWork } from '../unit-of-work.js';
import { isOutdated, OUTDATED_VERSIONS } from './output-version.js';
import { Publisher, STEP } from './publisher.js';

// A record is due when its tier changes by the calendar, or when an earlier release published it.

export async function isAnythingDue(tables: Tables, by: Seconds = currentTime()): Promise<boolean> {
  return (await tables.dueIds(by, OUTDATED_VERSIONS, 1)).length > 0;
}

/** A component inherits from its parent, so an outdated parent goes first, in its place. */
async function withParentsFirst(tables: Tables, ids: string[]): Promise<string[]> {
  const heads = await tables.heads(ids);
  const parents = await tables.heads(
    distinct(heads.map((head) => head.parentId).filter(isDefined)),
  );
  const outdated = parents.filter(isOutdated).map(({ id }) => id);
  if (outdated.length === 0) return ids;
  const ready = heads.filter(({ parentId = '' }) => !outdated.includes(parentId));
  return distinct([...(await withParentsFirst(tables, outdated)), ...ready.map(({ id }) => id)]);
}

async function republishSome(tx: Transaction): Promise<number | undefined> {
  const due = await tx.dueIds(tx.now, OUTDATED_VERSIONS, STEP);
  if (due.length === 0) return undefined;
  const publisher = new Publisher(await UnitOfWork.open(tx));
  return (await publisher.republish(await withParentsFirst(tx, due))).size;
}

/** Publishes again all that is due, a few records to a transaction. Says how many it restamped. */
export async function republishDue(backend: Backend): Promise<number> {
  let restamped = 0;
  while (await isAnythingDue(backend.tables)) {
    const count = await backend.transact(republishSome, { stamps: true });
    // The store's clock decides, and may be behind ours.
    if (count === undefined) break;
    restamped += count;
    // SQLite never yields by itself, and a signal must be heard between steps.
    await setImmediate();
  }
  return restamped;
}
