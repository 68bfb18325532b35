// How an undone version is known when it comes again.
import type { Interpretation } from '../../formats/interpret.js';
import { isOfFindingAid, type Holding, type Undone } from '../../model/holding.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { Rejection } from '../../model/quarantine.js';
import type { BatchChanges } from '../batch-changes.js';
import type { Verdict } from '../batch.js';
import { originalHashOf, type Version } from '../holdings/versions.js';
import { rawHashOf } from '../quarantine/raw-hash.js';
import { contentDigest } from '../records/output.js';
import { restrictionBy } from './restrictions.js';

const MOST_VERSIONS = 12;

/** A deletion has no content, so only its date tells it from a later one. */
const deletionAt = ({ datestamp }: Pick<Holding, 'datestamp'>): string =>
  `deleted ${datestamp ?? ''}`;

/** A version is known by its bytes, which outlast a change of rules, and by its content. */
function digestsOf(
  hash: string | undefined,
  interpretation: Interpretation | Extract<Version, { type: 'record' }>,
  componentsDigest: string | undefined,
): string[] {
  try {
    const content =
      interpretation.reading && contentDigest(interpretation, false, componentsDigest);
    return [hash, content].filter(isDefined);
  } catch {
    // A writer fails on it, so only its bytes can tell.
    return [hash].filter(isDefined);
  }
}

export function digestsOfStored(holding: Holding, read: () => Interpretation): string[] {
  if (holding.deleted) return [deletionAt(holding)];
  return digestsOf(holding.originalHash, read(), holding.componentsDigest);
}

/** The latest first, so that the oldest are forgotten. */
export const latestVersions = (...lists: (string[] | undefined)[]): string[] =>
  distinct(lists.flatMap((list) => list ?? [])).slice(0, MOST_VERSIONS);

/** Even an unchanged version is then stored again: that the partner still sends it ends what the undo holds. */
export const awaitsPartner = (holding: Holding): boolean =>
  holding.undone !== undefined &&
  (holding.undone.restriction !== undefined || isOfFindingAid(holding));

/**
 * What is left of an undo when another version is accepted. A finding aid forgets its undone
 * versions: if one came again, what its components restrict would go unheard.
 */
export function undoneAfter(stored: Holding | undefined): Undone | undefined {
  if (!stored?.undone || isOfFindingAid(stored)) return undefined;
  const { runId, versions } = stored.undone;
  return versions.length > 0 ? { runId, versions } : undefined;
}

/** A deletion takes none of this back, and its undo must still know it. */
export function whatStaysClosed(stored: Holding): Partial<Holding> {
  const { refusedFor, internalMarks, undone } = stored;
  return { refusedFor, internalMarks, ...(undone?.restriction && { undone }) };
}

function keepStored(
  { batch, seen }: BatchChanges,
  stored: Holding,
  note: Verdict['note'],
): Verdict {
  if (!batch.reprocess) seen.push(stored);
  return { outcome: 'unchanged', note };
}

/** The verdict on a version that must not replace what an undo has restored. */
export function refuseUndone(
  changes: BatchChanges,
  stored: Holding,
  sent: Version,
): Verdict | undefined {
  const { work, batch } = changes;
  const { undone } = stored;
  if (!undone) return undefined;
  const { restriction, versions, runId } = undone;
  const predates =
    sent.type === 'record' && sent.arrived
      ? (sent.arrived.runId ?? 0) < runId
      : (sent.datestamp ?? NaN) < (restriction?.datestamp ?? NaN) && !batch.acceptOlder;
  if (restriction && predates) return keepStored(changes, stored, 'older');
  if (batch.reprocess === true || batch.acceptUndone === true) return undefined;
  if (sent.type === 'deleted') {
    return versions.includes(deletionAt(sent)) ? keepStored(changes, stored, 'undone') : undefined;
  }
  if (versions.length === 0) return undefined;
  const digests = digestsOf(originalHashOf(sent), sent, sent.componentsDigest);
  if (!digests.some((digest) => versions.includes(digest))) return undefined;

  // A version that came in between may have opened what this one restricts.
  if (!stored.deleted && !restriction) {
    const later = { ...sent, faults: [] };
    const added = restrictionBy(work.interpretation(stored), later, sent, work.tx.now);
    if (added) {
      work.put({ ...stored, undone: { ...undone, restriction: added } });
      changes.touched.add(stored.recordId);
    }
  }
  return keepStored(changes, stored, 'undone');
}

/** The verdict on a refused version whose quarantine entry an undo has removed. */
export function refuseUndoneRejection(
  changes: BatchChanges,
  stored: Holding,
  { raw }: Rejection,
): Verdict | undefined {
  const { acceptUndone, reprocess } = changes.batch;
  if (acceptUndone === true || reprocess === true) return undefined;
  const isUndone = stored.undone?.versions.includes(rawHashOf(raw));
  return isUndone ? keepStored(changes, stored, 'undone') : undefined;
}

/** A complete list lacked it once, that was undone, and the partner has not listed it since. */
export const staysUnlisted = ({ undone, seen }: Holding): boolean => undone?.unlistedAfter === seen;
