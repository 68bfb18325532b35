import type { Content } from './content.js';
import type { Medium } from './description.js';
import { filesOf } from './files.js';
import { compareText, distinct, isDefined } from './lists.js';
import { recogniseDoi } from './openaire.js';
import type { Provenance } from './provenance.js';
import type { Body } from './record.js';
import {
  decideRights,
  type RightsClaims,
  type RightsDecision,
  type RightsRule,
  type Tier,
} from './rights.js';
import { statesTerms } from './rights/claims.js';
import { coverageBelow, type Coverage } from './rights/coverage.js';
import { nextOf } from './rights/validity.js';
import { isInForce, type Ruling, type RulingKind } from './ruling.js';
import type { Policy } from './source.js';
import type { Seconds } from './time.js';
import { persistentIdentifier } from './values/persistent-identifiers.js';
import { gatedPreviewOf, withGatedPreview } from './values/thumbnail.js';
import { withhold } from './withhold.js';

/** What the publishing rule needs of a holding. */
export interface Candidate {
  sourceName: string;
  provenance: Provenance;
  deleted: boolean;
  /** A later version failed the gate over its rights. */
  inDoubt?: boolean;
  /** A component whose finding aid has a newer version, which has not reached it yet. */
  isOutdated?: boolean;
  /** Addresses that it mentions, and that are media of another unit of its finding aid. */
  elsewhere?: string[];
  /** Asked only of the winner, since reading an original is the costly part. `decision` is by `rights` alone. */
  read(): { content: Content; rights: RightsClaims; decision?: RightsDecision };
}

/** What a record hands down to its components. */
export interface Inheritance {
  /** Why it is not public, if it is not. */
  hidden?: 'deleted' | 'takedown' | 'embargo';
  mediaGate?: RightsRule;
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
 * The shortest chain, then the first source by name. A deletion silences longer chains, which only
 * relay what is gone, but not another source that stands as near.
 */
export function winnerOf<Holding extends Omit<Candidate, 'read'>>(
  holdings: readonly Holding[],
): Holding | undefined {
  if (holdings.length < 2) return holdings[0];
  return holdings.toSorted(
    (a, b) =>
      a.provenance.length - b.provenance.length ||
      Number(a.deleted) - Number(b.deleted) ||
      compareText(a.sourceName, b.sourceName) ||
      compareText(a.provenance[0]?.identifier ?? '', b.provenance[0]?.identifier ?? ''),
  )[0];
}

export function mediaOf(content: Content): Medium[] {
  return content.kind === 'study' ? [] : content.description.media;
}

function withMedia(content: Content, media: Medium[]): Content {
  if (content.kind === 'study' || mediaOf(content).length + media.length === 0) return content;
  return { ...content, description: { ...content.description, media } };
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
  if (ruling('takedown')) return dark('takedown');
  if (darkUntil !== undefined) return dark('embargo');
  if (above.hidden) return dark(above.hidden);

  const policy = policyOf(winner);
  const { content, rights, decision: known } = winner.read();
  const media = mediaOf(content);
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

  let mediaGate = above.mediaGate;
  // Its next version may restrict what its parent's new statement would open.
  const inDoubt =
    winner.inDoubt ?? (winner.isOutdated && isComponent && !statesTerms(rights.resource));
  if (inDoubt && statement === undefined) mediaGate = 'in-doubt';
  if (embargoEnd !== undefined) mediaGate = 'embargo';
  if (ruling('media-takedown')) mediaGate = 'media-takedown';

  const isOpen = (index: number): boolean => !mediaGate && decision.media[index]?.access === 'OPEN';
  const withheld = distinct([
    ...media.filter((_, index) => !isOpen(index)).map(({ url }) => url),
    ...(mediaGate || decision.isClosed ? filesOf(content) : []),
  ]);
  const shown = media.flatMap((medium, index) =>
    isOpen(index) && !withheld.includes(medium.url)
      ? [{ ...medium, rights: [decision.media[index]?.statement].filter(isDefined) }]
      : [],
  );
  const published = withMedia(policy.recogniseDois ? recogniseDoi(content) : content, shown);
  // Only the unit that links a medium knows whether it is open, so no other unit shows it.
  const unseen = [...withheld, ...(winner.elsewhere ?? [])];
  const gated = withhold({ content: published, provenance: winner.provenance }, unseen);

  const showsPreview = policy.showThumbnails && !mediaGate;
  const found = showsPreview ? gatedPreviewOf(content, withheld, winner.elsewhere) : undefined;
  const isClosed = decision.closedMedia.some((closed, at) => closed && media[at]?.url === found);
  const preview = isClosed ? undefined : found;

  let tier: Tier = decision.record;
  if (mediaGate) tier = { access: 'METADATA_ONLY', statement: tier.statement, rule: mediaGate };
  else if (media.length > 0 && mediaOf(gated.content).length === 0) {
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
      withheldMedia: withheld.length - (preview === undefined ? 0 : 1),
      withholdsIdentifier: unseen.some((value) => persistentIdentifier({ value })) || undefined,
      embargoEnd,
    },
    withheld: unseen,
    inheritance: { mediaGate, statement, rights: handsDown ? decision.coverage : undefined },
    nextChange: nextOf(now, embargoEnd, decision.nextChange),
  };
}
