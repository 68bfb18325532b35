import { interpret } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import { isHeld, isReturned, type Holding } from '../../model/holding.js';
import type { Fault, Rejection } from '../../model/quarantine.js';
import type { Policy } from '../../model/source.js';
import type { Tables } from '../../store/backend.js';
import type { BatchChanges } from '../batch-changes.js';
import type { StoredEntry, Verdict } from '../batch.js';
import { storedRejection } from '../quarantine/stored.js';
import { logGivenRights } from '../rulings/make.js';
import { putInDoubt } from './refuse.js';

// How a stored version is judged again, after a change of the policy or of its rulings.

/** Holdings' own originals under this policy. */
export async function* storedEntries(
  tables: Tables,
  holdings: Holding[],
  policy: Policy,
): AsyncGenerator<StoredEntry> {
  const texts = await tables.originals(holdings);
  for (const [index, holding] of holdings.entries()) {
    const interpretation = interpret(storedOriginal(holding, texts[index]), policy);
    const [fault, ...others]: Fault[] = interpretation.faults;
    // A copy was taken as it was, and only the operator's rights policy can turn against it.
    const isExcused = holding.isCopy && interpretation.reading && !interpretation.decision.refusal;
    const refusal =
      fault && !isExcused
        ? storedRejection(holding, interpretation, [fault, ...others])
        : undefined;
    yield { type: 'stored', identifier: holding.identifier, interpretation, refusal };
  }
}

export const lacksRights = (refusal: Rejection | undefined): boolean =>
  refusal?.faults.some(({ cause }) => cause === 'rights') ?? false;

/**
 * If today's policy refuses it, it ends as a failed update does. But one that had its statement
 * from a ruling, which has been lifted, is no last good version: it leaves the public. Nor is one
 * that was skipped, since it never had to pass the gate.
 */
export async function reconsider(
  changes: BatchChanges,
  entry: StoredEntry,
  isSkipped?: true,
): Promise<Verdict> {
  const { work, quarantine } = changes;
  const { identifier, interpretation, ruling } = entry;
  const stored = changes.stored(identifier);
  if (!stored || !isHeld(stored)) return {};
  if (ruling) await logGivenRights(work, stored.recordId, ruling, interpretation.reading);
  const isRuled = changes.rightsRuling(stored) !== undefined;
  const wasRuled =
    !isRuled && work.rulingsOf(stored.recordId).some(({ kind }) => kind === 'rights');
  const isRefused = entry.refusal?.faults.some(({ cause }) => cause !== 'rights' || !isRuled);
  const refusal = isRefused ? entry.refusal : undefined;
  changes.touched.add(stored.recordId);
  if (refusal && (isReturned(stored) || stored.isSkipped || (wasRuled && lacksRights(refusal)))) {
    work.put({ ...stored, deleted: true, reserved: true, isSkipped: undefined });
    quarantine.fileReturned(stored, refusal);
    return { outcome: 'quarantined' };
  }

  const waiting = quarantine.entryOf(identifier);
  const hasLater = waiting !== undefined && !waiting.isStored;
  const holding: Holding = {
    ...stored,
    deleted: false,
    reserved: undefined,
    refusedFor: hasLater ? stored.refusedFor : undefined,
    isSkipped,
    policyDigest: work.policyDigest(stored),
    inDoubt: hasLater && waiting.status !== 'resolved' ? stored.inDoubt : undefined,
  };
  work.put(holding, interpretation);
  if (refusal) putInDoubt(changes, holding, refusal);
  else if (waiting?.isStored) {
    // A corrected entry stays, so that the partner's faulty text does not open it again.
    if (waiting.correctedAs === undefined) quarantine.remove(waiting.id);
    else quarantine.resolve(waiting.id, waiting.correctedAs);
  }
  if (refusal && !hasLater && quarantine.file(refusal) !== 'closed') {
    return { outcome: 'quarantined' };
  }
  const verdict: Verdict = { outcome: 'unchanged' };
  changes.provisional.push([verdict, stored.recordId]);
  return verdict;
}
