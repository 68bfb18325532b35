import { winnerOf, type Candidate, type CandidateReading } from './candidate.js';
import { mediaOf } from './content.js';
import type { Medium } from './description.js';
import { isDefined } from './lists.js';
import type { Provenance } from './provenance.js';
import { withoutGatedMedia } from './public-media.js';
import type { Body } from './record.js';
import { decideRights, type RightsDecision } from './rights/decide.js';
import { statesTerms, type RightsClaims } from './rights/claims.js';
import { coverageBelow, type Coverage } from './rights/coverage.js';
import { isOpen, type RightsRule, type Tier } from './rights/tier.js';
import { mediaToDecide } from './rules/alteration.js';
import { isInForce, type Ruling, type RulingKind } from './ruling.js';
import type { Policy } from './source.js';
import { earliestAfter, type Seconds } from './time.js';
import { persistentIdentifier } from './values/persistent-identifiers.js';

/** What a record hands down to its components. */
export interface Inheritance {
  /** Why it is not public, if it is not. */
  hidden?: 'deleted' | 'skipped' | 'takedown' | 'embargo';
  /** Why all its media are withheld, whatever their statements. */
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

/** Finds the latest ruling of a kind that is in force. */
type RulingOfKind = (kind: RulingKind) => Ruling | undefined;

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

/**
 * The decision from when the record was read, unless a curator, the units above or the date can
 * change it.
 */
function currentDecision(
  { rights, decision }: CandidateReading,
  media: Medium[],
  policy: Policy,
  { statement, above, now }: { statement?: string; above: Inheritance; now: Seconds },
): RightsDecision {
  const isComponent = rights.above !== undefined;
  const isSettled = statement === undefined && !isComponent && decision?.nextChange === undefined;
  if (decision && isSettled) return decision;
  return decideRights(rights, media, policy, {
    ruling: statement,
    above: isComponent ? coverageFrom(above, policy, now) : undefined,
    now,
  });
}

/**
 * Whether a later version of the holding may have restricted it. That includes an outdated component
 * with no terms of its own, whose next version may restrict what its parent's new statement opens.
 */
function isInDoubt({ inDoubt, isOutdated }: Candidate, rights: RightsClaims): boolean {
  return (
    inDoubt ?? (isOutdated === true && rights.above !== undefined && !statesTerms(rights.resource))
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
  const ruling: RulingOfKind = (kind) =>
    rulings.findLast((each) => each.kind === kind && isInForce(each, now));
  const winner = winnerOf(holdings);
  const hiddenUntil = ruling('embargo')?.until;
  const hide = (hidden: Inheritance['hidden']): Publication<Holding> => ({
    winner,
    withheld: [],
    inheritance: { hidden },
    nextChange: hiddenUntil,
  });
  if (!winner || winner.deleted) return hide('deleted');
  if (winner.isSkipped) return hide('skipped');
  if (ruling('takedown')) return hide('takedown');
  if (hiddenUntil !== undefined) return hide('embargo');
  if (above.hidden) return hide(above.hidden);
  return publishLive(winner, ruling, policyOf(winner), now, above);
}

/** For a record that is public: decides its rights, and withholds what they do not open. */
function publishLive<Holding extends Candidate>(
  winner: Holding,
  ruling: RulingOfKind,
  policy: Policy,
  now: Seconds,
  above: Inheritance,
): Publication<Holding> {
  const reading = winner.read();
  const { rights } = reading;
  const media = mediaToDecide(reading);
  const statement = ruling('rights')?.statement ?? above.statement;
  const decision = currentDecision(reading, media, policy, { statement, above, now });

  const embargoEnd = earliestAfter(now, rights.embargoEnd);
  let ownGate: RightsRule | undefined;
  if (ruling('media-takedown')) ownGate = 'media-takedown';
  else if (embargoEnd !== undefined) ownGate = 'embargo';
  else if (statement === undefined && isInDoubt(winner, rights)) ownGate = 'in-doubt';
  const mediaGate = ownGate ?? above.mediaGate;
  const isComponent = rights.above !== undefined;
  const hasNothingToWithhold =
    (isComponent && !ownGate && media.length === 0 && !isOpen(decision.record)) || undefined;

  const { content, provenance, withheldMedia, removed } = withoutGatedMedia(
    {
      reading,
      provenance: reading.alteration ? asAltered(winner.provenance) : winner.provenance,
      media,
      decision,
      isGated: mediaGate !== undefined,
      elsewhere: winner.elsewhere,
    },
    policy,
  );

  let tier: Tier = decision.record;
  if (mediaGate && !hasNothingToWithhold) {
    const later = statement === undefined ? winner.laterStatement : undefined;
    tier = { access: 'METADATA_ONLY', statement: later ?? tier.statement, rule: mediaGate };
  } else if (mediaOf(reading.content).length > 0 && mediaOf(content).length === 0) {
    tier = { ...tier, access: 'METADATA_ONLY' };
  }

  const withholdsIdentifier = removed.some((value) => persistentIdentifier({ value })) || undefined;
  const handsDown =
    reading.content.kind === 'archival-unit' && Object.values(decision.coverage).some(isDefined);
  return {
    winner,
    body: { content, provenance, tier, withheldMedia, withholdsIdentifier, embargoEnd },
    withheld: removed,
    inheritance: {
      mediaGate,
      hasNothingToWithhold,
      statement,
      rights: handsDown ? decision.coverage : undefined,
    },
    nextChange: earliestAfter(now, embargoEnd, decision.nextChange),
  };
}
