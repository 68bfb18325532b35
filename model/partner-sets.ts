import { compareText, distinct } from './lists.js';
import { SET_SPEC_PART, specPartFor } from './set-spec.js';

// The sets that a partner puts its records in, for a source with `keep-sets`.

/** Each part of a spec is one more set to index, so a longer one is left out. */
const LONGEST_SPEC = 500;

/** Partners also send specs with spaces or accents, which OAI-PMH §2.6 does not allow. */
function legalSpec(spec: string): string {
  return spec
    .split(':')
    .filter((part) => part !== '')
    .map((part) => (SET_SPEC_PART.test(part) ? part : specPartFor(part)))
    .join(':');
}

/** The specs of a header as they are published: legal, distinct and in order. Undefined for none. */
export function partnerSetsOf(setSpecs: readonly string[] = []): string[] | undefined {
  const specs = setSpecs.filter((spec) => spec.length <= LONGEST_SPEC).map(legalSpec);
  const kept = distinct(specs.filter((spec) => spec !== '')).sort(compareText);
  return kept.length > 0 ? kept : undefined;
}

/** The spec of the set above all of a partner's own. */
export const ANY_PARTNER_SET = '';

/** A member of `a:b` is a member of `a` too (§2.7.2). */
export function withParentSets(specs: readonly string[]): string[] {
  const lineOf = (spec: string): string[] =>
    spec.split(':').map((_, at, parts) => parts.slice(0, at + 1).join(':'));
  return distinct([ANY_PARTNER_SET, ...specs.flatMap(lineOf)]);
}
