import type { Holding } from '../model/holding.js';
import type { Rejection } from '../model/quarantine.js';
import { restrictionsOf } from '../model/rights.js';
import type { BatchChanges } from './batch-changes.js';
import type { Verdict } from './batch.js';
import { hasNewWording } from './undo/restrictions.js';
import { refuseUndoneRejection } from './undo/undone-versions.js';

// How a refused record changes the quarantine, and the version that is stored.

/** Files a refused record. The last good version stays public. `wordings` are its words on rights. */
export function refuse(changes: BatchChanges, sent: Rejection, wordings?: string[]): Verdict {
  const { batch, quarantine } = changes;
  const rejection = quarantine.asFiled(sent);
  const known = quarantine.holderOf(rejection);
  // A curator's correction that still fails must not replace what the partner sent.
  if (batch.correction || (batch.reprocess && !known)) return { outcome: 'quarantined' };
  const { identifier } = rejection;
  const stored = identifier === undefined ? undefined : changes.stored(identifier);
  const refusedFor = stored && closingCause(changes, stored, rejection, wordings);
  const undone = stored && !refusedFor && refuseUndoneRejection(changes, stored, rejection);
  if (undone) return undone;
  const room = quarantine.makeRoom(rejection);
  if (room === 'superseded') return { outcome: 'quarantined', note: 'conflict' };
  if (known?.correctedAs !== undefined) changes.seen.push(changes.keyOf(known.correctedAs));
  const filed = quarantine.file(rejection);
  const age = (rejection.datestamp ?? NaN) - (stored?.datestamp ?? NaN);
  const isUpdate = stored?.seen === batch.pass ? age > 0 : !(age < 0) || batch.acceptOlder;
  // A version that was older than the stored one may be the later one under its new datestamp.
  const isRedated = known?.correctedAs === undefined && known?.datestamp !== rejection.datestamp;
  const isNews = filed === 'new' || isRedated;
  if (stored && isNews && isUpdate) {
    const isInternal = stored.refusedFor === 'internal';
    const noted = refusedFor && !isInternal ? { ...stored, refusedFor } : stored;
    if (!stored.deleted) {
      doubt(changes, noted, rejection);
      changes.work.recorder?.updateRefused();
    } else if (noted !== stored) changes.work.put(noted);
  }
  const note = room === 'displaced' ? 'same-identifier' : undefined;
  return { outcome: filed === 'closed' ? 'unchanged' : 'quarantined', note };
}

/** What a refused version says that no undo may take back, neither of its own run nor of an earlier. */
function closingCause(
  changes: BatchChanges,
  stored: Holding,
  rejection: Rejection,
  wordings: string[] | undefined,
): Holding['refusedFor'] {
  if (stored.reader === undefined) return undefined;
  const causes = rejection.faults.map((fault) => fault.cause);
  if (causes.includes('internal')) return 'internal';
  if (causes.includes('unprocessable') || isStricter(changes, rejection, stored)) {
    return 'restriction';
  }
  if (!causes.includes('rights')) return undefined;
  const { reading } = changes.work.interpretation(stored);
  return reading && wordings && !hasNewWording(reading, wordings) ? undefined : 'restriction';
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
