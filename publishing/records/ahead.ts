import { forPublishing } from '../../formats/candidate.js';
import type { Interpreted } from '../../formats/interpret.js';
import { publish } from '../../model/publish.js';
import type { Policy } from '../../model/source.js';
import { currentTime } from '../../model/time.js';
import { encodeRecord } from '../../store/encode-record.js';
import type { PublishedAhead, Sent } from '../batch.js';
import { policyDigestOf } from '../policy-digest.js';
import type { UnitOfWork } from '../unit-of-work.js';
import type { Contender } from './contenders.js';
import { publicDigest } from './new-version.js';
import { renderPublic } from './rendered.js';

// A worker thread publishes a record ahead of its commit, and cannot see the store. So it assumes
// the usual case, and the transaction uses its result only where that is the case.

/** Undefined if a writer fails on it. The commit then meets the same failure, and handles it. */
export function publishAhead(
  entry: Sent & Interpreted,
  sourceName: string,
  policy: Policy,
): PublishedAhead | undefined {
  const { provenance, original } = entry;
  const at = currentTime();
  const candidate = {
    sourceName,
    provenance,
    deleted: false,
    read: () => forPublishing(entry, policy),
  };
  try {
    const { body, withheld, inheritance, nextChange } = publish([candidate], [], () => policy, at);
    if (!body) return undefined;
    const rendered = renderPublic(body, withheld, entry, entry);
    rendered.digest = publicDigest(sourceName, undefined, rendered.output.json, rendered.output);
    const { output, sourceIdentifier } = rendered;
    output.encoded = encodeRecord(original.text, output, sourceIdentifier);
    const policyDigest = policyDigestOf(original.reader, policy);
    return { sourceName, policyDigest, at, rendered, inheritance, nextChange };
  } catch {
    return undefined;
  }
}

/** What was published ahead for a record's winning holding, unless it is stale. */
export function publishedAhead(work: UnitOfWork, winner: Contender): PublishedAhead | undefined {
  const { holding } = winner;
  const ahead = work.publishedAhead.get(holding);
  if (!ahead) return undefined;
  const { now } = work.tx;
  const isAsAssumed =
    work.rulingsOf(holding.recordId).length === 0 &&
    !(winner.inDoubt ?? winner.isSkipped ?? holding.continuesCopy) &&
    ahead.sourceName === winner.sourceName &&
    ahead.policyDigest === work.policyDigest(holding) &&
    ahead.at <= now &&
    now < (ahead.nextChange ?? Infinity);
  return isAsAssumed ? ahead : undefined;
}
