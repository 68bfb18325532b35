import type { Seconds } from './time.js';

export const RULING_KINDS = ['takedown', 'media-takedown', 'embargo', 'rights'] as const;

export type RulingKind = (typeof RULING_KINDS)[number];

/** A curator's decision about one record. It outlives every harvest, and stays in the log when lifted. */
export interface Ruling {
  /** Its place in the log. */
  id: number;
  recordId: string;
  kind: RulingKind;
  reason: string;
  /** Who made it. Format version 1 did not record that. */
  author?: string;
  madeAt: Seconds;
  /** For an embargo: the whole record is hidden until then. */
  until?: Seconds;
  /** For rights: our own statement, in canonical form. */
  statement?: string;
  /** For rights: what the partner said at the time, to notice when it says something else. */
  partnerSaid?: string[];
  /**
   * The ruling that it was copied from, on a component that this one replaces. Set only while their
   * finding aid is being read.
   */
  follows?: number;
  /** It was made on a record of this draft, and binds no public record until that is published. */
  draftId?: number;
  liftedAt?: Seconds;
  liftReason?: string;
  liftedBy?: string;
}

export function isInForce(ruling: Ruling, now: Seconds): boolean {
  return ruling.liftedAt === undefined && (ruling.until === undefined || ruling.until > now);
}
