import { compareText } from '../model/lists.js';
import type { ValueCount } from '../model/report.js';
import { abbreviate } from '../model/strings.js';

/** Counts are exact for up to twice this many distinct values. */
const KEPT = 1000;
const LONGEST_VALUE = 500;
const MOST_EXAMPLES = 3;

interface Counted {
  count: number;
  /** How often it may have come, and been dropped, before `count` began. */
  missed: number;
  examples: string[];
}

/** A slice of a text keeps the whole text in memory, and a copy does not. */
const detached = (text: string): string => Buffer.from(text, 'utf16le').toString('utf16le');

const clipped = (text: string): string => abbreviate(text, LONGEST_VALUE);

export function addExample(examples: string[], example: string): void {
  if (examples.length < MOST_EXAMPLES) examples.push(detached(clipped(example)));
}

/**
 * Finds the commonest values in bounded memory, by lossy counting (Manku and Motwani, 2002). No
 * value that is more than a thousandth of all is lost, in whatever order they come.
 */
export class ValueCounter {
  /** How many records have had a value. */
  records = 0;
  private values = new Map<string, Counted>();
  private mostDropped = 0;

  /** Counts one record's values, each once. */
  add(values: readonly string[], example: string): void {
    if (values.length === 0) return;
    this.records++;
    for (const value of new Set(values.map(clipped))) {
      let counted = this.values.get(value);
      if (!counted) {
        if (this.values.size >= 2 * KEPT) this.dropRarest();
        counted = { count: 0, missed: this.mostDropped, examples: [] };
        this.values.set(detached(value), counted);
      }
      counted.count++;
      addExample(counted.examples, example);
    }
  }

  private dropRarest(): void {
    const most = ({ count, missed }: Counted): number => count + missed;
    const ranked = [...this.values].sort(([, a], [, b]) => most(b) - most(a));
    const [, firstDropped] = ranked[KEPT] ?? [];
    if (firstDropped) this.mostDropped = Math.max(this.mostDropped, most(firstDropped));
    this.values = new Map(ranked.slice(0, KEPT));
  }

  top(limit: number): ValueCount[] {
    return [...this.values]
      .sort(([a, first], [b, second]) => second.count - first.count || compareText(a, b))
      .slice(0, limit)
      .map(([value, { count, missed, examples }]) => ({
        value,
        count,
        ...(missed > 0 && ({ atLeast: true } as const)),
        examples,
      }));
  }
}
