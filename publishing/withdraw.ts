import type { Holding } from '../model/holding.js';
import { distinct } from '../model/lists.js';
import type { HoldingQuery } from '../store/backend.js';
import { Publisher, STEP } from './republish.js';
import type { UnitOfWork } from './unit-of-work.js';

/** Changes or removes some stored holdings, and publishes their records again. */
export async function alter(
  work: UnitOfWork,
  holdings: Holding[],
  change: (holding: Holding) => Holding | undefined,
  restamped?: Set<string>,
): Promise<void> {
  work.adopt(holdings);
  for (const holding of holdings) {
    const changed = change(holding);
    if (changed) work.put(changed);
    else work.remove(holding);
  }
  await new Publisher(work, restamped).republish(distinct(holdings.map((each) => each.recordId)));
}

export const asDeleted = (holding: Holding): Holding => ({ ...holding, deleted: true });

/** Marks as deleted every live holding that the query finds, and says how many. */
export async function withdraw(
  work: UnitOfWork,
  query: HoldingQuery,
  restamped: Set<string>,
): Promise<number> {
  for (let count = 0; ;) {
    const holdings = await work.tx.holdings({ ...query, live: true, limit: STEP });
    if (holdings.length === 0) return count;
    await alter(work.emptied(), holdings, asDeleted, restamped);
    count += holdings.length;
  }
}
