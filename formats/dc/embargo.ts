import type { Description, Link } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { parseTime, type Seconds } from '../../model/time.js';
import { isWebAddress } from '../../model/values/addresses.js';

/** OpenAIRE's way to state an embargo. */
const EMBARGO_END = /^info:eu-repo\/date\/embargoEnd\/(.+)$/i;

/** The values that are web addresses, each once. */
export function linksAmong(values: string[]): Link[] {
  return distinct(values.filter(isWebAddress)).map((url) => ({ url }));
}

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
  let latest: Seconds | undefined;
  for (const date of ends.filter(isDefined)) {
    const time = startOf(date) ?? startOf(date.replace(/\/(?:\d{4}.*)?$/, ''));
    if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  }
  return latest;
}
