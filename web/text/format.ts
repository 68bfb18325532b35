const NUMBER = new Intl.NumberFormat('en');
const TIME = new Intl.DateTimeFormat('en-GB', {
  dateStyle: 'medium',
  timeStyle: 'short',
  timeZone: 'UTC',
});

export const number = (count: number): string => NUMBER.format(count);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** `MUSEUM_OBJECT` as "Museum object". */
export const inWords = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll('_', ' ');

export const year = (value: number): string => (value < 0 ? `${-value} BCE` : String(value));

/** A partner's date may be a day only, or no date at all: those stay as written. */
export function time(text: string): string {
  const date = new Date(text);
  return !/T.*Z$/.test(text) || Number.isNaN(date.getTime()) ? text : `${TIME.format(date)} UTC`;
}

export function duration(seconds: number): string {
  const units = [
    [86_400, 'day'],
    [3600, 'hour'],
    [60, 'minute'],
  ] as const;
  const [size, name] = units.find(([each]) => seconds >= 2 * each) ?? [1, 'second'];
  return counted(Math.round(seconds / size), name);
}

export const joined = (parts: (string | null | undefined | false)[], between = ' · '): string =>
  [...new Set(parts.filter(Boolean))].join(between);

/** To follow what was done. */
export const by = (author: string | null | undefined): string => (author ? ` by ${author}` : '');
