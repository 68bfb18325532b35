import type { Holding } from '../model/holding.js';
import type { Rejection } from '../model/quarantine.js';
import { restrictionsOf } from '../model/rights.js';
import type { BatchChanges } from './batch-changes.js';
import type { Verdict } from './batch.js';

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
  // A version that was older than the stored one may be the later one under its new datestamp.
  const isRedated = known?.correctedAs === undefined && known?.datestamp !== rejection.datestamp;
  const isNews = filed === 'new' || isRedated;
  if (stored && !stored.deleted && isNews && isUpdate) doubt(changes, stored, rejection);
  const note = room === 'displaced' ? 'same-identifier' : undefined;
  return { outcome: filed === 'closed' ? 'unchanged' : 'quarantined', note };
}

/** Withholds the stored version's media if the refused one may have withdrawn their licence. */
export function doubt(changes: BatchChanges, stored: Holding, rejection: Rejection): void {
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
