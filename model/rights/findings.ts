import { earliestAfter, type Seconds } from '../time.js';
import { detailsOf, type Claim } from './claims.js';
import { conditionsOf, isOpen, stricterOf, strictest, type Tier } from './tier.js';
import { weigh, type Circumstances, type WeighedClaim } from './weighed-claim.js';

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

const givesLicence = ({ opens, licences }: WeighedClaim): boolean => opens && licences.length > 0;

/** An embargo with dates of validity closes as an access term does, while they last. */
const closes = ({ restricts, meaning, validity }: WeighedClaim): boolean =>
  restricts && (meaning.isClosed || (meaning.isEmbargoed && validity !== undefined));

/** The strictest of the statements that count. */
function strictestStatement(claims: WeighedClaim[]): Tier | undefined {
  // Partners also write a year of copyright as a restriction's dates. So a restriction outside its
  // dates gives way only to a licence that has dates of its own.
  const hasDatedLicence = claims.some((claim) => claim.validity && givesLicence(claim));
  const counted: Tier[] = [];
  const lapsed: Tier[] = [];
  for (const { licences, restrictions, opens, restricts } of claims) {
    if (opens) for (const tier of licences) counted.push(tier);
    for (const tier of restrictions) (restricts ? counted : lapsed).push(tier);
  }
  return strictest(hasDatedLicence ? counted : [...counted, ...lapsed]);
}

/** A licence inside a sentence opens nothing, but its conditions count beside a looser one. */
function withCitedConditions(tier: Tier, claims: WeighedClaim[]): Tier {
  const citing = claims.filter(({ opens, meaning }) => opens && meaning.cited.length > 0);
  return stricterOf(tier, strictest(citing.flatMap(({ meaning }) => meaning.cited.filter(isOpen))));
}

/** The sentence whose restriction has beaten a licence, if that is where `tier` comes from. */
function citedRestrictionOf(tier: Tier, claims: WeighedClaim[]): string | undefined {
  const isRestriction = (each: Tier): boolean => !isOpen(each);
  const citing = claims.find(
    ({ meaning }) => meaning.cited.some(isRestriction) && meaning.tiers.every(isOpen),
  );
  const hasDecided = citing?.meaning.cited.find(isRestriction) === tier;
  return hasDecided && claims.some(givesLicence) ? citing.wording : undefined;
}

/** An embargo that only words tell of, such as "embargoed until 2030". One with no known end lasts. */
function embargoIn(claims: WeighedClaim[], now: Seconds): { closedBy?: string; end?: Seconds } {
  let last: { wording: string; end: Seconds } | undefined;
  for (const { wording, meaning } of claims) {
    const end = meaning.embargoEnd;
    if (end !== undefined && (!last || end > last.end)) last = { wording, end };
  }
  if (last) return { closedBy: last.end > now ? last.wording : undefined, end: last.end };
  const undated = claims.find(({ meaning, validity }) => meaning.isEmbargoed && !validity);
  return { closedBy: undated?.wording };
}

interface Scope {
  isAccessNote?: boolean;
  embargoEnd?: Seconds;
}

/** Weighs the claims of one scope. The stricter wins. `embargoEnd` is the record's, if it has one. */
export function findingsOf(
  written: Claim[] | undefined,
  circumstances: Circumstances,
  { isAccessNote = false, embargoEnd }: Scope = {},
): Readonly<Findings> {
  if (!written?.length) return NOTHING;
  const claims = written.map((claim) => weigh(detailsOf(claim), circumstances, isAccessNote));
  return findingsIn(claims, circumstances, embargoEnd);
}

/** The findings of each list. Thousands of media may share a list or a claim, which is weighed once. */
export function findingsOfEach(lists: Claim[][], circumstances: Circumstances): Findings[] {
  const byList = new Map<Claim[], Findings>();
  const byClaim = new Map<Claim, WeighedClaim>();
  const weighOnce = (claim: Claim): WeighedClaim => {
    const weighed = byClaim.get(claim) ?? weigh(detailsOf(claim), circumstances, false);
    byClaim.set(claim, weighed);
    return weighed;
  };
  return lists.map((list) => {
    if (list.length === 0) return NOTHING;
    const findings = byList.get(list) ?? findingsIn(list.map(weighOnce), circumstances);
    byList.set(list, findings);
    return findings;
  });
}

function findingsIn(
  claims: WeighedClaim[],
  { policy, now }: Circumstances,
  embargoEnd?: Seconds,
): Findings {
  const unknown = claims.filter(({ hasStatement }) => !hasStatement);
  const tier = strictestStatement(claims);
  // `publish` applies the record's own embargo.
  const embargo = embargoEnd === undefined ? embargoIn(claims, now) : undefined;
  const isBeyondDefault = (condition: string): boolean =>
    !conditionsOf(policy.defaultRights).includes(condition);
  return {
    tier: tier && withCitedConditions(tier, claims),
    notInForce: claims.find(({ opens, licences }) => !opens && licences.length > 0)?.datedWording,
    closedBy: claims.find(closes)?.wording ?? embargo?.closedBy,
    reservedBy: claims.find(({ meaning }) => meaning.reserves)?.wording,
    stricterThanDefault: claims.find(({ meaning }) => meaning.conditions.some(isBeyondDefault))
      ?.wording,
    cited: unknown.find(({ meaning, restrictsOnly }) => meaning.cited.length > 0 && !restrictsOnly)
      ?.wording,
    citedRestriction: tier && citedRestrictionOf(tier, claims),
    unknown: unknown[0]?.wording,
    doubtful: unknown.find(({ meaning }) => !meaning.isPlainlyOpen)?.wording,
    nextChange: claims.reduce(
      (next, { validity }) => earliestAfter(now, next, validity?.from, validity?.until),
      earliestAfter(now, embargo?.end),
    ),
  };
}
