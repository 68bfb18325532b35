import { DAY, formatTime, type Seconds } from '../../model/time.js';

export type Granularity = 'days' | 'seconds';

/** Partners stamp a record some time before their index shows it. */
const OVERLAP: Record<Granularity, Seconds> = { days: DAY, seconds: 3600 };

export interface Window {
  from?: string;
  until?: string;
}

export function windowSince(since: Seconds, granularity: Granularity): Window {
  return inGranularity({ from: formatTime(since - OVERLAP[granularity]) }, granularity);
}

export const hasTime = ({ from = '', until = '' }: Window): boolean =>
  `${from}${until}`.includes('T');

/** Both ends in one granularity, as the protocol demands. The window only ever widens. */
export function inGranularity(window: Window, granularity: Granularity): Window {
  const spell = (date: string | undefined, time: string): string | undefined => {
    if (granularity === 'days' || !hasTime(window)) return date?.slice(0, 10);
    return date?.length === 10 ? date + time : date;
  };
  return { from: spell(window.from, 'T00:00:00Z'), until: spell(window.until, 'T23:59:59Z') };
}
