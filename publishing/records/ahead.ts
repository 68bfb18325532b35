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

type SentRecord = Sent & Interpreted;

function render(
  record: SentRecord,
  sourceName: string,
  policy: Policy,
): PublishedAhead | undefined {
  const { provenance, original } = record;
  const at = currentTime();
  const candidate = {
    sourceName,
    provenance,
    deleted: false,
    read: () => forPublishing(record, policy),
  };
  const { body, withheld, inheritance, nextChange } = publish([candidate], [], () => policy, at);
  if (!body) return undefined;
  const rendered = renderPublic(body, withheld, record, record);
  const policyDigest = policyDigestOf(original.reader, policy);
  return { sourceName, policyDigest, at, rendered, inheritance, nextChange };
}

function encode(ahead: PublishedAhead, { original }: SentRecord): PublishedAhead {
  const { rendered, sourceName } = ahead;
  const { output, sourceIdentifier } = rendered;
  rendered.digest = publicDigest(sourceName, undefined, output.json, output);
  output.encoded = encodeRecord(original.text, output, sourceIdentifier);
  return ahead;
}

/** The commit then meets the same failure, and handles it. */
function unlessItFails<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** One for each record, or undefined. Each step runs for all, so that its code stays in the processor's cache. */
export function publishAhead(
  records: readonly SentRecord[],
  sourceName: string,
  policy: Policy,
): (PublishedAhead | undefined)[] {
  const rendered = records.map((record) => unlessItFails(() => render(record, sourceName, policy)));
  return records.map((record, at) => {
    const ahead = rendered[at];
    return ahead && unlessItFails(() => encode(ahead, record));
  });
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
