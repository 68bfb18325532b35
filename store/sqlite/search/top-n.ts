/** Keeps the first few of many items in some order, without holding or sorting them all. */
export class TopN<Item> {
  private items: Item[] = [];
  /** What is not before this one is not wanted. */
  bar: Item | undefined;

  constructor(
    private readonly limit: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  offer(item: Item): void {
    if (this.bar !== undefined && this.compare(item, this.bar) >= 0) return;
    if (this.items.push(item) > 2 * this.limit) this.bar = this.sorted().at(-1);
  }

  sorted(): Item[] {
    return (this.items = this.items.sort(this.compare).slice(0, this.limit));
  }
}

/** Null comes last in either direction. */
export function compareValues<Value extends string | number>(
  a: Value | null,
  b: Value | null,
  direction = 1,
): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return a < b ? -direction : direction;
}
