// What a record says about rights, in forms that show whether one version of it differs from another.

import type { Medium } from '../description.js';
import { distinct, gather, isDefined } from '../lists.js';
import type { RightsDecision } from './decide.js';
import { recogniseStatement } from './statements.js';
import { detailsOf, statesTerms, type RightsClaims } from './claims.js';
import { signsIn } from './signs.js';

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
