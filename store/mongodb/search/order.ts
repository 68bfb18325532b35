import type { Document } from 'mongodb';
import { LONGEST_TITLE, POINT, TOP_SCORE } from '../../../search/relevance.js';
import type { TextQuery } from '../../../search/text.js';
import type { Sort } from '../../../search/query.js';
import { readSortKey, writeSortKey, type SortValue } from '../../keys.js';
import type { RecordPage } from '../../read-store.js';
import type { SortedPage } from '../../search.js';
import { find, pageOf } from '../records.js';
import { placeOf } from '../schema.js';
import type { Matched, Scope } from './match.js';
import { relevance } from './words.js';

type After = [value: SortValue, seq: number] | undefined;

function valueFor(sort: Sort, text?: TextQuery): Document | undefined {
  if (sort === 'relevance' && text) {
    const length = { $min: ['$search.titleLength', LONGEST_TITLE] };
    return { $add: [length, { $multiply: [{ $subtract: [TOP_SCORE, relevance(text)] }, POINT] }] };
  }
  const field = /^(?:title|year)/.exec(sort)?.[0];
  return field === undefined ? undefined : { $ifNull: [`$search.${field}`, null] };
}

/** The index has this order already. */
function byDatestamp(direction: 1 | -1, after: After): Document[] {
  const place = after && { [direction > 0 ? '$gt' : '$lt']: placeOf(Number(after[0]), after[1]) };
  return [
    { $match: { place } },
    { $sort: { place: direction } },
    { $project: { value: '$datestamp' } },
  ];
}

/** Records with no value come last in both directions. */
function byValue(value: Document, direction: 1 | -1, after: After): Document[] {
  const beyond = direction > 0 ? '$gt' : '$lt';
  const rest = after && [
    { value: after[0], _id: { [beyond]: after[1] } },
    ...(after[0] === null ? [] : [{ value: { [beyond]: after[0] } }, { value: null }]),
  ];
  return [
    { $project: { value } },
    { $match: { $or: rest } },
    { $set: { isLast: { $eq: ['$value', null] } } },
    { $sort: { isLast: 1, value: direction, _id: direction } },
  ];
}

export async function sortedPage(
  { session, timeLeft }: Scope,
  { match, hint }: Matched,
  { sort, limit, after: key }: SortedPage,
  text?: TextQuery,
): Promise<RecordPage> {
  const after = key === undefined ? undefined : readSortKey(sort, key);
  const direction = sort.endsWith('-desc') ? -1 : 1;
  const value = valueFor(sort, text);
  const order = value ? byValue(value, direction, after) : byDatestamp(direction, after);
  const hits = await session.aggregate<{ _id: number; value: SortValue }>(
    'records',
    [{ $match: match }, ...order, { $limit: limit + 1 }],
    { hint, maxTimeMS: timeLeft() },
  );
  const values = new Map(hits.map((hit) => [hit._id, hit.value]));
  const ranks = new Map(hits.map(({ _id }, at) => [_id, at]));
  const found = await find(session, { _id: { $in: [...ranks.keys()] } }, {});
  found.sort((a, b) => (ranks.get(a.seq) ?? 0) - (ranks.get(b.seq) ?? 0));
  return pageOf(session, found, limit, ({ seq }) =>
    writeSortKey(sort, values.get(seq) ?? null, seq),
  );
}
