import type { Reading } from '../../formats/format.js';
import { mediaOf } from '../../model/content.js';
import { partnerStatements } from '../../model/rights/compare.js';
import { isInForce, type Ruling } from '../../model/ruling.js';
import type { GivenRights } from '../batch.js';
import { loadRelatives, recordFor, type Arrival } from '../holdings/identity.js';
import { Publisher } from '../records/publisher.js';
import type { UnitOfWork } from '../unit-of-work.js';

/** Logs a ruling in place of any of the same kind that is in force. */
export async function makeRuling(
  work: UnitOfWork,
  ruling: Omit<Ruling, 'id' | 'madeAt'>,
): Promise<Ruling> {
  const { now } = work.tx;
  await work.loadRecords([ruling.recordId]);
  for (const earlier of work.rulingsOf(ruling.recordId)) {
    if (earlier.kind !== ruling.kind || !isInForce(earlier, now)) continue;
    const liftReason = 'replaced by a later ruling';
    await work.putRuling({ ...earlier, liftedAt: now, liftReason, liftedBy: ruling.author });
  }
  const draft = work.holdingsOf(ruling.recordId).find(({ sourceId }) => work.isDraft(sourceId));
  return work.putRuling({ ...ruling, madeAt: now, ...(draft && { draftId: draft.sourceId }) });
}

export const statementsIn = ({ rights, content }: Reading): string[] =>
  partnerStatements(rights, mediaOf(content));

/** Logs the statement that a curator gave with a record, and what the partner said at the time. */
export async function logGivenRights(
  work: UnitOfWork,
  recordId: string,
  given: GivenRights,
  reading: Reading | undefined,
): Promise<void> {
  const partnerSaid = reading && statementsIn(reading);
  await makeRuling(work, { ...given, recordId, kind: 'rights', partnerSaid });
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
