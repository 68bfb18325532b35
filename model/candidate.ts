import type { Content } from './content.js';
import { compareText } from './lists.js';
import type { Provenance } from './provenance.js';
import type { RightsDecision } from './rights/decide.js';
import type { RightsClaims } from './rights/claims.js';
import type { Alteration } from './rules/alteration.js';

/** What a holding's original says. */
export interface CandidateReading {
  content: Content;
  rights: RightsClaims;
  /** What `rights` alone come to, before any ruling and any unit above the record. */
  decision?: RightsDecision;
  /** Present, as `readWithout` is, when a selector or a rule has changed the record. */
  alteration?: Alteration;
  /** Reads the original again, in ways that can make no value from these addresses. */
  readWithout?: (addresses: string[]) => Content[];
}

/** What the publishing rule needs of a holding. */
export interface Candidate {
  sourceName: string;
  provenance: Provenance;
  deleted: boolean;
  /** A later version failed the gate over its rights. */
  inDoubt?: boolean;
  /** The restricting statement of a later version, which was undone. */
  laterStatement?: string;
  /** A component whose finding aid has a newer version, which has not reached it yet. */
  isOutdated?: boolean;
  /** Addresses that it mentions, and that are media of another unit of its finding aid. */
  elsewhere?: string[];
  /** One of its source's rules leaves it out. */
  isSkipped?: boolean;
  /** Asked only of the winner, since reading an original is the costly part. */
  read(): CandidateReading;
}

/**
 * The holding that the public record is made from: the one with the shortest provenance chain, then
 * the first by its source's name. If that one is deleted, so is the record, since a longer chain only
 * relays what is gone. Among chains of one length a live holding wins. A skipped one comes last.
 */
export function winnerOf<Holding extends Omit<Candidate, 'read'>>(
  holdings: readonly Holding[],
): Holding | undefined {
  if (holdings.length < 2) return holdings[0];
  return holdings.toSorted(
    (a, b) =>
      Number(a.isSkipped ?? false) - Number(b.isSkipped ?? false) ||
      a.provenance.length - b.provenance.length ||
      Number(a.deleted) - Number(b.deleted) ||
      compareText(a.sourceName, b.sourceName) ||
      compareText(a.provenance[0]?.identifier ?? '', b.provenance[0]?.identifier ?? ''),
  )[0];
}
