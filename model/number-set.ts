import { sha256 } from './hash.js';

/** A set of positive integers in 16 to 32 bytes each, for the hashes of millions of records or words. */
export class NumberSet {
  size = 0;
  /** Their number is a power of two. */
  private slots = new Float64Array(1024);

  private slotOf(value: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = value & mask;
    while (slots[at] !== 0 && slots[at] !== value) at = (at + 1) & mask;
    return at;
  }

  has(value: number): boolean {
    return this.slots[this.slotOf(value)] === value;
  }

  /** Whether it was new. */
  add(value: number): boolean {
    if (this.has(value)) return false;
    if (++this.size > this.slots.length / 2) {
      const old = this.slots;
      this.slots = new Float64Array(2 * old.length);
      for (const each of old) if (each !== 0) this.slots[this.slotOf(each)] = each;
    }
    this.slots[this.slotOf(value)] = value;
    return true;
  }
}

/** A text as a member of such a set. */
export const hashOf = (text: string): number => parseInt(sha256(text).slice(0, 13), 16) + 1;
