export interface Settings {
  seed: number;
  /** How often each comparison is repeated. Figures are medians. */
  rounds: number;
  /** Where generated files and stores are kept between runs. */
  cache: string;
  /** Emptied after each benchmark. */
  scratch: string;
  /** The size of this name: as given with `--size name=N`, or else by the scale. */
  size(name: string, sizes: { quick: number; full: number }): number;
}

export interface Figure {
  work: string;
  value: number;
  /** None for a ratio. */
  unit?: string;
  /** Which way is better. Needed with `must` or `aim`. */
  better?: 'higher' | 'lower';
  must?: number;
  aim?: number;
  /** The sizes, and the measurements behind a ratio. */
  detail?: string;
}

/** Throws if a side did not do the whole job. */
export type Benchmark = (settings: Settings) => Promise<Figure[]>;

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(Math.floor(sorted.length * share), sorted.length - 1)] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Milliseconds on the clock. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Measures the sides in turn, so that a noisy moment hits them alike, and gives each one's median. */
export async function sideBySide<Side extends string>(
  rounds: number,
  sides: Record<Side, () => Promise<number>>,
): Promise<Record<Side, number>> {
  const names = Object.keys(sides) as Side[];
  const taken = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, name] of names.entries()) taken[index]?.push(await sides[name]());
  }
  const medians = names.map((name, index) => [name, median(taken[index] ?? [])]);
  return Object.fromEntries(medians) as Record<Side, number>;
}

export function expectCount(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`${what}: expected ${expected}, found ${found}`);
}

/** Three significant digits, or all of a whole number from 1,000 on. */
export const shown = (value: number): string =>
  value.toLocaleString(
    'en',
    value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

export function verdictOf({ value, better, must, aim }: Figure): string {
  const meets = (bound: number): boolean => (better === 'lower' ? value <= bound : value >= bound);
  if (must !== undefined && !meets(must)) return 'FALLS SHORT';
  if (aim !== undefined && meets(aim)) return 'meets the aim';
  if (must !== undefined) return 'meets the must';
  return aim === undefined ? '' : 'short of the aim';
}

export const TABLE_HEAD = `| Work | Result | Must | Aim | Verdict | Measured |\n${'|---'.repeat(6)}|`;

export function tableRow(figure: Figure): string {
  const { work, value, unit, must, aim, detail = '' } = figure;
  const amounts = [value, must, aim].map((amount) =>
    amount === undefined ? '' : `${shown(amount)}${unit ? ` ${unit}` : ''}`,
  );
  return `| ${[work, ...amounts, verdictOf(figure), detail].join(' | ')} |`;
}
