import { compareText } from '../lists.js';
import { recogniseStatement, type Access, type RightsStatement } from './statements.js';
import type { RightsPolicy } from './policy.js';

/** Where the deciding statement came from, or what overrode it. */
export type RightsRule =
  | 'stated'
  | 'mapping'
  | 'source-default'
  | 'ruling'
  | 'other-scope'
  | 'unstated'
  | 'closed'
  | 'reserved'
  | 'not-in-force'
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

export const isOpen = (tier: Tier | undefined): boolean => tier?.access === 'OPEN';

export function tierOf(statement: RightsStatement, rule: RightsRule, policy: RightsPolicy): Tier {
  const access = policy.tiers?.[statement.uri] ?? statement.access;
  const tier: Tier = { access, statement: statement.uri, rule };
  return access === statement.access ? tier : { ...tier, tierChanged: true };
}

export function tierOfUri(
  uri: string | undefined,
  rule: RightsRule,
  policy: RightsPolicy,
): Tier | undefined {
  const statement = uri === undefined ? undefined : recogniseStatement(uri);
  return statement && tierOf(statement, rule, policy);
}

/** The conditions of a Creative Commons licence, such as `by` and `nc`. */
export function conditionsOf(statement = ''): string[] {
  return /\/licenses\/([a-z-]+)\/\d/.exec(statement)?.[1]?.split('-') ?? [];
}

/**
 * A gated statement is stricter than any licence, and a licence is stricter the more conditions it
 * has.
 */
function strictness({ access, statement }: Tier): number {
  return (access === 'METADATA_ONLY' ? 10 : 0) + conditionsOf(statement).length;
}

export function strictest(tiers: Tier[]): Tier | undefined {
  if (tiers.length < 2) return tiers[0];
  return tiers.reduce((best, each) => {
    if (each.statement === best.statement && each.access === best.access) return best;
    const order =
      strictness(each) - strictness(best) ||
      compareText(best.statement ?? '', each.statement ?? '');
    return order > 0 ? each : best;
  });
}

/** `tier`, unless `other` is stricter. */
export function stricterOf(tier: Tier, other: Tier | undefined): Tier {
  return other && strictness(other) > strictness(tier) ? other : tier;
}

/** The statement to show as the resource's. One on the metadata alone would be mistaken for that. */
export const resourceStatementOf = ({ rule, statement }: Tier): string | undefined =>
  rule === 'other-scope' ? undefined : statement;
