import { parseTime, type Seconds } from '../../model/time.js';

const WEB_ADDRESS = /^https?:\/\/\S+$/i;

export function isWebAddress(value: string): boolean {
  return WEB_ADDRESS.test(value);
}

function startOf(date: string): Seconds | undefined {
  const [, year, month = '1'] = /^(\d{4})(?:-(\d\d?))?$/.exec(date) ?? [];
  return parseTime(year === undefined ? date : `${year}-${month}-1`);
}

/** The latest of the dates from which a resource is available. A year, month or range counts from its start. */
export function embargoEndOf(dates: string[]): Seconds | undefined {
  let latest: Seconds | undefined;
  for (const date of dates) {
    const time = startOf(date) ?? startOf(date.replace(/\/(?:\d{4}.*)?$/, ''));
    if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  }
  return latest;
}
