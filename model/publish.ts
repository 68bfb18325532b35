import { winnerOf, type Candidate, type CandidateReading } from './candidate.js';
import { mediaOf, withMedia } from './content.js';
import type { Medium } from './description.js';
import { filesOf } from './files.js';
import { distinct, isDefined } from './lists.js';
import { recogniseDoi } from './openaire.js';
import type { Provenance } from './provenance.js';
import type { Body } from './record.js';
import { decideRights } from './rights/decide.js';
import { statesTerms } from './rights/claims.js';
import { coverageBelow, type Coverage } from './rights/coverage.js';
import type { RightsRule, Tier } from './rights/tier.js';
import { nextOf } from './rights/validity.js';
import { mediaToDecide } from './rules/alteration.js';
import { withoutDerivedValues } from './rules/derived.js';
import { isInForce, type Ruling, type RulingKind } from './ruling.js';
import type { Policy } from './source.js';
import type { Seconds } from './time.js';
import { isPreview } from './values/images.js';
import { persistentIdentifier } from './values/persistent-identifiers.js';
import { gatedPreviewOf, withGatedPreview } from './values/thumbnail.js';
import { withhold } from './withhold.js';


/** What a record hands down to its components. */
export interface Inheritance {
  /** Why it is not public, if it is not. */
  hidden?: 'deleted' | 'skipped' | 'takedown' | 'embargo';
  mediaGate?: RightsRule;
  /** A component that looks the same under any `mediaGate`, and only passes on its parent's. */
  hasNothingToWithhold?: true;
  /** A curator's statement. */
  statement?: string;
  /**
   * What its own and its ancestors' rights come to. It is more than its components saw when they
   * were read, since a statement may follow them in the file.
   */
  rights?: Coverage;
  /** In a store of format 1, in place of `rights`, until the upgrade reaches this record. */
  claims?: string[];
}

export interface Publication<Winner extends Candidate> {
  winner?: Winner;
  /** Absent when the record is not public. */
  body?: Body;
  /** The addresses that were taken out of `body`. They are never stored with it. */
  withheld: string[];
  inheritance: Inheritance;
  /** When the result changes by itself. */
  nextChange?: Seconds;
}

/**
 * A component that an upgrade reaches before its parent keeps its tier until the parent follows.
 * Else an open one would be closed and opened again, and get a new datestamp for nothing.
 */
function coverageFrom(
  { rights, claims = [] }: Inheritance,
  policy: Policy,
  now: Seconds,
): Coverage {
  return rights ?? coverageBelow([{ resource: claims }], { policy, now });
}

const asAltered = (chain: Provenance): Provenance =>
  chain.map((hop, at) => (at === 0 ? { ...hop, altered: true } : hop));

/** How many of the withheld addresses a selector or a rule has removed anyway. */
function formerOnly({ content, alteration }: CandidateReading, withheld: string[]): number {
  if (!alteration) return 0;
  const present = new Set([...mediaOf(content).map(({ url }) => url), ...filesOf(content)]);
  return withheld.filter((url) => !present.has(url)).length;
}

/** Whether a selector or a rule made this preview from a withheld address that is no preview. */
function isFromFullSize(preview: string | undefined, read: CandidateReading, unseen: string[]): boolean {
  const { content, alteration, without } = read;
  if (preview === undefined || !alteration || !without) return false;
  const isFullSize = (medium: Medium): boolean => !isPreview(medium);
  if (alteration.removedMedia.some((each) => each.url === preview && isFullSize(each))) return true;
  const previews = [...mediaOf(content), ...alteration.removedMedia].filter(isPreview);
  const allowed = new Set(previews.map(({ url }) => url));
  return !without(unseen.filter((url) => !allowed.has(url))).some((each) =>
    mediaOf(each).some(({ url }) => url === preview),
  );
}

