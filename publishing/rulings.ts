import { isInForce, type Ruling } from '../model/ruling.js';
import { loadRelatives, recordFor, type Arrival } from './identity.js';
import { Publisher } from './republish.js';
import type { UnitOfWork } from './unit-of-work.js';

/** Logs a ruling in place of any of the same kind that is in force. */
export async function makeRuling(
  work: UnitOfWork,
  ruling: Omit<Ruling, 'id' | 'madeAt'>,
): Promise<Ruling> {
  const { now } = work.tx;
  await work.loadRecords([ruling.recordId]);
  for (const earlier of work.rulingsOf(ruling.recordId)) {
    if (earlier.kind !== ruling.kind || !isInForce(earlier, now)) continue;
    await work.putRuling({ ...earlier, liftedAt: now, liftReason: 'replaced by a later ruling' });
  }
  return work.putRuling({ ...ruling, madeAt: now });
}

/**
 * The record that an arrival will belong to. An empty holding keeps the two together, whatever
 * renaming or duplicate comes before the arrival passes the gate.
 */
export async function reserveRecord(work: UnitOfWork, arrival: Arrival): Promise<string> {
  await work.loadHoldings([arrival]);
  const stored = work.holding(arrival);
  if (stored) return stored.recordId;
  await loadRelatives(work, [arrival]);
  const { id, emptied } = await recordFor(work, arrival);
  const { sourceId, identifier, provenance } = arrival;
  const empty = { deleted: true, reserved: true, seen: 0 } as const;
  work.put({ sourceId, identifier, provenance, recordId: id, ...empty });
  await new Publisher(work).republish([id, ...emptied]);
  return id;
}
