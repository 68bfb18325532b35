import type { Description } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { accessTermsIn } from '../../model/rights/access-terms.js';
import { detailsOf, type Claim } from '../../model/rights/claims.js';
import { hasTimeOfDay, latestOf, parseTime, type Seconds } from '../../model/time.js';

/** OpenAIRE's way to state an embargo. */
const EMBARGO_END = /^info:eu-repo\/date\/embargoEnd\/(.+)$/i;

function startOf(date: string): Seconds | undefined {
  const [, year, month = '1'] = /^(\d{4})(?:-(\d\d?))?$/.exec(date) ?? [];
  return parseTime(year === undefined ? date : `${year}-${month}-1`);
}

/** The latest date of availability. A year, a month or a range counts from its start. */
export function embargoEndOf({ dates, rightsNotes }: Description): Seconds | undefined {
  const said = [...dates, ...rightsNotes].map(({ value }) => value);
  const ends = [
    ...dates.filter(({ type }) => type === 'Available').map(({ value }) => value),
    ...[...said, ...rightsNotes.map(({ uri = '' }) => uri)].map(
      (text) => EMBARGO_END.exec(text)?.[1],
    ),
  ];
  return latestOf(
    ends
      .filter(isDefined)
      .map((date) => startOf(date) ?? startOf(date.replace(/\/(?:\d{4}.*)?$/, ''))),
  );
}

const saysEmbargoed = (text: string): boolean => accessTermsIn(text).includes('embargoed');

/**
 * The same for a repository, whose `available` timestamp is the moment of deposit. Where the claims
 * say that the record is embargoed, such a timestamp does not end that.
 */
export function embargoEndInRepository(found: Description, claims: Claim[]): Seconds | undefined {
  const isEmbargoed = claims
    .map(detailsOf)
    .some(({ text, uri }) => saysEmbargoed(text) || (uri !== undefined && saysEmbargoed(uri)));
  if (!isEmbargoed) return embargoEndOf(found);
  const isDeposit = (date: string): boolean => hasTimeOfDay(date) && !/[T ]00:00/.test(date);
  return embargoEndOf({ ...found, dates: found.dates.filter(({ value }) => !isDeposit(value)) });
}
