import { partIdentifier, type Holding, type InternalMark } from '../../model/holding.js';
import type { Rejection } from '../../model/quarantine.js';
import { restrictionsOf } from '../../model/rights/compare.js';
import type { BatchChanges } from '../batch-changes.js';
import type { RejectedEntry, Verdict } from '../batch.js';
import { hasNewWording, newMarks } from '../undo/restrictions.js';
import { refuseUndoneRejection } from '../undo/undone-versions.js';

// How a refused record changes the quarantine, and the version that is stored.

/** What could be read of a refused record. */
type Said = Pick<RejectedEntry, 'wordings' | 'internalMarks'>;

/** It marks a whole component that is known by its key. */
const isOfComponent = ({ digest }: InternalMark): boolean => digest === undefined;

/** Files a refused record. The last good version stays public. */
export function refuse(changes: BatchChanges, sent: Rejection, said: Said = {}): Verdict {
  const { batch, quarantine } = changes;
  const rejection = quarantine.asFiled(sent);
  const known = quarantine.holderOf(rejection);
  // A curator's correction that still fails must not replace what the partner sent.
  if (batch.correction || (batch.reprocess && !known)) return { outcome: 'quarantined' };
  const { identifier } = rejection;
  const stored = identifier === undefined ? undefined : changes.stored(identifier);
  const marks = stored ? newMarks(stored, said) : [];
  // What any other mark covers cannot be told in the stored version, and it may be a scan.
  const hasOtherMarks = !marks.every(isOfComponent);
  const refusedFor =
    (stored && closingCause(changes, stored, rejection, said.wordings)) ??
    (hasOtherMarks ? 'restriction' : undefined);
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
    let noted = refusedFor && !isInternal ? { ...stored, refusedFor } : stored;
    if (marks.length > 0) {
      noted = { ...noted, internalMarks: [...(stored.internalMarks ?? []), ...marks] };
    }
    if (!stored.deleted) {
      for (const { key } of said.internalMarks?.filter(isOfComponent) ?? []) {
        changes.markedInternal.push(partIdentifier(stored.identifier, key));
      }
      putInDoubt(changes, hasOtherMarks ? { ...noted, inDoubt: true } : noted, rejection);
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
export function putInDoubt(changes: BatchChanges, stored: Holding, rejection: Rejection): void {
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
