import type { KeptRun, Merge } from '../../model/kept-run.js';
import { isInForce } from '../../model/ruling.js';
import { Publisher } from '../records/publisher.js';
import { restricts } from '../rulings/successors.js';
import type { UnitOfWork } from '../unit-of-work.js';

/** Parts two records again, if the version that linked them has been undone. */
export async function separate(
  work: UnitOfWork,
  { id: runId, sourceId }: KeptRun,
  { by, from, into, at, holdings, rulings }: Merge,
): Promise<void> {
  const link = { sourceId, identifier: by };
  await work.loadHoldings([link]);
  if (work.holding(link)?.undone?.runId !== runId) return;
  await work.loadRecords([from, into]);
  const moved = holdings.flatMap((key) => work.holding(key) ?? []);
  if (moved.length === 0 || work.holdingsOf(from).length > 0) return;
  for (const holding of moved) work.put({ ...holding, recordId: from });
  for (const { id, ...ruling } of work.rulingsOf(into)) {
    // One made since was about both records, and may have been meant for either.
    const isOnBoth = ruling.madeAt >= at && isInForce({ id, ...ruling }, work.tx.now);
    if (rulings.includes(id)) await work.tx.putRuling({ ...ruling, id, recordId: from });
    else if (isOnBoth && restricts(ruling)) await work.tx.putRuling({ ...ruling, recordId: from });
  }
  await work.flush();
  await new Publisher(work.emptied()).republish([from, into]);
}
