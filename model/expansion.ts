// A record may say a thing once for many: a chapter's terms for each of its pages, or a label for
// each file. With thousands of each, the work would be their product, so such a record is refused.
import { UnreadableRecord } from './quarantine.js';

/** Sizes are in characters. `perItem` is what a value in a list counts for, besides its text. */
const LIMITS = { repeats: 2_000_000, freeSize: 64 * 1024 * 1024, ratio: 10, perItem: 32 } as const;

/** A smaller original cannot expand far, so most records are never measured. */
const SMALLEST_MEASURED = 16 * 1024;

function refuse(): never {
  const message =
    'the record passes the limit on repeats: it gives too many values to too many of its files or parts';
  throw new UnreadableRecord({ cause: 'limit', message });
}

/** Counts the values that one step of reading a record repeats, and stops it past the limit. */
export class Repeats {
  private count = 0;

  counted<Item>(items: Item[]): Item[] {
    if ((this.count += items.length) > LIMITS.repeats) refuse();
    return items;
  }

  /** The items of both lists. If only one has any, it is shared and not copied. */
  joined<Item>(first: Item[], second: Item[]): Item[] {
    if (second.length === 0) return first;
    return first.length === 0 ? second : this.counted([...first, ...second]);
  }
}

/** Refuses data that, with all that it shares written out, is far larger than its original. */
export function checkExpansion(data: unknown, originalSize: number): void {
  if (originalSize < SMALLEST_MEASURED) return;
  const most = LIMITS.freeSize + LIMITS.ratio * originalSize;
  const listSizes = new Map<unknown[], number>();
  const sum = (values: unknown[]): number =>
    values.reduce<number>((size, value) => size + sizeOf(value), 0);
  const sizeOf = (value: unknown): number => {
    if (typeof value === 'string') return value.length;
    if (typeof value !== 'object' || value === null) return 0;
    if (!Array.isArray(value)) return sum(Object.values(value));
    if (value.length === 0) return 0;
    const size = listSizes.get(value) ?? LIMITS.perItem * value.length + sum(value);
    listSizes.set(value, size);
    return size;
  };
  if (sizeOf(data) > most) refuse();
}
