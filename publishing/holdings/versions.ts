import type { Interpreted } from '../../formats/interpret.js';
import { digestOf } from '../../formats/original.js';
import { fingerprint } from '../../model/hash.js';
import type { Holding } from '../../model/holding.js';
import { compareText, distinct } from '../../model/lists.js';
import type { Provenance } from '../../model/provenance.js';
import type { Batch, DeletedEntry, RecordEntry, Structure, Verdict } from '../batch.js';
import { UnwritableRecords } from '../quarantine/unwritable.js';
import { contentDigest, renderingsDigest } from '../records/output.js';
import type { UnitOfWork } from '../unit-of-work.js';

// Which of two versions under one identifier is kept.

export type Version = RecordEntry | DeletedEntry;

/** Sorts below every digest, so a live version beats a deletion of the same date. */
const DELETION = '';
const MOST_COMPETING = 50;

type Hashed = Structure & Pick<RecordEntry, 'original' | 'prepared'>;

const hashes = new WeakMap<Hashed, string>();

export function originalHashOf(entry: Hashed): string {
  const { original, part, componentsDigest, elsewhere, prepared } = entry;
  if (!part && componentsDigest === undefined) return prepared?.originalHash ?? digestOf(original);
  const hash =
    hashes.get(entry) ??
    fingerprint(original.text, part ? JSON.stringify([part, elsewhere]) : componentsDigest);
  hashes.set(entry, hash);
  return hash;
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
  competingVersions?: string[];
}

/** Differs from every digest, so that a stored version which cannot be read is replaced. */
const UNREADABLE = ' ';

/** The digests of the stored and the sent version. Throws `UnwritableRecords` for the sent one. */
function digestsOf(work: UnitOfWork, stored: Holding, sent: Version): [string, string] {
  // A copy is in another format than the partner's own, so only their output can be compared.
  const byOutput = stored.isCopy && !stored.deleted && sent.type === 'record';
  const digestFor = (interpreted: Interpreted, { part, componentsDigest }: Structure): string =>
    byOutput
      ? renderingsDigest(interpreted)
      : contentDigest(interpreted, part !== undefined, componentsDigest);
  let [ours, theirs] = [DELETION, DELETION];
  try {
    if (sent.type === 'record') theirs = digestFor(sent, sent);
  } catch (error) {
    throw new UnwritableRecords(new Map([[sent.identifier, error]]));
  }
  if (stored.deleted) return [ours, theirs];
  try {
    const interpretation = work.interpretation(stored);
    ours = interpretation.reading ? digestFor(interpretation, stored) : UNREADABLE;
  } catch {
    ours = UNREADABLE;
  }
  return [ours, theirs];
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
  const [ours, theirs] = digestsOf(work, stored, sent);
  const { competingVersions } = stored;
  if (ours === theirs) return { same: true, competingVersions };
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
    const losers = distinct([wins ? ours : theirs, ...(competingVersions ?? [])]).slice(
      0,
      MOST_COMPETING,
    );
    const refusal: Verdict | undefined = wins ? undefined : { outcome, note: 'conflict' };
    return { same: false, refusal, note: 'conflict', competingVersions: losers };
  }
  if (competingVersions?.includes(theirs) && !batch.settle) {
    return { same: false, refusal: { deferred: true }, competingVersions };
  }
  if (age < 0 && !batch.acceptOlder) {
    return { same: false, refusal: { outcome, note: 'older' }, competingVersions };
  }
  return {
    same: false,
    competingVersions: competingVersions?.filter((digest) => digest !== theirs),
  };
}
