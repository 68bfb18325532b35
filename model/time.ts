/** Whole seconds since 1970, UTC: the granularity of every datestamp that Sheaf serves. */
export type Seconds = number;

export const DAY: Seconds = 86_400;

export function currentTime(): Seconds {
  return Math.floor(Date.now() / 1000);
}

/** `YYYY-MM-DDThh:mm:ssZ` (OAI-PMH §3.3). */
export function formatTime(time: Seconds): string {
  return `${new Date(time * 1000).toISOString().slice(0, 19)}Z`;
}

const LENIENT_TIME =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\s*(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)?\s*(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;

/** The protocol's own spelling, on a day that every year has: nothing is left to check or convert. */
const PLAIN_TIME =
  /^(?!0000)\d{4}-(?!02-(?:29|30)|(?:0[2469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ)?$/;

/**
 * The times that a datestamp can express. Databases write them for "never", and a zone's offset can
 * take such a time out of this range.
 */
const FIRST_SECOND: Seconds = Date.parse('0001-01-01T00:00:00Z') / 1000;
export const LAST_SECOND: Seconds = Date.parse('9999-12-31T23:59:59Z') / 1000;

/**
 * Reads a year-first date or time as partners and people write it: padded, with fractions, an
 * offset or no zone (UTC). Day-first and month-first dates are ambiguous and give undefined.
 */
export function parseTime(text: string): Seconds | undefined {
  if (PLAIN_TIME.test(text)) return Date.parse(text) / 1000;
  const match = LENIENT_TIME.exec(text.trim());
  if (!match) return undefined;
  const part = (index: number): number => Number(match[index] ?? 0);
  const date = new Date(0);
  date.setUTCFullYear(part(1), part(2) - 1, part(3));
  if (date.getUTCMonth() !== part(2) - 1 || date.getUTCDate() !== part(3)) return undefined;
  if (part(4) > 24 || part(5) > 59 || part(6) > 60) return undefined;
  const offset = (match[7] === '-' ? -1 : 1) * (part(8) * 3600 + part(9) * 60);
  const clock = part(4) * 3600 + part(5) * 60 + part(6);
  const time = date.getTime() / 1000 + (match[4] === undefined ? 0 : clock - offset);
  return Math.min(Math.max(time, FIRST_SECOND), LAST_SECOND);
}

export function hasTimeOfDay(text: string): boolean {
  return LENIENT_TIME.exec(text.trim())?.[4] !== undefined;
}

/** A partner's date in the protocol's spelling, at the partner's own granularity. */
export function normaliseTime(text: string): string | undefined {
  if (PLAIN_TIME.test(text)) return text;
  const time = parseTime(text);
  if (time === undefined) return undefined;
  return hasTimeOfDay(text) ? formatTime(time) : formatTime(time).slice(0, 10);
}

/** The first of these times that is still to come. */
export function earliestAfter(
  now: Seconds,
  ...times: (Seconds | undefined)[]
): Seconds | undefined {
  let next: Seconds | undefined;
  for (const time of times) {
    if (time !== undefined && time > now && (next === undefined || time < next)) next = time;
  }
  return next;
}

/** The last of those times that are known. */
export function latestOf(times: readonly (Seconds | undefined)[]): Seconds | undefined {
  let latest: Seconds | undefined;
  for (const time of times) {
    if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  }
  return latest;
}
