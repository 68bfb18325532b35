import type { Medium } from '../description.js';
import { distinct, gather, isDefined } from '../lists.js';
import { recogniseStatement } from './statements.js';
import { detailsOf, statesTerms, type Claim, type RightsClaims } from './claims.js';
import { assess, coverageBelow, type Coverage } from './coverage.js';
import { findingsOf, type Findings } from './findings.js';
import type { RightsPolicy } from './policy.js';
import { signsIn } from './signs.js';
import { isOpen, strictest, tierOfUri, type Tier } from './tier.js';
import { nextOf } from './validity.js';
import { WARNINGS } from './warnings.js';
import { currentTime, type Seconds } from '../time.js';

// Opening needs a clear statement; closing needs only a sign.


export interface RightsDecision {
  record: Tier;
  /** One for each medium, in order. */
  media: Tier[];
  /** An access term or a note on access closes the whole record. */
  isClosed: boolean;
  /** For each medium: access to it is limited, so that not even a preview may be shown. */
  closedMedia: boolean[];
  /** What its components inherit. */
  coverage: Coverage;
  /** Each gives a wording that kept something closed, and how to map it. */
  warnings: string[];
  /** When a date in the claims makes the decision change. */
  nextChange?: Seconds;
  /** Why the gate refuses the record, if it does. It never depends on the date. */
  refusal?: string;
}

export interface DecisionOptions {
  /** A curator's statement, which beats all that the partner says. */
  ruling?: string;
  /** For a component: what its parent hands down. By default, what `claims.above` comes to. */
  above?: Coverage;
  now?: Seconds;
}

const UNSTATED: Tier = { access: 'METADATA_ONLY', rule: 'unstated' };
const RESERVED: Tier = { access: 'METADATA_ONLY', rule: 'reserved' };
const NOT_IN_FORCE: Tier = { access: 'METADATA_ONLY', rule: 'not-in-force' };

function found(claims: Claim[]): string {
  const said = claims.map(detailsOf).find((claim) => claim.text.trim() && !claim.restrictsOnly);
  return said === undefined ? 'none is given' : `found "${said.text.slice(0, 200)}"`;
}

