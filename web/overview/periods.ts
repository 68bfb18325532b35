export interface Period {
  /** Absent for the first or the last, when it gathers the outliers on its side. */
  from?: number;
  to?: number;
  count: number;
}

const MOST_PERIODS = 24;
const OUTLIER_SHARE = { early: 0.05, late: 0.01 };

function stepFor(span: number): number {
  for (let scale = 1; ; scale *= 10) {
    const step = [scale, 2 * scale, 5 * scale].find((each) => span / each < MOST_PERIODS);
    if (step) return step;
  }
}

/** Periods of one round length. One Roman coin, or a year 9999, must not flatten all the rest. */
export function periodsOf(counts: [year: number, count: number][]): Period[] {
  const years = counts.toSorted(([a], [b]) => a - b);
  const within = (from: number, to: number): number =>
    years.reduce((sum, [year, count]) => (year >= from && year <= to ? sum + count : sum), 0);
  const total = within(-Infinity, Infinity);
  if (total === 0) return [];
  const yearAt = (share: number): number => {
    let seen = 0;
    return years.find(([, count]) => (seen += count) >= share * total)?.[0] ?? 0;
  };
  const [low, high] = [yearAt(OUTLIER_SHARE.early), yearAt(1 - OUTLIER_SHARE.late)];
  const step = stepFor(high - low);
  const start = Math.floor(low / step) * step;
  const length = Math.floor((high - start) / step) + 1;
  const end = start + length * step;
  const even = Array.from({ length }, (_, at) => {
    const from = start + at * step;
    return { from, to: from + step - 1, count: within(from, from + step - 1) };
  });
  const early = { to: start - 1, count: within(-Infinity, start - 1) };
  const late = { from: end, count: within(end, Infinity) };
  return [...(early.count ? [early] : []), ...even, ...(late.count ? [late] : [])];
}
