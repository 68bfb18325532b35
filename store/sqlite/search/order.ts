import { LONGEST_TITLE, POINT, TOP_SCORE } from '../../../search/relevance.js';
import type { TextQuery } from '../../../search/text.js';
import type { Sort } from '../../../search/query.js';
import { readSortKey, writeSortKey, type SortValue } from '../../keys.js';
import type { SortedPage } from '../../search.js';
import type { Scope } from './columns.js';
import { compareValues, TopN } from './top-n.js';
import { relevance } from './words.js';

/** `at` is the place of `seq` among the matches. */
type ValueOf = (seq: number, at: number) => SortValue;

function valuesFor(scope: Scope, seqs: Int32Array, sort: Sort, text?: TextQuery): ValueOf {
  const { heads, columns } = scope;
  if (sort === 'relevance' && text) {
    const scores = relevance(scope, text, seqs);
    return (seq, at) =>
      Math.min(heads.titleLength[seq] ?? 0, LONGEST_TITLE) +
      (TOP_SCORE - (scores[at] ?? 0)) * POINT;
  }
  if (sort.startsWith('title')) {
    const { keys } = columns.titles.refresh(scope);
    return (seq) => keys[seq] ?? null;
  }
  if (sort.startsWith('year')) {
    const { values, starts, lists } = columns.facet('year', scope);
    const years = values.map((year) => (year === null ? null : Number(year)));
    return (seq) => years[lists[(starts[seq] ?? 0) + 1] ?? 0] ?? null;
  }
  return (seq) => heads.datestamp[seq] ?? 0;
}

type Place = [value: SortValue, seq: number];

export interface Hits {
  hits: { seq: number; key: string }[];
  hasMore: boolean;
}

export function pageOf(scope: Scope, seqs: Int32Array, page: SortedPage, text?: TextQuery): Hits {
  const { sort, limit } = page;
  const after = page.after === undefined ? undefined : readSortKey(sort, page.after);
  if (seqs.length === 0) return { hits: [], hasMore: false };
  const valueOf = valuesFor(scope, seqs, sort, text);
  const direction = sort.endsWith('-desc') ? -1 : 1;
  const compare = (value: SortValue, seq: number, other: Place): number =>
    compareValues(value, other[0], direction) || (seq - other[1]) * direction;
  const least = new TopN<Place>(limit + 1, (a, b) => compare(a[0], a[1], b));
  for (let step = 0; step < seqs.length; step++) {
    // Record numbers mostly rise with time, so this meets the winners first.
    const at = direction < 0 ? seqs.length - 1 - step : step;
    const seq = seqs[at] ?? 0;
    const value = valueOf(seq, at);
    if (least.bar && compare(value, seq, least.bar) >= 0) continue;
    if (!after || compare(value, seq, after) > 0) least.offer([value, seq]);
  }
  const found = least.sorted();
  const hits = found
    .slice(0, limit)
    .map(([value, seq]) => ({ seq, key: writeSortKey(sort, value, seq) }));
  return { hits, hasMore: found.length > limit };
}