/** The tier of a record and of each of its media, by the rules of the manual's page on rights. */
export function decideRights(
  claims: RightsClaims,
  media: Medium[],
  policy: RightsPolicy,
  { ruling, above, now = currentTime() }: DecisionOptions = {},
): RightsDecision {
  const circumstances = { policy, now };
  const inherited = claims.above && (above ?? coverageBelow(claims.above, circumstances));
  const { coverage, own, stoppedBy, ...assessed } = assess(claims, inherited, circumstances);
  const other = findingsOf(claims.other, circumstances, { embargoEnd: claims.embargoEnd });
  const ofMedia = media.map((each) => findingsOf(each.rights, circumstances));
  const closedBy = coverage.closedBy ?? other.closedBy;
  const fallback = tierOfUri(policy.defaultRights, 'source-default', policy);
  const reservedElsewhere =
    other.reservedBy ?? (isOpen(other.tier) ? undefined : other.tier?.statement);

  const warnings = new Set<string>();
  const warn = (kind: keyof typeof WARNINGS, wording: string | undefined): void => {
    if (wording !== undefined) warnings.add(WARNINGS[kind](wording));
  };

  /** The nearest statement decides: the medium's, the record's, then the source's default. */
  const byStatement = (medium: Findings, ofOtherScope?: Tier): Tier => {
    if (medium.tier) return medium.tier;
    const notInForce = medium.notInForce ?? coverage.notInForce;
    if (notInForce !== undefined) {
      warn('notInForce', notInForce);
      return NOT_IN_FORCE;
    }
    const tier = coverage.tier ?? ofOtherScope ?? fallback ?? UNSTATED;
    if (tier === fallback && (medium.closedBy ?? closedBy) !== undefined) return tier;
    const againstDefault = medium.stricterThanDefault ?? coverage.reservedBy ?? reservedElsewhere;
    const reservedBy = medium.reservedBy ?? (tier === fallback ? againstDefault : undefined);
    if (!isOpen(tier) || reservedBy === undefined) return tier;
    if (reservedBy !== stoppedBy) warn('reserved', reservedBy);
    return RESERVED;
  };

  const tierFor = (medium: Findings, ofOtherScope?: Tier): Tier => {
    const tier = byStatement(medium, ofOtherScope);
    if (isOpen(tier)) {
      const closing = medium.closedBy ?? closedBy;
      if (closing === undefined) return tier;
      warn('closed', closing);
      const statement = tier === fallback ? undefined : tier.statement;
      return { access: 'METADATA_ONLY', statement, rule: 'closed' };
    }
    warn('citedRestriction', medium.citedRestriction ?? own.citedRestriction);
    if (!medium.tier && !coverage.tier) {
      warn('cited', medium.cited ?? own.cited);
      warn('stopped', stoppedBy);
    }
    return tier;
  };

  let tiers = ofMedia.map((medium) => tierFor(medium));
  let record: Tier;
  let refusal: string | undefined;
  if (media.length === 0) {
    const statement = other.tier?.statement;
    record = tierFor({}, other.tier && { access: 'METADATA_ONLY', rule: 'other-scope', statement });
    if (record === UNSTATED) {
      refusal = `no recognised rights statement: ${found([...claims.resource, ...claims.other])}`;
    }
  } else {
    const stated = tiers.filter((tier) => tier !== UNSTATED);
    const withStatement = stated.filter((tier) => tier.statement !== undefined);
    record = strictest(tiers.filter(isOpen)) ?? strictest(withStatement) ?? stated[0] ?? UNSTATED;
    const unstated = media[tiers.indexOf(UNSTATED)];
    if (unstated) {
      refusal = `a medium has no recognised rights statement: ${found([...unstated.rights, ...claims.resource])}`;
    }
  }

  const ruled = tierOfUri(ruling, 'ruling', policy);
  if (ruled) [record, tiers] = [ruled, media.map(() => ruled)];
  const isClosed = closedBy !== undefined && !isOpen(ruled);
  const isLimited = closedBy !== undefined || coverage.hasAccessConditions === true;
  return {
    record,
    media: tiers,
    isClosed,
    closedMedia: ofMedia.map(
      (medium, index) => (isLimited || medium.closedBy !== undefined) && !isOpen(tiers[index]),
    ),
    coverage,
    warnings: ruled ? [] : [...warnings],
    nextChange: [other, ...ofMedia].reduce(
      (next, each) => nextOf(now, next, each.nextChange),
      assessed.nextChange,
    ),
    refusal: !ruled && (claims.required || policy.requireRights) ? refusal : undefined,
  };
}

function isRestriction({ text }: { text: string }): boolean {
  const { stated, cited, saysClosed } = signsIn(text);
  return saysClosed === true || [...stated, ...cited].some(({ access }) => access !== 'OPEN');
}

/** All that the partner asserts of the resource and its media, in a form that can be compared. */
export function partnerStatements(claims: RightsClaims, media: Medium[]): string[] {
  const nearest = [claims, ...(claims.above ?? []).toReversed()].find(({ resource }) =>
    statesTerms(resource),
  );
  const all = [...(nearest ?? claims).resource, ...gather(media, (medium) => medium.rights)];
  const asserted = [
    ...all.map(detailsOf).filter((claim) => !claim.restrictsOnly || isRestriction(claim)),
    ...(claims.access ?? []).map(detailsOf).filter(isRestriction),
  ];
  const said = gather(asserted, ({ text, uri = '', links = [], validity }) => {
    const named = [text, uri, ...links].filter(Boolean);
    const canonical = named.map((each) => recogniseStatement(each)?.uri ?? each);
    return validity && canonical.some(recogniseStatement)
      ? canonical.map((each) => `${each} (${validity.text})`)
      : canonical;
  });
  return distinct(said).sort();
}

/** The statements and rules of a decision that keep something from the public. */
export function restrictionsOf(decision: RightsDecision): string[] {
  const gated = [decision.record, ...decision.media].filter(
    ({ access, rule }) => access !== 'OPEN' && rule !== 'other-scope' && rule !== 'unstated',
  );
  const isClosed = decision.isClosed || decision.closedMedia.includes(true);
  const causes = gated.map(({ statement, rule }) => statement ?? rule);
  return distinct([...causes, isClosed ? 'closed' : undefined].filter(isDefined));
}
