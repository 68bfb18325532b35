import { hasParts, type Holding, type HoldingKey } from '../../model/holding.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { Run } from '../../model/run.js';
import type { Backend, HoldingQuery, Transaction } from '../../store/backend.js';
import { Publisher, STEP } from '../records/publisher.js';
import { recording } from '../undo/recorder.js';
import { UnitOfWork, type Recorder } from '../unit-of-work.js';

/** Changes or removes some stored holdings, and publishes their records again. */
export async function changeHoldings(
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

const asDeleted = (holding: Holding): Holding => ({ ...holding, deleted: true });

/** Marks as deleted every live holding that the query finds, and says how many. */
export async function withdraw(
  work: UnitOfWork,
  query: HoldingQuery,
  restamped: Set<string>,
): Promise<number> {
  for (let count = 0; ;) {
    const holdings = await work.tx.holdings({ ...query, live: true, limit: STEP });
    if (holdings.length === 0) return count;
    await changeHoldings(work.emptied(), holdings, asDeleted, restamped);
    count += holdings.length;
  }
}

/** Deletes holdings that a complete list did not include. */
export async function withdrawUnlisted(
  backend: Backend,
  keys: readonly HoldingKey[],
  run?: Run,
): Promise<void> {
  const step = async (tx: Transaction, recorder?: Recorder): Promise<void> => {
    const work = await UnitOfWork.open(tx, recorder);
    await work.loadHoldings(keys);
    const holdings = keys.map((key) => work.holding(key)).filter(isDefined);
    await changeHoldings(work, holdings, asDeleted);
    for (const { sourceId, identifier: root } of holdings.filter(hasParts)) {
      await withdraw(work, { sourceId, root }, new Set());
    }
  };
  await backend.transact((tx) => recording(tx, run, (recorder) => step(tx, recorder)), {
    stamps: true,
    sourceId: keys[0]?.sourceId,
  });
}
