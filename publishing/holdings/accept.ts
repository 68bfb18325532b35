import { holdingKeyOf, type Holding } from '../../model/holding.js';
import type { BatchChanges } from '../batch-changes.js';
import type { RecordEntry, Verdict } from '../batch.js';
import { logGivenRights, statementsIn } from '../rulings/make.js';
import {
  awaitsPartner,
  refuseUndone,
  undoneAfter,
  whatStaysClosed,
} from '../undo/undone-versions.js';
import { awaitsComponents } from './finding-aids.js';
import { recordFor, relativesOf, type Arrival } from './identity.js';
import {
  compare,
  hasSameUpstream,
  originalHashOf,
  type Comparison,
  type Version,
} from './versions.js';

// How an accepted record, or a deletion, changes the source's holdings.

/** A live header with no setSpec takes its record out of all sets. Without a header, the stored sets stay. */
function setsOf({ batch }: BatchChanges, entry: Version, stored?: Holding): string[] | undefined {
  const { type, setSpecs } = entry;
  if (setSpecs?.length) return setSpecs;
  return setSpecs && type === 'record' && !batch.reprocess ? undefined : stored?.setSpecs;
}

/** The common case, in which there is nothing to do: the same bytes under the same policy. */
export function isKnown(changes: BatchChanges, entry: Version, isSkipped?: true): boolean {
  const stored = changes.stored(entry.identifier);
  if (!stored || stored.isCopy || stored.datestamp !== entry.datestamp) return false;
  if (entry.type === 'deleted') return stored.deleted && !stored.reserved;
  return (
    !(changes.batch.reprocess ?? entry.refusal ?? entry.ruling ?? entry.corrects) &&
    !stored.deleted &&
    !stored.inDoubt &&
    !awaitsPartner(stored) &&
    stored.isSkipped === isSkipped &&
    stored.componentsDigest === entry.componentsDigest &&
    stored.internalDigest === entry.internalDigest &&
    stored.policyDigest === changes.work.policyDigest(stored) &&
    String(stored.setSpecs) === String(setsOf(changes, entry, stored)) &&
    hasSameUpstream(stored.provenance, entry.provenance) &&
    stored.originalHash === originalHashOf(entry)
  );
}

/** Notes that the partner still lists a holding that is known. */
export function confirm(changes: BatchChanges, entry: Version): Verdict {
  const { reprocess, pass } = changes.batch;
  const stored = changes.stored(entry.identifier);
  if (stored && !reprocess && stored.seen !== pass) {
    stored.seen = pass;
    changes.seen.push(stored);
  }
  changes.quarantine.clear(entry.identifier, entry.datestamp);
  return { outcome: entry.type === 'deleted' ? 'deleted' : 'unchanged' };
}

/** A DocStore's copy of this record, which the first source to send it takes over. */
export function copyOf({ work }: BatchChanges, arrival: Arrival): Holding | undefined {
  return relativesOf(work, arrival).find((holding) => holding.isCopy);
}

