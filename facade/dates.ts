// Times stay strings here: in the protocol's spelling (§3.3) they sort as they should.

const UTC = /^(?!0000)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

export const formatTime = (date: Date): string => `${date.toISOString().slice(0, 19)}Z`;

export function isTime(value: string): boolean {
  const date = new Date(value);
  return UTC.test(value) && !Number.isNaN(date.getTime()) && formatTime(date) === value;
}

const isDay = (value: string): boolean => !value.includes('T');

export const firstSecond = (value: string): string => (isDay(value) ? `${value}T00:00:00Z` : value);
export const lastSecond = (value: string): string => (isDay(value) ? `${value}T23:59:59Z` : value);

export const isDayOrTime = (value: string): boolean => isTime(firstSecond(value));

export const earlier = (a: string, b: string): string => (a < b ? a : b);
