import { SheafError } from '../../model/errors.js';
import { isInForce, type Ruling } from '../../model/ruling.js';
import type { Transaction } from '../../store/backend.js';
import { NO_PASS } from '../batch.js';
import { commitBatch } from '../commit.js';
import { lacksRights, storedEntries } from '../holdings/reconsider.js';
import { logRuling } from '../log.js';
import { Publisher } from '../records/publisher.js';
import { UnitOfWork } from '../unit-of-work.js';

/** Sends back to the quarantine each version that was let in only by a curator's statement. */
async function returnToQuarantine(work: UnitOfWork, recordId: string): Promise<void> {
  const { tx } = work;
  for (const holding of await tx.holdingsOf([recordId])) {
    if (holding.deleted) continue;
    const { sourceId } = holding;
    for await (const entry of storedEntries(tx, [holding], work.policy(sourceId))) {
      if (!lacksRights(entry.refusal)) continue;
      await commitBatch(tx, { sourceId, entries: [entry], pass: NO_PASS, reprocess: true });
    }
  }
}

/** Ends this very ruling, which must still be in force, and publishes its record without it. */
export async function liftRuling(
  tx: Transaction,
  { id, recordId }: Ruling,
  liftReason: string,
  liftedBy: string | undefined,
): Promise<Ruling> {
  const ruling = (await tx.rulings([recordId])).find((each) => each.id === id);
  if (!ruling || !isInForce(ruling, tx.now)) {
    throw new SheafError('CONFLICT', 'this ruling has already ended');
  }
  const lifted = await tx.putRuling({ ...ruling, liftedAt: tx.now, liftReason, liftedBy });
  await logRuling(tx, lifted);
  const work = await UnitOfWork.open(tx);
  if (ruling.kind === 'rights') await returnToQuarantine(work, recordId);
  await new Publisher(work).republish([recordId]);
  return lifted;
}
