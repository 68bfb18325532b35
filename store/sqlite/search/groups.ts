import type { Facet } from '../../../search/facets.js';
import {
  MOST_PAIRS,
  tooManyPairs,
  type Group,
  type GroupQuery,
  type Groups,
} from '../../search.js';
import type { Axis, Scope } from './columns.js';
import { compareValues, TopN } from './top-n.js';
import { setAxis, sourceAxis } from './classifications.js';

interface Tally {
  /** By bucket. */
  counts: Int32Array;
  /** By bucket: the least spelling that these records have. */
  names: (string | null)[];
}

function tally({ values, buckets, starts, lists }: Axis, seqs: Int32Array): Tally {
  const byValue = new Int32Array(values.length);
  for (let index = 0; index < seqs.length; index++) {
    const start = starts[seqs[index] ?? 0] ?? 0;
    for (let at = start + (lists[start] ?? 0); at > start; at--) {
      const value = lists[at] ?? 0;
      byValue[value] = (byValue[value] ?? 0) + 1;
    }
  }
  const counts = new Int32Array(values.length);
  const names = new Array<string | null>(values.length);
  byValue.forEach((count, value) => {
    if (count === 0) return;
    const [bucket = 0, name = null] = [buckets[value], values[value]];
    counts[bucket] = (counts[bucket] ?? 0) + count;
    if (compareValues(name, names[bucket] ?? null) <= 0) names[bucket] = name;
  });
  return { counts, names };
}

/** By `row's bucket × number of columns + column's bucket`. */
function tallyPairs(scope: Scope, row: Axis, column: Axis, seqs: Int32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (const seq of seqs) {
    const [rowStart = 0, columnStart = 0] = [row.starts[seq], column.starts[seq]];
    for (let r = rowStart + (row.lists[rowStart] ?? 0); r > rowStart; r--) {
      const base = (row.buckets[row.lists[r] ?? 0] ?? 0) * column.values.length;
      for (let c = columnStart + (column.lists[columnStart] ?? 0); c > columnStart; c--) {
        const pair = base + (column.buckets[column.lists[c] ?? 0] ?? 0);
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
      if (counts.size > MOST_PAIRS) throw tooManyPairs();
    }
    if (seq % 1024 === 0) scope.check();
  }
  return counts;
}

const largestFirst = (a: Group, b: Group): number =>
  b.count - a.count ||
  compareValues(a.values[0] ?? null, b.values[0] ?? null) ||
  compareValues(a.values[1] ?? null, b.values[1] ?? null);

export function groupsOf(scope: Scope, seqs: Int32Array, query: GroupQuery): Groups {
  scope.check();
  const axisOf = (facet: Facet): Axis => {
    if (facet === 'set') return setAxis(scope, seqs, query.sets);
    return facet === 'source' ? sourceAxis(scope, seqs) : scope.columns.facet(facet, scope);
  };
  const least = new TopN(query.limit ?? Infinity, largestFirst);
  const row = axisOf(query.by[0]);
  const { counts, names } = tally(row, seqs);
  let total = 0;
  const offer = (count: number, ...values: Group['values']): void => {
    total++;
    least.offer({ values, count });
  };
  if (query.by.length === 1) {
    counts.forEach((count, bucket) => {
      if (count > 0) offer(count, names[bucket] ?? null);
    });
  } else {
    const column = axisOf(query.by[1]);
    const columnNames = tally(column, seqs).names;
    const width = column.values.length;
    for (const [pair, count] of tallyPairs(scope, row, column, seqs)) {
      offer(count, names[Math.floor(pair / width)] ?? null, columnNames[pair % width] ?? null);
    }
  }
  return { groups: least.sorted(), total };
}
