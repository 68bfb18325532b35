import type { Address } from '../state/address.js';

/** The rows of a unit's contents that are on the screen, counted from 1, both included. */
export interface Rows {
  first: number;
  last: number;
}

const STEP = 25;
/** The API's largest page. Past it, rows leave at one end as they come at the other. */
const MOST = 500;

/** The row that the visitor opened, or came up from. */
export function markedRow(address: Address): number | undefined {
  const row = address.get('row') ?? '';
  return /^[1-9]\d{0,7}$/.test(row) ? Number(row) : undefined;
}

/** Those that `rows=26-100` names, else the few around the marked row. */
export function rowsIn(address: Address): Rows {
  const [, first = 0, last = 0] =
    /^(\d{1,8})-(\d{1,8})$/.exec(address.get('rows') ?? '')?.map(Number) ?? [];
  if (first > 0 && first <= last) return { first, last: Math.min(last, first + MOST - 1) };
  const end = Math.ceil((markedRow(address) ?? 1) / STEP) * STEP;
  return { first: end - STEP + 1, last: end };
}

export const withLater = ({ first, last }: Rows): Rows => ({
  first: Math.max(first, last + STEP - MOST + 1),
  last: last + STEP,
});

/** An old address may name rows past the end of a list that has since become shorter. */
export function withEarlier({ first, last }: Rows, total: number): Rows {
  const start = Math.max(1, Math.min(first, total + 1) - STEP);
  return { first: start, last: Math.min(last, start + MOST - 1) };
}

export const rowsParameter = ({ first, last }: Rows): string => `${first}-${last}`;
