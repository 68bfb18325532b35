import { earliestAfter, type Seconds } from '../time.js';
import { statesTerms, type UnitClaims } from './claims.js';
import { findingsOf, type Findings } from './findings.js';
import { isOpen, stricterOf, type Tier } from './tier.js';
import { clipped } from './warnings.js';
import type { Circumstances } from './weighed-claim.js';

/** What holds for a whole record. A unit of a finding aid hands it down. Strings are wordings. */
export interface Coverage {
  tier?: Tier;
  /** Its open statement is outside its dates. */
  notInForce?: string;
  /** It is closed, with all its media and components, whatever their statements. */
  closedBy?: string;
  /** Why an open default does not cover it. */
  reservedBy?: string;
  /** A component with a note on access that is not plainly open, or one below such a component. */
  hasAccessConditions?: true;
}

export interface Assessment {
  coverage: Coverage;
  own: Findings;
  /** The note of its own that keeps a component from inheriting an open statement. */
  stoppedBy?: string;
  nextChange?: Seconds;
}

/** `above` is what the parent hands down. It is absent for a record that is no component. */
export function assess(
  unit: UnitClaims & { embargoEnd?: Seconds },
  above: Coverage | undefined,
  circumstances: Circumstances,
): Assessment {
  const { embargoEnd } = unit;
  const own = findingsOf(unit.resource, circumstances, { embargoEnd });
  const access = findingsOf(unit.access, circumstances, { embargoEnd, isAccessNote: true });

  let { tier, notInForce } = own;
  let stoppedBy: string | undefined;
  if (above && !tier && notInForce === undefined) {
    const note = access.unknown ?? own.unknown;
    if (isOpen(above.tier) && note !== undefined) stoppedBy = note;
    else if (!statesTerms(unit.resource)) ({ tier, notInForce } = above);
  }
  // A note on access opens nothing. Mapping it to an open statement only makes it harmless.
  if (tier) tier = stricterOf(tier, access.tier);
  else if (!isOpen(access.tier)) tier = access.tier;

  const conditions = above && access.doubtful;
  const restrictionAbove = isOpen(above?.tier) ? undefined : above?.tier?.statement;
  const reservedBy =
    own.reservedBy ??
    own.stricterThanDefault ??
    access.reservedBy ??
    conditions ??
    stoppedBy ??
    above?.reservedBy ??
    (restrictionAbove && (own.unknown ?? restrictionAbove));
  const coverage: Coverage = {
    tier,
    notInForce: tier ? undefined : clipped(notInForce),
    closedBy: clipped(own.closedBy ?? access.closedBy ?? above?.closedBy),
    reservedBy: tier ? undefined : clipped(reservedBy),
    hasAccessConditions: conditions === undefined ? above?.hasAccessConditions : true,
  };
  const nextChange = earliestAfter(circumstances.now, own.nextChange, access.nextChange);
  return { coverage, own, stoppedBy, nextChange };
}

/** What the last of these nested units hands down. */
export function coverageBelow(units: UnitClaims[], circumstances: Circumstances): Coverage {
  let above: Coverage | undefined;
  for (const unit of units) above = assess(unit, above, circumstances).coverage;
  return above ?? {};
}
