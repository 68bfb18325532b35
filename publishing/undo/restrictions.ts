// Whether a later version keeps from the public what an earlier one shows. An undo asks this
// before it restores the earlier one. Saying nothing is no restriction: a lost field of rights is
// one of the accidents that an undo is for.
import type { Reading } from '../../formats/format.js';
import type { Interpretation, Interpreted } from '../../formats/interpret.js';
import { textsByAudience } from '../../formats/staff-texts.js';
import { mediaOf } from '../../model/content.js';
import type { Holding, InternalMark, Undone } from '../../model/holding.js';
import { restrictionsOf } from '../../model/rights/compare.js';
import type { RightsDecision } from '../../model/rights/decide.js';
import { isOpen, type Tier } from '../../model/rights/tier.js';
import type { Seconds } from '../../model/time.js';

/** The rules that decide where the partner has said nothing. */
const isByOmission = ({ rule }: Tier): boolean =>
  rule === 'unstated' || rule === 'source-default' || rule === 'other-scope';

/** All that a record says about rights, in a form that can be compared. */
export function wordingsOf({ rights, content }: Reading): string[] {
  const units = [rights, ...(rights.above ?? [])];
  return [
    ...units.flatMap(({ resource, access = [] }) => [...resource, ...access]),
    ...rights.other,
    ...mediaOf(content).flatMap((medium) => medium.rights),
  ].map((claim) => JSON.stringify(claim));
}

export function hasNewWording(earlier: Reading, wordings: string[]): boolean {
  const known = new Set(wordingsOf(earlier));
  return wordings.some((wording) => !known.has(wording));
}

function statedRestrictions(decision: RightsDecision): string[] {
  const stated = (tier: Tier): Tier => (isByOmission(tier) ? { ...tier, rule: 'unstated' } : tier);
  return restrictionsOf({
    ...decision,
    record: stated(decision.record),
    media: decision.media.map(stated),
  });
}

function restricts(earlier: Interpreted, later: Interpreted, now: Seconds): boolean {
  const [was, is] = [earlier.decision, later.decision];
  const embargoOf = ({ reading }: Interpreted): Seconds => reading.rights.embargoEnd ?? now;
  if (embargoOf(later) > Math.max(embargoOf(earlier), now)) return true;
  const known = statedRestrictions(was);
  if (statedRestrictions(is).some((each) => !known.includes(each))) return true;
  if (is.isClosed && !was.isClosed) return true;

  const saysMore = hasNewWording(earlier.reading, wordingsOf(later.reading));
  const closes = (tier: Tier): boolean => !isOpen(tier) && (saysMore || !isByOmission(tier));
  // A component may inherit an open statement that was not known when it was read.
  const mayInherit = earlier.original.context !== undefined && isByOmission(was.record);
  if ((isOpen(was.record) || mayInherit) && closes(is.record)) return true;

  const indexOf = new Map(mediaOf(earlier.reading.content).map(({ url }, at) => [url, at]));
  return mediaOf(later.reading.content).some(({ url }, index) => {
    const [at, tier] = [indexOf.get(url), is.media[index]];
    if (!tier || !closes(tier)) return false;
    // A new address may be that of any earlier medium.
    if (at === undefined) return was.media.some(isOpen);
    return isOpen(was.media[at]) || (is.closedMedia[index] === true && !was.closedMedia[at]);
  });
}

/** What must stay withheld if the earlier version is served in place of the later, if anything. */
export function restrictionBy(
  earlier: Interpretation,
  later: Interpretation,
  { datestamp }: Pick<Holding, 'datestamp'>,
  now: Seconds,
): Undone['restriction'] {
  if (!earlier.reading || !later.reading) return { datestamp };
  if (!restricts(earlier, later, now)) return undefined;
  const { record } = later.decision;
  return { statement: isOpen(record) ? undefined : record.statement, datestamp };
}

/** Whether the later version keeps for the staff a text that the earlier one may publish. */
export function marksForStaff(earlier: Interpretation, later: Interpretation): boolean {
  const { forStaff } = textsByAudience(later.original);
  if (forStaff.size === 0) return false;
  const before = textsByAudience(earlier.original);
  return [...forStaff].some((text) => before.forAll.has(text) && !before.forStaff.has(text));
}

/** What the later version of a finding aid marks as internal, and the earlier did not. */
export function newMarks(earlier: Holding, later: Pick<Holding, 'internalMarks'>): InternalMark[] {
  const known = new Set(earlier.internalMarks?.map((mark) => JSON.stringify(mark)));
  return later.internalMarks?.filter((mark) => !known.has(JSON.stringify(mark))) ?? [];
}
