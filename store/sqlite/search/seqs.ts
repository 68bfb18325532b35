import type { Axis } from './columns.js';

// Lists of record numbers.

/** In place, since a typed array's own `filter` is several times slower. */
export function keep(seqs: Int32Array, test: (seq: number) => boolean): Int32Array {
  let kept = 0;
  for (let at = 0; at < seqs.length; at++) {
    const seq = seqs[at] ?? 0;
    if (test(seq)) seqs[kept++] = seq;
  }
  return seqs.subarray(0, kept);
}

/** A test of whether a record has a value in one of these buckets. */
export function having(
  { starts, lists, buckets }: Axis,
  wanted: Set<number | undefined>,
): (seq: number) => boolean {
  return (seq) => {
    const start = starts[seq] ?? 0;
    for (let at = start + (lists[start] ?? 0); at > start; at--) {
      if (wanted.has(buckets[lists[at] ?? 0])) return true;
    }
    return false;
  };
}

/** A test of whether a number is in `seqs`. They ascend, and so must the numbers that are tested. */
export function isAmong(seqs: Int32Array): (seq: number) => boolean {
  let at = 0;
  return (seq) => {
    while (at < seqs.length && (seqs[at] ?? 0) < seq) at++;
    return at < seqs.length && seqs[at] === seq;
  };
}

function merge(a: Int32Array, b: Int32Array): Int32Array {
  if (a.length === 0) return b;
  const merged = new Int32Array(a.length + b.length);
  let [i, j, size] = [0, 0, 0];
  while (i < a.length && j < b.length) {
    const seq = (merged[size++] = Math.min(a[i] ?? 0, b[j] ?? 0));
    if (a[i] === seq) i++;
    if (b[j] === seq) j++;
  }
  const rest = i < a.length ? a.subarray(i) : b.subarray(j);
  merged.set(rest, size);
  return merged.subarray(0, size + rest.length);
}

/** Of lists that ascend. It may be one of them. */
export function union(lists: Int32Array[]): Int32Array {
  return lists.toSorted((a, b) => a.length - b.length).reduce(merge, new Int32Array(0));
}
