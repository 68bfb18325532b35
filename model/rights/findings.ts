import { earliestAfter, type Seconds } from '../time.js';
import { detailsOf, type Claim } from './claims.js';
import { meaningOf } from './meaning.js';
import { mappingFor, type RightsPolicy } from './policy.js';
import { conditionsOf, isOpen, stricterOf, strictest, tierOfUri, type Tier } from './tier.js';
import { holdsAt } from './validity.js';

/** What a decision depends on, besides the record. */
export interface Circumstances {
  policy: RightsPolicy;
  now: Seconds;
}

/** What the claims of one scope come to. Each string is the first wording of its kind. */
export interface Findings {
  /** By the strictest statement that counts. */
  tier?: Tier;
  /** An open statement outside its dates, with those dates. */
  notInForce?: string;
  /** An access term, or a note on access, that closes the resource. */
  closedBy?: string;
  reservedBy?: string;
  /** It names a condition that the source's default does not have. */
  stricterThanDefault?: string;
  /** A sentence with the address of an open statement, which opened nothing. */
  cited?: string;
  /** A sentence with the address of a restriction, which is what decided. */
  citedRestriction?: string;
  /** Neither a statement nor mapped to one. */
  unknown?: string;
  /** Unknown, and not plainly open either. */
  doubtful?: string;
  /** When a date in the claims next comes. */
  nextChange?: Seconds;
}

const NOTHING: Findings = {};

/** Weighs the claims of one scope. The stricter wins. `embargoEnd` is the record's, if it has one. */
export function findingsOf(
  claims: Claim[] | undefined,
  { policy, now }: Circumstances,
  { isAccessNote = false, embargoEnd }: { isAccessNote?: boolean; embargoEnd?: Seconds } = {},
): Readonly<Findings> {
  if (!claims?.length) return NOTHING;
  const found: Findings = {};
  const [counted, lapsedRestrictions, citedLicences]: [Tier[], Tier[], Tier[]] = [[], [], []];
  let hasDatedLicence = false;
  let embargoedBy: string | undefined;
  let statedEnd: { time: Seconds; text: string } | undefined;
  let restricting: { tier: Tier; text: string } | undefined;

  for (const claim of claims.map(detailsOf)) {
    const meaning = meaningOf(claim, policy, isAccessNote);
    const wording = claim.text || (claim.uri ?? '');
    const dated = claim.validity && `${wording} (${claim.validity.text})`;
    // Mapping a wording together with its dates says that the dates do not matter.
    const undated = dated && tierOfUri(mappingFor(dated, policy), 'mapping', policy);
    if (undated) Object.assign(meaning, { tiers: [undated], cited: [] });
    const validity = undated ? undefined : claim.validity;
    const holds = !validity || holdsAt(validity, now);
    const restricts = holds || validity.isUnreadable === true;
    found.nextChange = earliestAfter(now, found.nextChange, validity?.from, validity?.until);

    const accepted = meaning.cited.filter((tier) => !isOpen(tier) || policy.addressesInText);
    const tiers = [...meaning.tiers, ...accepted];
    for (const tier of tiers) {
      if (!isOpen(tier)) (restricts ? counted : lapsedRestrictions).push(tier);
      else if (claim.restrictsOnly) continue;
      else if (holds) counted.push(tier);
      else found.notInForce ??= dated;
    }
    hasDatedLicence ||=
      validity !== undefined && holds && !claim.restrictsOnly && tiers.some(isOpen);
    const restriction = meaning.cited.find((tier) => !isOpen(tier));
    if (restriction && meaning.tiers.every(isOpen))
      restricting ??= { tier: restriction, text: wording };
    if (holds) for (const tier of meaning.cited.filter(isOpen)) citedLicences.push(tier);

    if (restricts && meaning.isClosed) found.closedBy ??= wording;
    if (restricts && meaning.isEmbargoed) {
      if (validity) found.closedBy ??= wording;
      else embargoedBy ??= wording;
    }
    if (meaning.embargoEnd !== undefined && meaning.embargoEnd > (statedEnd?.time ?? -Infinity)) {
      statedEnd = { time: meaning.embargoEnd, text: wording };
    }
    if (meaning.reserves) found.reservedBy ??= wording;
    if (meaning.conditions.some((each) => !conditionsOf(policy.defaultRights).includes(each))) {
      found.stricterThanDefault ??= wording;
    }
    if (tiers.length > 0) continue;
    if (meaning.cited.length > 0 && !claim.restrictsOnly) found.cited ??= wording;
    found.unknown ??= wording;
    if (!meaning.isPlainlyOpen) found.doubtful ??= wording;
  }

  // `publish` applies the record's own embargo. One with no known end lasts.
  if (embargoEnd === undefined) {
    if (!statedEnd) found.closedBy ??= embargoedBy;
    else if (statedEnd.time > now) found.closedBy ??= statedEnd.text;
    found.nextChange = earliestAfter(now, found.nextChange, statedEnd?.time);
  }
  // Partners also write a year of copyright as a restriction's dates. So a restriction outside its
  // dates gives way only to a licence that has dates of its own.
  const tier = strictest(hasDatedLicence ? counted : [...counted, ...lapsedRestrictions]);
  found.tier = tier && stricterOf(tier, strictest(citedLicences));
  if (restricting && tier === restricting.tier && counted.some(isOpen)) {
    found.citedRestriction = restricting.text;
  }
  return found;
}
