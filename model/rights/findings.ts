import type { Seconds } from '../time.js';
import { detailsOf, type Claim, type DetailedClaim } from './claims.js';
import { mappingFor, matchPatterns, type RightsPolicy } from './policy.js';
import { signsIn } from './signs.js';
import {
  conditionsOf,
  isOpen,
  strictest,
  tierOf,
  tierOfUri,
  tightened,
  type Tier,
} from './tier.js';
import { holdsAt, nextOf } from './validity.js';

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

/** What one claim says under a policy, whatever its dates. */
interface Meaning {
  /** Of its statements that stand alone, or that the operator has accepted. */
  tiers: Tier[];
  /** Of the addresses in its sentences. */
  cited: Tier[];
  isClosed: boolean;
  isEmbargoed: boolean;
  embargoEnd?: Seconds;
  reserves: boolean;
  isPlainlyOpen: boolean;
  conditions: string[];
}

/**
 * A mapping answers for the whole wording. A pattern answers only for the words that it matched, and
 * never for an access term or an address. Neither changes a statement that stands alone.
 */
function meaningOf(claim: DetailedClaim, policy: RightsPolicy, isAccessNote: boolean): Meaning {
  const meaning: Meaning = {
    tiers: [],
    cited: [],
    isClosed: false,
    isEmbargoed: false,
    reserves: false,
    isPlainlyOpen: false,
    conditions: [],
  };
  const { text, uri, links = [] } = claim;
  const wholes = uri === undefined ? [text] : [text, uri];
  const add = (statement: string | undefined): boolean => {
    const tier = tierOfUri(statement, 'mapping', policy);
    if (tier) meaning.tiers.push(tier);
    return isOpen(tier);
  };

  let isAnswered = false;
  for (const whole of wholes) {
    const { stated, cited } = signsIn(whole);
    for (const statement of stated) meaning.tiers.push(tierOf(statement, 'stated', policy));
    const isStatement = stated.length > 0 && cited.length === 0;
    if (!isStatement && add(mappingFor(whole, policy))) isAnswered = true;
  }
  if (isAnswered) return meaning;

  for (const [index, part] of [...wholes, ...links].entries()) {
    const signs = signsIn(part);
    const isLink = index >= wholes.length;
    if (isLink && add(mappingFor(part, policy))) continue;
    for (const statement of isLink ? [...signs.stated, ...signs.cited] : signs.cited) {
      meaning.cited.push(tierOf(statement, 'stated', policy));
    }
    if (!isLink && signs.stated.length > 0 && signs.cited.length === 0) continue;
    const { statements, rest } = matchPatterns(part, policy);
    statements.forEach(add);
    const words = statements.length > 0 ? signsIn(rest) : signs;
    const { terms } = signs;
    meaning.isEmbargoed ||= terms.includes('embargoed');
    meaning.isClosed ||= terms.some((term) => term !== 'open' && term !== 'embargoed');
    meaning.embargoEnd ??= signs.embargoEnd;
    // The words of an access term's address or label say no more than the term.
    const saysClosed =
      words.saysClosed === true &&
      !terms.includes('embargoed') &&
      signs.embargoEnd === undefined &&
      !isLink;
    meaning.isClosed ||= isAccessNote && saysClosed;
    meaning.reserves ||= saysClosed || words.reservesRights === true;
    meaning.isPlainlyOpen ||= words.saysOpen === true || terms.includes('open');
    meaning.conditions.push(...words.conditions);
  }
  return meaning;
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
    found.nextChange = nextOf(now, found.nextChange, validity?.from, validity?.until);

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
    found.nextChange = nextOf(now, found.nextChange, statedEnd?.time);
  }
  // Partners also write a year of copyright as a restriction's dates. So a restriction outside its
  // dates gives way only to a licence that has dates of its own.
  const tier = strictest(hasDatedLicence ? counted : [...counted, ...lapsedRestrictions]);
  found.tier = tier && tightened(tier, strictest(citedLicences));
  if (restricting && tier === restricting.tier && counted.some(isOpen)) {
    found.citedRestriction = restricting.text;
  }
  return found;
}