/** The one rule that decides what the public sees. Every public read touches only what it gave. */
export function publish<Holding extends Candidate>(
  holdings: readonly Holding[],
  rulings: readonly Ruling[],
  policyOf: (holding: Holding) => Policy,
  now: Seconds,
  above: Inheritance = {},
): Publication<Holding> {
  const ruling = (kind: RulingKind): Ruling | undefined =>
    rulings.findLast((each) => each.kind === kind && isInForce(each, now));
  const winner = winnerOf(holdings);
  const darkUntil = ruling('embargo')?.until;
  const dark = (hidden: Inheritance['hidden']): Publication<Holding> => ({
    winner,
    withheld: [],
    inheritance: { hidden },
    nextChange: darkUntil,
  });
  if (!winner || winner.deleted) return dark('deleted');
  if (winner.isSkipped) return dark('skipped');
  if (ruling('takedown')) return dark('takedown');
  if (darkUntil !== undefined) return dark('embargo');
  if (above.hidden) return dark(above.hidden);

  const policy = policyOf(winner);
  const read = winner.read();
  const { content, rights, decision: known, alteration, without } = read;
  const listed = mediaOf(content);
  const media = mediaToDecide(read);
  const statement = ruling('rights')?.statement ?? above.statement;
  const isComponent = rights.above !== undefined;
  const isSettled = statement === undefined && !isComponent && known?.nextChange === undefined;
  const decision =
    (isSettled ? known : undefined) ??
    decideRights(rights, media, policy, {
      ruling: statement,
      above: isComponent ? coverageFrom(above, policy, now) : undefined,
      now,
    });
  const embargoEnd = (rights.embargoEnd ?? now) > now ? rights.embargoEnd : undefined;

  let ownGate: RightsRule | undefined;
  // Its next version may restrict what its parent's new statement would open.
  const inDoubt =
    winner.inDoubt ?? (winner.isOutdated && isComponent && !statesTerms(rights.resource));
  if (inDoubt && statement === undefined) ownGate = 'in-doubt';
  if (embargoEnd !== undefined) ownGate = 'embargo';
  if (ruling('media-takedown')) ownGate = 'media-takedown';
  const mediaGate = ownGate ?? above.mediaGate;
  const hasNothingToWithhold =
    (isComponent && !ownGate && media.length === 0 && decision.record.access !== 'OPEN') ||
    undefined;

  const isOpen = (index: number): boolean => !mediaGate && decision.media[index]?.access === 'OPEN';
  const withheld = distinct([
    ...media.filter((_, index) => !isOpen(index)).map(({ url }) => url),
    ...(mediaGate || decision.isClosed ? [...filesOf(content), ...(alteration?.files ?? [])] : []),
  ]);
  const isWithheld = new Set(withheld);
  const shown = listed.flatMap((medium, index) =>
    isOpen(index) && !isWithheld.has(medium.url)
      ? [{ ...medium, rights: [decision.media[index]?.statement].filter(isDefined) }]
      : [],
  );
  const published = withMedia(policy.recogniseDois ? recogniseDoi(content) : content, shown);
  // Only the unit that links a medium knows whether it is open, so no other unit shows it.
  const unseen = [...withheld, ...(winner.elsewhere ?? [])];
  const provenance = alteration ? asAltered(winner.provenance) : winner.provenance;
  const gated = withhold({ content: published, provenance }, unseen);
  if (without && unseen.length > 0) {
    gated.content = withoutDerivedValues(gated.content, without(unseen));
  }

  const showsPreview = policy.showThumbnails && !mediaGate;
  const found = showsPreview ? gatedPreviewOf(content, withheld, winner.elsewhere) : undefined;
  const isClosed = decision.closedMedia.some((closed, at) => closed && media[at]?.url === found);
  const preview = isClosed || isFromFullSize(found, read, unseen) ? undefined : found;

  let tier: Tier = decision.record;
  if (mediaGate && !hasNothingToWithhold) {
    const later = statement === undefined ? winner.laterStatement : undefined;
    tier = { access: 'METADATA_ONLY', statement: later ?? tier.statement, rule: mediaGate };
  } else if (listed.length > 0 && mediaOf(gated.content).length === 0) {
    tier = { ...tier, access: 'METADATA_ONLY' };
  }
  const handsDown =
    content.kind === 'archival-unit' && Object.values(decision.coverage).some(isDefined);
  return {
    winner,
    body: {
      content: withGatedPreview(gated.content, preview),
      provenance: gated.provenance,
      tier,
      withheldMedia: withheld.length - formerOnly(read, withheld) - (preview === undefined ? 0 : 1),
      withholdsIdentifier: unseen.some((value) => persistentIdentifier({ value })) || undefined,
      embargoEnd,
    },
    withheld: unseen,
    inheritance: {
      mediaGate,
      hasNothingToWithhold,
      statement,
      rights: handsDown ? decision.coverage : undefined,
    },
    nextChange: nextOf(now, embargoEnd, decision.nextChange),
  };
}
