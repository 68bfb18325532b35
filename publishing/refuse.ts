import type { Holding } from '../model/holding.js';
import type { Rejection } from '../model/quarantine.js';
import { restrictionsOf } from '../model/rights.js';
import type { BatchChanges } from './batch-changes.js';
import type { StoredEntry, Verdict } from './batch.js';
import { logGivenRights } from './rulings.js';

// How a refused record changes the quarantine, and the version that is stored.

/** Files a refused record. The last good version stays public. */
export function refuse(changes: BatchChanges, sent: Rejection): Verdict {
  const { batch, quarantine } = changes;
  const rejection = quarantine.asFiled(sent);
  const known = quarantine.holderOf(rejection);
  // A curator's correction that still fails must not replace what the partner sent.
  if (batch.correction || (batch.reprocess && !known)) return { outcome: 'quarantined' };
  const room = quarantine.makeRoom(rejection);
  if (room === 'superseded') return { outcome: 'quarantined', note: 'conflict' };
  if (known?.correctedAs !== undefined) changes.seen.push(changes.keyOf(known.correctedAs));
  const filed = quarantine.file(rejection);
  const { identifier } = rejection;
  const stored = identifier === undefined ? undefined : changes.stored(identifier);
  const age = (rejection.datestamp ?? NaN) - (stored?.datestamp ?? NaN);
  const isUpdate = stored?.seen === batch.pass ? age > 0 : !(age < 0) || batch.acceptOlder;
  if (stored && !stored.deleted && filed === 'new' && isUpdate) doubt(changes, stored, rejection);
  const note = room === 'displaced' ? 'same-identifier' : undefined;
  return { outcome: filed === 'closed' ? 'unchanged' : 'quarantined', note };
}

/** Withholds the stored version's media if the refused one may have withdrawn their licence. */
function doubt(changes: BatchChanges, stored: Holding, rejection: Rejection): void {
  const causes = rejection.faults.map((fault) => fault.cause);
  const isAboutRights =
    causes.includes('rights') ||
    causes.includes('unprocessable') ||
    isStricter(changes, rejection, stored);
  const inDoubt = stored.inDoubt ?? (isAboutRights || undefined);
  changes.work.put({ ...stored, inDoubt, deleted: causes.includes('internal') });
  changes.touched.add(stored.recordId);
}

/** A partner that withdraws a licence must be heard, even in an update that lacks its title. */
function isStricter(
  { work }: BatchChanges,
  { restrictions = [] }: Rejection,
  stored: Holding,
): boolean {
  if (restrictions.length === 0) return false;
  const { decision } = work.interpretation(stored);
  const known = decision ? restrictionsOf(decision) : [];
  return restrictions.some((statement) => !known.includes(statement));
}

/** A stored version under today's policy. If that refuses it, it ends as a failed update does. */
export async function reconsider(changes: BatchChanges, entry: StoredEntry): Promise<Verdict> {
  const { work, quarantine } = changes;
  const { identifier, interpretation, ruling } = entry;
  const stored = changes.stored(identifier);
  if (!stored || stored.deleted) return {};
  if (ruling) await logGivenRights(work, stored.recordId, ruling, interpretation.reading);
  const isRuled = changes.rightsRuling(stored) !== undefined;
  const isRefused = entry.refusal?.faults.some(({ cause }) => cause !== 'rights' || !isRuled);
  const refusal = isRefused ? entry.refusal : undefined;
  const waiting = quarantine.entryOf(identifier);
  const hasLater = waiting !== undefined && !waiting.isStored;
  const holding: Holding = {
    ...stored,
    policyDigest: work.policyDigest(stored),
    inDoubt: hasLater && waiting.status !== 'resolved' ? stored.inDoubt : undefined,
  };
  work.put(holding, interpretation);
  changes.touched.add(stored.recordId);
  if (refusal) doubt(changes, holding, refusal);
  else if (waiting?.isStored) quarantine.remove(waiting.id);
  if (refusal && !hasLater && quarantine.file(refusal) !== 'closed') {
    return { outcome: 'quarantined' };
  }
  const verdict: Verdict = { outcome: 'unchanged' };
  changes.provisional.push([verdict, stored.recordId]);
  return verdict;
}
