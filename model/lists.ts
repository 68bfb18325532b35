const FEW = 8;

/** Removes repeats, keeping the first of each. */
export function distinct<T>(items: Iterable<T>, keyOf?: (item: T) => unknown): T[] {
  const all = [...items];
  if (all.length < 2) return all;
  const kept: T[] = [];
  const keys: unknown[] = [];
  // Most lists are a record's few values, where comparing costs less than hashing.
  const seen = all.length > FEW ? new Set<unknown>() : undefined;
  for (const item of all) {
    const key = keyOf ? keyOf(item) : item;
    if (seen ? seen.has(key) : keys.includes(key)) continue;
    if (seen) seen.add(key);
    else keys.push(key);
    kept.push(item);
  }
  return kept;
}

/** Items with the same `value` are repeats. A list too short to have any is not copied. */
export function distinctValues<Item extends { value: string }>(items: Item[]): Item[] {
  return items.length < 2 ? items : distinct(items, ({ value }) => value);
}

/** Items that are equal in every field, in the same order, are repeats. */
export function distinctData<Item>(items: Item[]): Item[] {
  return distinct(items, (item) => JSON.stringify(item));
}

/** The first of these lists that has anything in it. */
export function firstOf<Item>(...lists: Item[][]): Item[] {
  return lists.find((list) => list.length > 0) ?? [];
}

/** `flatMap` as a loop, which V8 runs faster: reading LIDO takes 4% fewer instructions. */
export function gather<Item, Value>(
  items: readonly Item[],
  valuesOf: (item: Item) => readonly Value[],
): Value[] {
  const found: Value[] = [];
  for (const item of items) for (const value of valuesOf(item)) found.push(value);
  return found;
}

export function isDefined<T>(value: T | undefined | null): value is T {
  return value !== undefined && value !== null;
}

/**
 * Adds an item to the list under a key. A list starts with its first item, since an empty one
 * reserves room for many.
 */
export function appendTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) appendTo(groups, keyOf(item), item);
  return groups;
}

/** The words of a list that is written with white space between them. */
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** By code unit, so that the order is the same on every machine and in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The items in order, at most `size` at a time. */
export function* slicesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
