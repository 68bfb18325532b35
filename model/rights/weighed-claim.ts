import type { Seconds } from '../time.js';
import type { DetailedClaim } from './claims.js';
import { meaningOf, type Meaning } from './meaning.js';
import { mappingFor, type RightsPolicy } from './policy.js';
import { isOpen, tierOfUri, type Tier } from './tier.js';
import { holdsAt, type Validity } from './validity.js';

/** What a decision depends on, besides the record. */
export interface Circumstances {
  policy: RightsPolicy;
  now: Seconds;
}

/** What one claim comes to under a policy, at one moment. */
export interface WeighedClaim {
  wording: string;
  /** The wording with its dates, if it has any. */
  datedWording?: string;
  meaning: Meaning;
  validity?: Validity;
  restrictsOnly: boolean;
  /** It has a statement that counts, even if that opens nothing. */
  hasStatement: boolean;
  /** The open statements that it gives. */
  licences: Tier[];
  /** Its statements that are not open, also those inside a sentence. */
  restrictions: Tier[];
  /** Its licences are in force. */
  opens: boolean;
  /** Its restrictions are in force, as they always are when its dates cannot be read. */
  restricts: boolean;
}

export function weigh(
  claim: DetailedClaim,
  { policy, now }: Circumstances,
  isAccessNote: boolean,
): WeighedClaim {
  const wording = claim.text || (claim.uri ?? '');
  const datedWording = claim.validity && `${wording} (${claim.validity.text})`;
  let meaning = meaningOf(claim, policy, isAccessNote);
  let { validity } = claim;
  // Mapping a wording together with its dates says that the dates do not matter.
  const mapped = datedWording && tierOfUri(mappingFor(datedWording, policy), 'mapping', policy);
  if (mapped) {
    meaning = { ...meaning, tiers: [mapped], cited: [] };
    validity = undefined;
  }

  const accepted = meaning.cited.filter((tier) => !isOpen(tier) || policy.addressesInText);
  const tiers = [...meaning.tiers, ...accepted];
  const restrictsOnly = claim.restrictsOnly === true;
  const opens = !validity || holdsAt(validity, now);
  return {
    wording,
    datedWording,
    meaning,
    validity,
    restrictsOnly,
    hasStatement: tiers.length > 0,
    licences: restrictsOnly ? [] : tiers.filter(isOpen),
    restrictions: tiers.filter((tier) => !isOpen(tier)),
    opens,
    restricts: opens || validity?.isUnreadable === true,
  };
}
