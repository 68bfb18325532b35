import { hasParts, type Holding } from '../../model/holding.js';
import type { HoldingQuery } from '../../store/backend.js';
import type { BatchChanges } from '../batch-changes.js';
import type { EndOfPartsEntry, RecordEntry, Verdict } from '../batch.js';
import { changeHoldings, withdraw } from './withdraw.js';

/** A drop of this many components, or fewer, never waits for confirmation. */
const FEW = 10;

/** Whether this is a finding aid that will not be whole when the batch is committed. */
export function awaitsComponents(
  { batch: { entries } }: BatchChanges,
  entry: RecordEntry,
  stored: Holding | undefined,
): boolean {
  if (entry.part || entry.componentsDigest === undefined) return false;
  const isWhole = hasParts(stored) && !stored?.isIncomplete;
  if (isWhole && stored?.componentsDigest === entry.componentsDigest) return false;
  return !entries
    .slice(entries.indexOf(entry))
    .some((later) => later.type === 'end-of-parts' && later.root === entry.identifier);
}

/** From now on the finding aid's new XML is served. */
async function markComplete(
  changes: BatchChanges,
  root: string,
  restamped: Set<string>,
): Promise<void> {
  const stored = changes.stored(root);
  if (!stored?.isIncomplete || changes.isDryRun) return;
  const complete = (holding: Holding): Holding => ({ ...holding, isIncomplete: undefined });
  await changeHoldings(changes.work.emptied(), [stored], complete, restamped);
}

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
    await markComplete(changes, root, restamped);
    return 0;
  }
  const withdrawn = gone > 0 ? await withdrawComponents(changes, missing, restamped) : 0;
  if (!changes.isDryRun) await changes.succession.settle(root, restamped);
  await markComplete(changes, root, restamped);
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

/** The last good version of a refused finding aid stays public, but not these components of it. */
export async function withdrawMarkedInternal(
  changes: BatchChanges,
  restamped: Set<string>,
): Promise<number> {
  const { markedInternal: identifiers } = changes;
  return identifiers.length > 0 ? withdrawComponents(changes, { identifiers }, restamped) : 0;
}

/** One that is deleted, or now comes in another format, has no `end-of-parts` entry. */
export async function endFormerFindingAid(
  changes: BatchChanges,
  { identifier: root }: Holding,
  restamped: Set<string>,
): Promise<number> {
  return hasParts(changes.stored(root)) ? 0 : withdrawComponents(changes, { root }, restamped);
}
