import { createHash } from 'node:crypto';

/** A seeded generator (mulberry32). Each record has its own, so that any one can be made alone. */
export class Random {
  private state: number;

  constructor(...seed: (string | number)[]) {
    this.state = createHash('sha1').update(seed.join('/')).digest().readInt32LE();
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    let t = (this.state = (this.state + 0x6d2b79f5) | 0);
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.next() * items.length)] as T;
  }

  /** The first items are the most likely, by Zipf's law, as words and subjects are. */
  zipf<T>(items: readonly T[]): T {
    return items[Math.floor((items.length + 1) ** this.next()) - 1] as T;
  }

  /** From `least` to `most` pieces, joined. */
  some(least: number, most: number, make: (index: number) => string, separator = ''): string {
    const length = this.between(least, most);
    return Array.from({ length }, (_, index) => make(index)).join(separator);
  }
}
