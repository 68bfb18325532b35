import { fingerprint } from '../model/hash.js';
import { COPIED, type Holding } from '../model/holding.js';
import { compareText, distinct } from '../model/lists.js';
import type { Provenance } from '../model/provenance.js';
import type { Batch, DeletedEntry, RecordEntry, Verdict } from './batch.js';
import { contentDigest, renderingsDigest } from './output.js';
import type { UnitOfWork } from './unit-of-work.js';

// Which of two versions under one identifier is kept.

export type Version = RecordEntry | DeletedEntry;

/** Sorts below every digest, so a live version beats a deletion of the same date. */
const DELETION = '';
const MOST_RIVALS = 50;

export function originalHashOf({ original, part, edition, elsewhere }: RecordEntry): string {
  return fingerprint(original.text, part ? JSON.stringify([part, elsewhere]) : edition);
}

/** The first hop is left out: a new `harvestDate`, datestamp or address there changes nothing. */
function upstream(chain: Provenance): string {
  return JSON.stringify(chain.slice(1).map((hop) => [hop.baseUrl, hop.identifier]));
}

export function hasSameUpstream(stored: Provenance, sent: Provenance): boolean {
  if (sent.length === 1 && stored.length === 1) return true;
  return sent.length === 0 || (stored.length > 0 && upstream(stored) === upstream(sent));
}

export interface Comparison {
  /** The content is what is stored already. */
  same: boolean;
  /** Present when the stored version stays. */
  refusal?: Verdict;
  note?: Verdict['note'];
  rivals?: string[];
}

function digestOf(version: Version): string {
  if (version.type === 'deleted') return DELETION;
  return contentDigest(version, version.part !== undefined, version.edition);
}

/**
 * Within one pass the later datestamp wins, then the greater digest, so the order of arrival never
 * matters. The loser is remembered: when it comes again it waits for the end of the pass, and so
 * does not displace the winner for a moment and restamp the record twice.
 */
export function compare(
  work: UnitOfWork,
  batch: Batch,
  stored: Holding,
  sent: Version,
): Comparison {
  const part = sent.type === 'record' ? sent.part : undefined;
  let [ours, theirs] = [DELETION, digestOf(sent)];
  if (!stored.deleted && stored.reader === COPIED && sent.type === 'record') {
    [ours, theirs] = [renderingsDigest(work.open(stored)), renderingsDigest(sent)];
  } else if (!stored.deleted) {
    ours = contentDigest(work.open(stored), stored.part !== undefined, stored.edition);
  }
  const { rivals } = stored;
  if (ours === theirs) return { same: true, rivals };
  if (part) return { same: false };

  const outcome = sent.type === 'deleted' ? 'deleted' : 'unchanged';
  const age = (sent.datestamp ?? NaN) - (stored.datestamp ?? NaN);
  if (batch.reprocess) {
    // What waited in the quarantine may be older than what has passed since.
    const isStale = age < 0 && !stored.inDoubt;
    return { same: false, refusal: isStale ? { outcome, note: 'older' } : undefined };
  }
  if (stored.seen === batch.pass) {
    const wins = (age || compareText(theirs, ours)) > 0;
    const losers = distinct([wins ? ours : theirs, ...(rivals ?? [])]).slice(0, MOST_RIVALS);
    const refusal: Verdict | undefined = wins ? undefined : { outcome, note: 'conflict' };
    return { same: false, refusal, note: 'conflict', rivals: losers };
  }
  if (rivals?.includes(theirs) && !batch.settle) {
    return { same: false, refusal: { deferred: true }, rivals };
  }
  if (age < 0 && !batch.acceptOlder) {
    return { same: false, refusal: { outcome, note: 'older' }, rivals };
  }
  return { same: false, rivals: rivals?.filter((rival) => rival !== theirs) };
}
