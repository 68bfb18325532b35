import { SheafError } from '../../../model/errors.js';
import type { TextQuery } from '../../../model/search-text.js';
import type { Sort } from '../../../model/search.js';
import type { SortedPage } from '../../search.js';
import type { Scope } from './columns.js';
import { compareValues, Least } from './least.js';
import { relevance } from './words.js';

type Value = string | number | null;

/** Among records of equal relevance, the shorter title is the closer match. */
const LONGEST_TITLE = 999;

function valuesFor(scope: Scope, sort: Sort, text?: TextQuery): (seq: number) => Value {
  const { heads, columns } = scope;
  if (sort === 'relevance' && text) {
    const scores = relevance(scope, text);
    return (seq) =>
      Math.min(heads.titleLength[seq] ?? 0, LONGEST_TITLE) -
      (scores[seq] ?? 0) * (LONGEST_TITLE + 1);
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

/** A key holds the place itself, so it still works when its record has changed or gone. */
const writeKey = (sort: Sort, value: Value, seq: number): string => `${sort}:${seq}:${value ?? ''}`;

function readKey(sort: Sort, key: string): [value: Value, seq: number] {
  const isText = sort.startsWith('title');
  const form = new RegExp(`^${sort}:(\\d{1,15}):(${isText ? '.*' : '(?:-?\\d{1,15})?'})$`);
  const [, seq, value] = form.exec(key) ?? [];
  if (value === undefined) {
    throw new SheafError('BAD_CURSOR', 'The cursor is not from a list in this order.');
  }
  return [value === '' ? null : isText ? value : Number(value), Number(seq)];
}

export interface Hits {
  hits: { id: string; key: string }[];
  hasMore: boolean;
}

export function pageOf(scope: Scope, seqs: Int32Array, page: SortedPage, text?: TextQuery): Hits {
  const { sort, limit } = page;
  const after = page.after === undefined ? undefined : readKey(sort, page.after);
  if (seqs.length === 0) return { hits: [], hasMore: false };
  const valueOf = valuesFor(scope, sort, text);
  const direction = sort.endsWith('-desc') ? -1 : 1;
  const compare = (seq: number, value: Value, other: number): number =>
    compareValues(valueOf(seq), value, direction) || (seq - other) * direction;
  const least = new Least<number>(limit + 1, (a, b) => compare(a, valueOf(b), b));
  // Record numbers mostly rise with time, so this meets the winners first.
  for (const seq of direction < 0 ? seqs.toReversed() : seqs) {
    if (!after || compare(seq, after[0], after[1]) > 0) least.offer(seq);
  }
  const found = least.sorted();
  const hits = found.slice(0, limit).map((seq) => ({
    id: scope.db.column<string>('SELECT id FROM records WHERE seq = ?', seq)[0] ?? '',
    key: writeKey(sort, valueOf(seq), seq),
  }));
  return { hits, hasMore: found.length > limit };
}
