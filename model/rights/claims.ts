import { distinctData } from '../lists.js';
import type { Seconds } from '../time.js';
import type { Validity } from './validity.js';

// A reader only reports what a record says and where it stands. `decideRights` does all the judging:
// it finds statements, addresses in sentences, escaped HTML links, access terms and reservations.

/**
 * The whole of one element, attribute, cell or paragraph, as written. Never cut an address out of a
 * sentence: it would then count as a statement that stands alone. A string is short for `{ text }`.
 */
export type Claim = string | DetailedClaim;

export interface DetailedClaim {
  text: string;
  /** The address that the whole text stands for: a `rightsURI`, or a link that is the whole paragraph. */
  uri?: string;
  /** The targets of links inside the text. They count as addresses in a sentence. */
  links?: string[];
  /** It can restrict but never open, as with a credit line or a note for staff. */
  restrictsOnly?: true;
  /** When it holds. Make it with `validityOf`. A file's embargo is `embargoed` with a last day. */
  validity?: Validity;
}

/** What a record, or a unit of a finding aid, says of its resource. */
export interface UnitClaims {
  /** Terms of use and access terms. They also cover each medium whose own `rights` state nothing. */
  resource: Claim[];
  /**
   * Notes on who may see it, such as EAD's `accessrestrict` or MODS's "restriction on access". They
   * open nothing, and words such as "closed until 2090" in them close the record and all its media.
   */
  access?: Claim[];
}

/** What a record says about rights, by scope. What it says of one medium is in that medium's `rights`. */
export interface RightsClaims extends UnitClaims {
  /** Cover only the metadata or the physical object, and so never open anything. */
  other: Claim[];
  /** The format obliges a record to state its rights (LIDO). */
  required: boolean;
  /** Until then the media are gated. From then on the term `embargoed` no longer counts. */
  embargoEnd?: Seconds;
  /**
   * For a component: what the units above it said when it was read, outermost first. It serves a
   * run's warnings and figures. `publish` asks the parent record instead.
   */
  above?: UnitClaims[];
}

export const detailsOf = (claim: Claim): DetailedClaim =>
  typeof claim === 'string' ? { text: claim } : claim;

export const restrictingOnly = (claim: Claim): DetailedClaim => ({
  ...detailsOf(claim),
  restrictsOnly: true,
});

/** Each claim once, and only as a restriction. */
export const restrictionsIn = (claims: Claim[]): Claim[] =>
  distinctData(claims.map(restrictingOnly));

/** For a record that says nothing about rights. */
export const noClaims = (): RightsClaims => ({ resource: [], other: [], required: false });

/** Whether any of them could give a statement. */
export const statesTerms = (claims: Claim[]): boolean =>
  claims.some((claim) => !detailsOf(claim).restrictsOnly);

/** The canonical statement of a published medium. */
export function statementOf({ rights: [claim] }: { rights: Claim[] }): string | undefined {
  return claim === undefined ? undefined : detailsOf(claim).text;
}
