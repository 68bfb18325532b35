import type { Medium } from './description.js';
import { compareText, distinct, isDefined } from './lists.js';
import { recogniseStatement, type Access, type RightsStatement } from './rights-statements.js';
import type { Seconds } from './time.js';

/** What a record says about rights, as written, by scope. Each medium carries its own as well. */
export interface RightsClaims {
  /** Cover the resource, and each of its media that says nothing itself. */
  resource: string[];
  /**
   * A component says nothing itself, and `resource` is what stood above it when it was read. That
   * serves the gate, which sees one record at a time; the publishing rule asks its parent.
   */
  isInherited?: true;
  /** Cover only the metadata or the physical object, and so never open anything. */
  other: string[];
  /** The format obliges a record to state its rights (LIDO). */
  required: boolean;
  /** Until then the media are gated and the description is public. */
  embargoEnd?: Seconds;
}

export interface RightsPolicy {
  /** Canonical statement to tier, where the operator departs from the built-in one. */
  tiers?: Record<string, Access>;
  /** A partner's wording to a statement. Letter case and spacing do not matter. */
  mappings?: Record<string, string>;
  defaultRights?: string;
  requireRights?: boolean;
}

/** Where the deciding statement came from, or what overrode it. */
export type RightsRule =
  | 'stated'
  | 'mapping'
  | 'source-default'
  | 'ruling'
  | 'other-scope'
  | 'unstated'
  | 'embargo'
  | 'media-takedown'
  | 'in-doubt';

export interface Tier {
  access: Access;
  /** The canonical statement that decided. */
  statement?: string;
  rule: RightsRule;
  /** The operator's `tiers` gave this statement another tier than the built-in one. */
  tierChanged?: true;
}

export interface RightsDecision {
  record: Tier;
  /** One for each medium, in order. */
  media: Tier[];
  /** Why the gate refuses the record, if it does. */
  refusal?: string;
}

const UNSTATED: Tier = { access: 'METADATA_ONLY', rule: 'unstated' };

function tierOf(statement: RightsStatement, rule: RightsRule, policy: RightsPolicy): Tier {
  const access = policy.tiers?.[statement.uri] ?? statement.access;
  const tier: Tier = { access, statement: statement.uri, rule };
  return access === statement.access ? tier : { ...tier, tierChanged: true };
}

function given(uri: string | undefined, rule: RightsRule, policy: RightsPolicy): Tier | undefined {
  const statement = uri === undefined ? undefined : recogniseStatement(uri);
  return statement && tierOf(statement, rule, policy);
}

const wordingKey = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

function mapped(claim: string, policy: RightsPolicy): Tier | undefined {
  const mappings = Object.entries(policy.mappings ?? {});
  const match = mappings.find(([wording]) => wordingKey(wording) === wordingKey(claim));
  return given(match?.[1], 'mapping', policy);
}

/** Gated above any licence, and a licence by the number of its conditions. */
function strictness({ access, statement = '' }: Tier): number {
  const conditions = /\/licenses\/([a-z-]+)/.exec(statement)?.[1]?.split('-').length ?? 0;
  return (access === 'METADATA_ONLY' ? 10 : 0) + conditions;
}

function strictest(tiers: Tier[]): Tier | undefined {
  if (tiers.length < 2) return tiers[0];
  return tiers.toSorted(
    (a, b) => strictness(b) - strictness(a) || compareText(a.statement ?? '', b.statement ?? ''),
  )[0];
}

/** Within one scope the stricter statement wins. */
function claimed(claims: string[], policy: RightsPolicy): Tier | undefined {
  const tiers = claims.map((claim) => given(claim, 'stated', policy) ?? mapped(claim, policy));
  return strictest(tiers.filter(isDefined));
}

function found(claims: string[]): string {
  const said = claims.find((claim) => claim.trim() !== '');
  return said === undefined ? 'none is given' : `found "${said.slice(0, 200)}"`;
}

/** The rights table. `ruling` is a curator's statement, which beats all that the partner says. */
export function decideRights(
  claims: RightsClaims,
  media: Medium[],
  policy: RightsPolicy,
  ruling?: string,
): RightsDecision {
  const ruled = given(ruling, 'ruling', policy);
  if (ruled) return { record: ruled, media: media.map(() => ruled) };

  const general = claimed(claims.resource, policy);
  const fallback = given(policy.defaultRights, 'source-default', policy);
  const required = claims.required || policy.requireRights === true;

  if (media.length === 0) {
    const other = claimed(claims.other, policy);
    const ofOtherScope: Tier | undefined = other && {
      access: 'METADATA_ONLY',
      rule: 'other-scope',
      statement: other.statement,
    };
    const record = general ?? ofOtherScope ?? fallback;
    if (record) return { record, media: [] };
    const refusal = `no recognised rights statement: ${found([...claims.resource, ...claims.other])}`;
    return { record: UNSTATED, media: [], ...(required && { refusal }) };
  }

  const tiers = media.map(
    (each) => claimed(each.rights, policy) ?? general ?? fallback ?? UNSTATED,
  );
  const open = tiers.filter((tier) => tier.access === 'OPEN');
  const stated = tiers.filter((tier) => tier !== UNSTATED);
  const record = strictest(open) ?? strictest(stated) ?? UNSTATED;
  const unstated = media[tiers.indexOf(UNSTATED)];
  if (!required || !unstated) return { record, media: tiers };
  const refusal = `a medium has no recognised rights statement: ${found([...unstated.rights, ...claims.resource])}`;
  return { record, media: tiers, refusal };
}

/** All that the partner asserts of the resource and its media, in a form that can be compared. */
export function partnerStatements(claims: RightsClaims, media: Medium[]): string[] {
  const said = [...claims.resource, ...media.flatMap((medium) => medium.rights)];
  return distinct(said.map((claim) => recogniseStatement(claim)?.uri ?? claim)).sort();
}

/** The statements of a decision that keep something from the public. */
export function restrictionsOf({ record, media }: RightsDecision): string[] {
  const gated = [record, ...media].filter(
    ({ access, rule }) => access !== 'OPEN' && rule !== 'other-scope',
  );
  return distinct(gated.map(({ statement }) => statement).filter(isDefined));
}
