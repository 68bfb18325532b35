import type { Holding } from '../../model/holding.js';
import type { IdentifierPair } from '../../publishing/holdings/rekey.js';

/** What pairing needs of a holding. A whole source's are in memory at once. */
export type Keyed = Pick<Holding, 'identifier' | 'recordId' | 'deleted' | 'seen' | 'runId'> & {
  /** It is a finding aid. */
  hasParts: boolean;
  /** The partner sent its deletion, so `seen` is of that and not of the record. */
  hasDeletedHeader: boolean;
};

export function keyedOf(holding: Holding): Keyed {
  const { identifier, recordId, deleted, seen, runId, changedIn, componentsDigest } = holding;
  const hasParts = componentsDigest !== undefined;
  const hasDeletedHeader = deleted && changedIn === runId;
  return { identifier, recordId, deleted, seen, runId, hasParts, hasDeletedHeader };
}

/** An old identifier that is not followed. */
export interface Doubt {
  from: string;
  /** The first few new identifiers that it might have. */
  candidates: string[];
  reason: string;
}

export interface Pairing {
  pairs: (IdentifierPair & { old: Keyed })[];
  doubts: Doubt[];
  /** Whether a holding is from before the change of identifiers. */
  isOld: (holding: Keyed) => boolean;
}
