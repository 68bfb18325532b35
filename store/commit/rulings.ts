import { isInForce, type Ruling } from '../../model/ruling.js';
import { loadRelatives, recordFor, type Arrival } from './identity.js';
import { Publisher } from './republish.js';
import type { Workspace } from './workspace.js';

/** Logs a ruling in place of any of the same kind that is in force. */
export async function makeRuling(
  space: Workspace,
  ruling: Omit<Ruling, 'id' | 'madeAt'>,
): Promise<Ruling> {
  const { now } = space.tx;
  await space.loadRecords([ruling.recordId]);
  for (const earlier of space.rulingsOf(ruling.recordId)) {
    if (earlier.kind !== ruling.kind || !isInForce(earlier, now)) continue;
    await space.putRuling({ ...earlier, liftedAt: now, liftReason: 'replaced by a later ruling' });
  }
  return space.putRuling({ ...ruling, madeAt: now });
}

/**
 * The record that an arrival will belong to. An empty holding keeps the two together, whatever
 * renaming or duplicate comes before the arrival passes the gate.
 */
export async function reserveRecord(space: Workspace, arrival: Arrival): Promise<string> {
  await space.loadHoldings([arrival]);
  const stored = space.holding(arrival);
  if (stored) return stored.recordId;
  await loadRelatives(space, [arrival]);
  const { id, emptied } = await recordFor(space, arrival);
  const { sourceId, identifier, provenance } = arrival;
  const empty = { deleted: true, reserved: true, seen: 0 } as const;
  space.put({ sourceId, identifier, provenance, recordId: id, ...empty });
  await new Publisher(space).republish([id, ...emptied]);
  return id;
}
