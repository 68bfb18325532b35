import type { Medium, RightsNote } from '../description.js';
import { Repeats } from '../expansion.js';
import { distinct, groupBy } from '../lists.js';
import { memoize } from '../memoize.js';
import { decideRights } from '../rights/decide.js';
import {
  detailsOf,
  restrictingOnly,
  restrictionsIn,
  type Claim,
  type RightsClaims,
} from '../rights/claims.js';
import { findingsOf } from '../rights/findings.js';
import type { RightsPolicy } from '../rights/policy.js';
import { isOpen } from '../rights/tier.js';
import { currentTime } from '../time.js';

// No selector or rule removes a restriction that the partner stated.

const looseKey = ({ url }: Medium): string => url.toLowerCase().replace(/^https?:|[?#].*/gs, '');

/** A restriction, and the lists of rights that have it. */
interface Stated {
  claim: Claim;
  lists: Set<Claim[]>;
}

function statedOf(media: Medium[]): Stated[] {
  const found = new Map<string, Stated>();
  for (const rights of distinct(media.map((medium) => medium.rights))) {
    for (const claim of rights.map(restrictingOnly)) {
      const key = JSON.stringify(claim);
      const known = found.get(key) ?? { claim, lists: new Set() };
      found.set(key, known);
      known.lists.add(rights);
    }
  }
  return [...found.values()];
}

/** Gives each medium what the partner said of its address, however it came to be in its field. */
export function withStatedRights(media: Medium[], stated: Medium[]): Medium[] {
  if (stated.length === 0) return media;
  const byUrl = new Map(stated.map((medium) => [medium.url, medium]));
  // Thousands of addresses may differ only in their query.
  const alike = new Map(
    Array.from(groupBy(stated, looseKey), ([key, all]) => [key, statedOf(all)]),
  );
  const statedLists = new Set(stated.map(({ rights }) => rights));
  const ofAll = restrictionsIn([...statedLists].flat());
  const repeats = new Repeats();
  return media.map((medium) => {
    const same = byUrl.get(medium.url);
    if (same) return { ...medium, rights: same.rights };
    // A corrected address keeps its rights. Any other may be a rendition of any medium.
    if (!statedLists.has(medium.rights)) return { ...medium, rights: ofAll };
    const ofOthers = repeats
      .counted(alike.get(looseKey(medium)) ?? [])
      .filter(({ lists }) => lists.size > 1 || !lists.has(medium.rights))
      .map(({ claim }) => claim);
    return { ...medium, rights: repeats.counted([...medium.rights, ...ofOthers]) };
  });
}

/** Stands for any medium of which nothing is said. */
const PLAIN_MEDIUM: Medium = { url: '', kind: 'other', group: 0, rights: [] };

/** Whether the new claims open something that the same statement would not open as a default. */
function opensTooMuch(
  stated: RightsClaims,
  claims: RightsClaims,
  own: Medium[],
  policy: RightsPolicy,
): boolean {
  const media = [PLAIN_MEDIUM, ...own];
  const tiers = decideRights(claims, media, policy).media;
  const defaultRights = tiers.find(isOpen)?.statement;
  if (defaultRights === undefined) return false;
  const allowed = decideRights(stated, media, { ...policy, defaultRights }).media;
  return tiers.some((tier, at) => isOpen(tier) && !isOpen(allowed[at]));
}

/**
 * The claims of a record whose notes on rights were changed. An open statement that is gone no
 * longer opens. A new one opens only what a default would, and in a component nothing, since it
 * would override the units above.
 */
export function claimsAfter(
  stated: RightsClaims,
  notes: { before: RightsNote[]; after: RightsNote[] },
  media: Medium[],
  policy: RightsPolicy,
): { claims: RightsClaims; warning?: string } {
  const before = new Set(notes.before.map(({ value }) => value));
  const after = new Set(notes.after.map(({ value }) => value));
  const added = [...after].filter((text) => !before.has(text));
  const remaining = [...after].filter((text) => before.has(text));
  const circumstances = { policy, now: currentTime() };
  const repeats = new Repeats();
  const isStillSaid = memoize(
    (said) =>
      (before.has(said) && after.has(said)) ||
      repeats.counted(remaining).some((text) => text.includes(said)),
  );
  const isWithdrawn = (claim: Claim): boolean =>
    remaining.length < before.size &&
    isOpen(findingsOf([claim], circumstances).tier) &&
    !isStillSaid(detailsOf(claim).text);
  const kept = stated.resource.map((claim) =>
    isWithdrawn(claim) ? restrictingOnly(claim) : claim,
  );
  const claims = { ...stated, resource: [...kept, ...added] };
  if (added.length === 0) return { claims };
  const restricting = { ...stated, resource: [...kept, ...added.map(restrictingOnly)] };
  if (stated.above) return { claims: restricting };
  if (!opensTooMuch(stated, claims, media, policy)) return { claims };
  const warning =
    'a rule or a selector gives an open statement, but the partner restricts the record; only rights.mappings, rights.patterns or a ruling can open it';
  return { claims: restricting, warning };
}
