import { SheafError } from '../model/errors.js';
import type { Sort } from '../search/query.js';

// All our own stores write keys alike, so tokens and cursors survive a copy from one to another.

export type Key = [datestamp: number, seq: number];

export const writeKey = (datestamp: number, seq: number): string => `${datestamp}.${seq}`;

export function readKey(key: string): Key {
  const [, datestamp, seq] = /^(-?\d{1,15})\.(\d{1,15})$/.exec(key) ?? [];
  if (seq === undefined) throw new SheafError('BAD_CURSOR', 'the cursor is not one of this store');
  return [Number(datestamp), Number(seq)];
}

export type SortValue = string | number | null;

/** A key holds the place itself, so it still works when its record has changed or gone. */
export const writeSortKey = (sort: Sort, value: SortValue, seq: number): string =>
  `${sort}:${seq}:${value ?? ''}`;

export function readSortKey(sort: Sort, key: string): [value: SortValue, seq: number] {
  const isText = sort.startsWith('title');
  const form = new RegExp(`^${sort}:(\\d{1,15}):(${isText ? '.*' : '(?:-?\\d{1,15})?'})$`);
  const [, seq, value] = form.exec(key) ?? [];
  if (value === undefined) {
    throw new SheafError('BAD_CURSOR', 'The cursor is not from a list in this order.');
  }
  return [value === '' ? null : isText ? value : Number(value), Number(seq)];
}
