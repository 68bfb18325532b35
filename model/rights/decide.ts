import type { Medium } from '../description.js';
import { tierOfMedium, UNSTATED, type RecordContext } from './medium-tier.js';
import { detailsOf, type Claim, type RightsClaims } from './claims.js';
import { assess, coverageBelow, type Coverage } from './coverage.js';
import { findingsOf, findingsOfEach, type Findings } from './findings.js';
import type { RightsPolicy } from './policy.js';
import { isOpen, strictest, tierOfUri, type Tier } from './tier.js';
import { Warnings } from './warnings.js';
import { currentTime, earliestAfter, type Seconds } from '../time.js';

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

type Tiers = Pick<RightsDecision, 'record' | 'media'>;

interface DecisionOptions {
  /** A curator's statement, which beats all that the partner says. */
  ruling?: string;
  /** For a component: what its parent hands down. By default, what `claims.above` comes to. */
  above?: Coverage;
  now?: Seconds;
}

/** For a refusal: what the partner wrote where a statement was looked for. */
function whatWasFound(claims: Claim[]): string {
  const said = claims.map(detailsOf).find((claim) => claim.text.trim() && !claim.restrictsOnly);
  return said === undefined ? 'none is given' : `found "${said.text.slice(0, 200)}"`;
}

/** Why a record that must state its rights does not, if that is so. */
function refusalOf(claims: RightsClaims, media: Medium[], tiers: Tiers): string | undefined {
  if (media.length === 0 && tiers.record === UNSTATED) {
    return `no recognised rights statement: ${whatWasFound([...claims.resource, ...claims.other])}`;
  }
  const unstated = media[tiers.media.indexOf(UNSTATED)];
  if (!unstated) return undefined;
  return `a medium has no recognised rights statement: ${whatWasFound([...unstated.rights, ...claims.resource])}`;
}

/** A record is open if any of its media is. Otherwise it shows the strictest statement among them. */
function tiersWithMedia(ofMedia: Findings[], context: RecordContext): Tiers {
  const media = ofMedia.map((medium) => tierOfMedium(medium, context));
  const stated = media.filter((tier) => tier !== UNSTATED);
  const withStatement = stated.filter((tier) => tier.statement !== undefined);
  const record =
    strictest(media.filter(isOpen)) ?? strictest(withStatement) ?? stated[0] ?? UNSTATED;
  return { record, media };
}

/** The record has the tier that a medium with no claims of its own would have. */
function tiersWithoutMedia({ tier }: Findings, context: RecordContext): Tiers {
  const ofOtherScope: Tier | undefined = tier && {
    access: 'METADATA_ONLY',
    rule: 'other-scope',
    statement: tier.statement,
  };
  return { record: tierOfMedium({}, context, ofOtherScope), media: [] };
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
  const { coverage, own, stoppedBy, nextChange } = assess(claims, inherited, circumstances);
  const other = findingsOf(claims.other, circumstances, { embargoEnd: claims.embargoEnd });
  const ofMedia = findingsOfEach(
    media.map(({ rights }) => rights),
    circumstances,
  );

  const closedBy = coverage.closedBy ?? other.closedBy;
  const warnings = new Warnings();
  const context: RecordContext = {
    coverage,
    own,
    stoppedBy,
    closedBy,
    reservedInOtherScope:
      other.reservedBy ?? (isOpen(other.tier) ? undefined : other.tier?.statement),
    sourceDefault: tierOfUri(policy.defaultRights, 'source-default', policy),
    warn: (kind, wording) => warnings.add(kind, wording),
  };

  const ruled = tierOfUri(ruling, 'ruling', policy);
  let tiers: Tiers;
  if (ruled) tiers = { record: ruled, media: media.map(() => ruled) };
  else if (media.length > 0) tiers = tiersWithMedia(ofMedia, context);
  else tiers = tiersWithoutMedia(other, context);

  const isLimited = closedBy !== undefined || coverage.hasAccessConditions === true;
  return {
    record: tiers.record,
    media: tiers.media,
    isClosed: closedBy !== undefined && !isOpen(ruled),
    closedMedia: ofMedia.map(
      (medium, index) =>
        (isLimited || medium.closedBy !== undefined) && !isOpen(tiers.media[index]),
    ),
    coverage,
    warnings: [...warnings.messages],
    nextChange: [other, ...ofMedia].reduce(
      (next, each) => earliestAfter(now, next, each.nextChange),
      nextChange,
    ),
    refusal: claims.required || policy.requireRights ? refusalOf(claims, media, tiers) : undefined,
  };
}
