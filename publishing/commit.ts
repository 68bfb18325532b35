import { hasParts, type Holding } from '../model/holding.js';
import { distinct, isDefined } from '../model/lists.js';
import type { Rejection } from '../model/quarantine.js';
import type { Transaction } from '../store/backend.js';
import { BatchChanges } from './batch-changes.js';
import {
  identifierOf,
  rejectionOf,
  type Batch,
  type BatchResult,
  type Entry,
  type RecordEntry,
  type Verdict,
} from './batch.js';
import { accept, confirm, copyOf, isKnown } from './holdings/accept.js';
import {
  endFindingAid,
  endFormerFindingAid,
  withdrawMarkedInternal,
} from './holdings/finding-aids.js';
import { loadRelatives, type Arrival } from './holdings/identity.js';
import { reconsider } from './holdings/reconsider.js';
import { refuse } from './holdings/refuse.js';
import { isSkippedByRule, skip } from './holdings/skip.js';
import { Publisher } from './records/publisher.js';
import { watchOutput } from './undo/output-changes.js';
import { wordingsOf } from './undo/restrictions.js';
import type { Recorder } from './unit-of-work.js';

/**
 * Applies a batch to the holdings and the quarantine, and publishes the records that it touched.
 * A dry run comes the same way, with a transaction that keeps nothing.
 */
export async function commitBatch(
  tx: Transaction,
  batch: Batch,
  isDryRun = false,
  recorder?: Recorder,
): Promise<BatchResult> {
  const changes = await BatchChanges.open(tx, batch, isDryRun, recorder);
  const identifiers = await load(changes);
  const findingAids = identifiers.map((each) => changes.stored(each)).filter(hasParts);

  const verdicts: Verdict[] = [];
  for (const entry of batch.entries) verdicts.push(await apply(changes, entry));
  await changes.quarantine.flush(recorder);
  const recordOutput = await watchOutput(changes);
  const restamped = await publishTouched(changes);
  await recordOutput(restamped);
  await tx.markSeen(changes.seen, batch.pass);

  let withdrawn = await withdrawMarkedInternal(changes, restamped);
  for (const [index, entry] of batch.entries.entries()) {
    if (entry.type !== 'end-of-parts') continue;
    withdrawn += await endFindingAid(changes, entry, verdicts[index] ?? {}, restamped);
  }
  for (const former of findingAids.filter(isDefined)) {
    withdrawn += await endFormerFindingAid(changes, former, restamped);
  }
  return { verdicts, restamped: restamped.size, withdrawn };
}

/** Undefined for an entry that can change no holding's place among the records. */
function arrivalOf(changes: BatchChanges, entry: Entry): Arrival | undefined {
  if (entry.type === 'stored') return changes.stored(entry.identifier);
  if (entry.type !== 'record' && entry.type !== 'deleted') return undefined;
  const isSkipped = (entry.type === 'record' && isSkippedByRule(entry)) || undefined;
  return isKnown(changes, entry, isSkipped) ? undefined : changes.arrival(entry);
}

/** Loads all that the entries will look at, in a few queries. Gives the identifiers that they name. */
async function load(changes: BatchChanges): Promise<string[]> {
  const { work } = changes;
  const { entries } = changes.batch;
  const identifiers = distinct(entries.map(identifierOf).filter(isDefined));
  const roots = entries.map((entry) => (entry.type === 'record' ? entry.part?.root : undefined));
  const named = [...identifiers, ...distinct(roots.filter(isDefined))];
  await work.loadHoldings(named.map((identifier) => changes.keyOf(identifier)));

  const arrivals: Arrival[] = [];
  for (const entry of entries) {
    const arrival = arrivalOf(changes, entry);
    if (arrival) arrivals.push(arrival);
  }
  await loadRelatives(work, arrivals);

  const replaced: (Holding | undefined)[] = [];
  for (const each of arrivals) replaced.push(work.holding(each), copyOf(changes, each));
  const refused = entries.filter(rejectionOf).map(identifierOf);
  const doubted = refused.filter(isDefined).map((identifier) => changes.stored(identifier));
  await work.loadOriginals([...replaced, ...doubted].filter(isDefined));
  return identifiers;
}

/** Whether a curator's statement lets in this record, which lacks only that. */
function isReleased(changes: BatchChanges, entry: RecordEntry, refusal: Rejection): boolean {
  const { quarantine, batch } = changes;
  // A record that a rule skips may lack more than a statement.
  if (refusal.faults.some(({ cause }) => cause !== 'rights')) return false;
  if (entry.ruling) return true;
  // A ruling on another record that has the same identifier gives this one no statement.
  if (!changes.rightsRuling(entry) || quarantine.isDisplaced(refusal)) return false;
  // Nor does the text that a curator has corrected replace her correction.
  return batch.reprocess === true || quarantine.holderOf(refusal)?.correctedAs === undefined;
}

function applyRecord(changes: BatchChanges, entry: RecordEntry): Verdict | Promise<Verdict> {
  const { refusal } = entry;
  if (refusal && !isReleased(changes, entry, refusal))
    return refuse(changes, refusal, { ...entry, wordings: wordingsOf(entry.reading) });
  return isKnown(changes, entry) ? confirm(changes, entry) : accept(changes, entry);
}

function apply(changes: BatchChanges, entry: Entry): Verdict | Promise<Verdict> {
  const later: Verdict = changes.batch.settle ? {} : { deferred: true };
  switch (entry.type) {
    case 'rejected':
      return refuse(changes, entry.rejection, entry);
    case 'skipped':
      if (entry.waitedIn !== undefined) changes.quarantine.remove(entry.waitedIn);
      return { outcome: 'skipped' };
    case 'end-of-parts':
      return changes.isCurrent(entry.root, entry.componentsDigest) ? {} : later;
    case 'deleted':
      return isKnown(changes, entry) ? confirm(changes, entry) : accept(changes, entry);
    case 'stored':
      if (!isSkippedByRule(entry)) return reconsider(changes, entry);
      return skip(changes, entry, () => reconsider(changes, entry));
    case 'record':
      if (entry.part && !changes.isCurrent(entry.part.root, entry.componentsDigest)) return later;
      if (isSkippedByRule(entry)) return skip(changes, entry, () => applyRecord(changes, entry));
      if (!entry.isBelowSkipped) return applyRecord(changes, entry);
      return Promise.resolve(applyRecord(changes, entry)).then(() => ({ outcome: 'skipped' }));
  }
}

/** Gives the records whose datestamp moved. A dry run renders only what a verdict depends on. */
async function publishTouched(changes: BatchChanges): Promise<Set<string>> {
  const { work, provisional, touched, takenOver, delivered, isDryRun } = changes;
  const ids = isDryRun ? distinct(provisional.map(([, id]) => id)) : [...touched];
  const publisher = new Publisher(work);
  const restamped = await publisher.republish(ids, { takenOver, delivered });
  for (const [verdict, id] of provisional) {
    verdict.rejection = publisher.failures.get(id);
    if (verdict.rejection) verdict.outcome = 'quarantined';
    else if (restamped.has(id)) verdict.outcome = 'updated';
  }
  return restamped;
}