/** Stores a version in place of what the source held, unless the stored one is to be preferred. */
export async function accept(
  changes: BatchChanges,
  entry: Version,
  isSkipped?: true,
): Promise<Verdict> {
  const { work, batch, quarantine } = changes;
  const arrival = changes.arrival(entry);
  const own = work.holding(arrival);
  const stored = own ?? copyOf(changes, arrival);
  if (stored) await work.loadOriginals([stored]);
  const undone = own && refuseUndone(changes, own, entry);
  if (undone) return undone;
  const isTakeover = stored?.isCopy === true;
  const comparison: Comparison = stored
    ? compare(work, batch, isTakeover ? { ...stored, datestamp: undefined } : stored, entry)
    : { same: false };
  const { competingVersions, note } = comparison;
  if (stored && comparison.refusal) {
    if (batch.reprocess) quarantine.clear(entry.identifier, entry.datestamp);
    else if (note) work.put({ ...stored, competingVersions });
    return comparison.refusal;
  }

  const { id, emptied } = await recordFor(work, arrival);
  // A source's own version replaces every DocStore copy in the record, even one that has just been merged in.
  for (const other of work.copiesOf(id)) {
    if (holdingKeyOf(other) !== holdingKeyOf(arrival)) work.remove(other);
  }
  const isSame = stored !== undefined && comparison.same;
  const isOlder = (entry.datestamp ?? NaN) < (stored?.datestamp ?? NaN);
  const keepsChain = isSame && hasSameUpstream(stored.provenance, entry.provenance);
  if (isTakeover && keepsChain) changes.takenOver.add(id);
  for (const each of [id, ...emptied]) changes.touched.add(each);
  const arrived = entry.type === 'record' ? entry.arrived : undefined;
  const holding: Holding = {
    sourceId: batch.sourceId,
    identifier: entry.identifier,
    recordId: id,
    deleted: entry.type === 'deleted',
    // A deleted header has no provenance of its own, so it keeps that of the record.
    provenance:
      stored && (keepsChain || entry.type === 'deleted') ? stored.provenance : entry.provenance,
    datestamp: isSame && isOlder ? stored.datestamp : entry.datestamp,
    setSpecs: setsOf(changes, entry, own),
    runId: isSame ? stored.runId : (arrived?.runId ?? batch.run?.id),
    seen: arrived ? Math.max(arrived.seen, stored?.seen ?? 0) : batch.pass,
    competingVersions,
    isSkipped,
    undone: undoneAfter(own),
  };
  if (entry.type === 'deleted') {
    // The last original stays with the holding, unless it was only a copy's.
    const kept = own && !isTakeover && { reader: own.reader, originalHash: own.originalHash };
    work.put({ ...holding, ...kept, ...(own && whatStaysClosed(own)) });
    quarantine.clear(entry.identifier, entry.datestamp);
    return { outcome: 'deleted', note };
  }
  if (isSame && (isTakeover || stored.continuesCopy)) holding.continuesCopy = true;
  await storeRecord(changes, entry, holding, own);

  const isNew = !stored || (stored.deleted && !stored.reader);
  const outcome = isNew ? 'created' : keepsChain ? 'unchanged' : 'updated';
  const verdict: Verdict = { outcome, note };
  const said = changes.rightsRuling(entry)?.partnerSaid;
  if (said && !isSame && String(said) !== String(statementsIn(entry.reading))) {
    verdict.note = 'rights-conflict';
  }
  if (outcome === 'unchanged') changes.provisional.push([verdict, id]);
  return verdict;
}

async function storeRecord(
  changes: BatchChanges,
  entry: RecordEntry,
  holding: Holding,
  earlier: Holding | undefined,
): Promise<void> {
  const { work, quarantine } = changes;
  const { original, part, corrects, prepared } = entry;
  holding.reader = original.reader;
  // Only a later run would compare it, and hashing is a large part of a dry run's work.
  holding.originalHash = changes.isDryRun ? undefined : originalHashOf(entry);
  holding.policyDigest = work.policyDigest(holding);
  holding.part = part;
  holding.componentsDigest = entry.componentsDigest;
  holding.isIncomplete = awaitsComponents(changes, entry, earlier) || undefined;
  if (entry.componentsDigest !== earlier?.componentsDigest) changes.delivered.add(holding.recordId);
  holding.internalDigest = entry.internalDigest;
  holding.internalMarks = entry.internalMarks;
  holding.elsewhere = entry.elsewhere;
  const signature = entry.correctedBy && { ...entry.correctedBy, at: work.tx.now };
  holding.correctedBy = signature && { ...signature, entryId: corrects };
  const isNew = !earlier || earlier.originalHash !== holding.originalHash;
  if (prepared?.published && holding.provenance === entry.provenance) {
    work.publishedAhead.set(holding, prepared.published);
  }
  // The entry itself, since a copy would make a prepared one read its original again.
  work.put(holding, Object.assign(entry, { faults: [] }), isNew);
  if (corrects) quarantine.resolve(corrects, entry.identifier, signature);
  else quarantine.clear(entry.identifier, entry.datestamp);
  if (entry.ruling) await logGivenRights(work, holding.recordId, entry.ruling, entry.reading);
  if (part && (!earlier || earlier.deleted))
    await changes.succession.admit(entry, holding.recordId);
}
