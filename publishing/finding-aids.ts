import { hasParts, type Holding } from '../model/holding.js';
import type { HoldingQuery } from '../store/backend.js';
import type { BatchChanges } from './batch-changes.js';
import type { EndOfPartsEntry, Verdict } from './batch.js';
import { withdraw } from './withdraw.js';

/** A drop of this many components, or fewer, never waits for confirmation. */
const FEW = 10;

/** A dry run only counts them. */
function withdrawComponents(
  { work, batch, isDryRun }: BatchChanges,
  query: HoldingQuery,
  restamped: Set<string>,
): Promise<number> {
  const live = { ...query, sourceId: batch.sourceId, live: true } as const;
  return isDryRun ? work.tx.countHoldings(live) : withdraw(work, live, restamped);
}

/**
 * After a finding aid's last component: withdraws those that this version lacks, and says how many.
 * When most are gone, the file may be a bad export, so the verdict holds them for the operator.
 */
export async function endFindingAid(
  changes: BatchChanges,
  { root, componentsDigest, count }: EndOfPartsEntry,
  verdict: Verdict,
  restamped: Set<string>,
): Promise<number> {
  const { work, batch } = changes;
  if (!changes.isCurrent(root, componentsDigest)) return 0;
  const missing = { root, otherThanDigest: componentsDigest };
  const gone = await work.tx.countHoldings({ ...missing, sourceId: batch.sourceId, live: true });
  const isLargeDrop = gone > FEW && gone > count && !batch.acceptDeletions;
  if (isLargeDrop && !(await mayBeInternal(changes, missing))) {
    verdict.held = gone;
    return 0;
  }
  const withdrawn = gone > 0 ? await withdrawComponents(changes, missing, restamped) : 0;
  if (!changes.isDryRun) await changes.succession.settle(root, restamped);
  return withdrawn;
}

/**
 * A component that the partner has marked internal is missing too, and must go at once. Such
 * components are never stored, so all that can be told is whether the marked ones have changed.
 */
async function mayBeInternal(
  changes: BatchChanges,
  missing: HoldingQuery & { root: string },
): Promise<boolean> {
  const marked = changes.stored(missing.root)?.internalDigest;
  if (marked === undefined) return false;
  const query = { ...missing, sourceId: changes.batch.sourceId, live: true, limit: 1 } as const;
  const [component] = await changes.work.tx.holdings(query);
  return component?.internalDigest !== marked;
}

/** One that is deleted, or now comes in another format, has no `end-of-parts` entry. */
export async function endFormerFindingAid(
  changes: BatchChanges,
  { identifier: root }: Holding,
  restamped: Set<string>,
): Promise<number> {
  return hasParts(changes.stored(root)) ? 0 : withdrawComponents(changes, { root }, restamped);
}
