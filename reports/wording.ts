import type { PortalReport, Report, ValueCount } from '../model/report.js';

// What the text and the page of a report both say.

const NUMBER = new Intl.NumberFormat('en');

export const number = (count: number): string => NUMBER.format(count);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Only all is 100%, and only none is 0%. */
export function percent(count: number, total: number): string {
  if (count === 0 || count === total) return count === 0 ? '0%' : '100%';
  return `${Math.min(Math.max(Math.round((100 * count) / total), 1), 99)}%`;
}

export const countOf = ({ count, atLeast }: ValueCount): string =>
  `${number(count)}${atLeast ? '+' : ''}`;

export function summaryOf({ records, quarantined, draft }: Report): string {
  const more = quarantined > 0 ? `, and ${number(quarantined)} more in the quarantine` : '';
  return `${counted(records, 'record')}${more}.${draft ? ' It is a draft, and not public yet.' : ''}`;
}

export const verdictOf = ({ portalLabel, accepted, records }: PortalReport): string =>
  `${portalLabel} would accept ${number(accepted)} of ${counted(records, 'record')} (${percent(accepted, records)}).`;
