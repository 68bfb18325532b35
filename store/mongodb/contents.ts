import type { Document } from 'mongodb';
import { distinct, isDefined } from '../../model/lists.js';
import { isPacked, unpack } from '../compression/packed.js';
import { contentId, lookup, numberIn, oneOf, type ContentRow, type RecordRow } from './schema.js';
import type { Session } from './session.js';

/** For reading a record without what it is searched by. */
export const NO_SEARCH = { projection: { data: 1 } };

/** Of records or holdings. Undefined stands for one that is not stored. */
export type Numbers = readonly (number | undefined)[];

/** Whether each number is one more than the last, as in most pages of a list. */
const isRange = (seqs: Numbers): seqs is readonly number[] =>
  seqs.every((seq, at) => seq !== undefined && seq - at === seqs[0]);

/** A range is read in less time than a list of its members. */
function selectionOf(kind: string, sorted: readonly number[]): Document {
  const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
  return last - first === sorted.length - 1
    ? { $gte: contentId(kind, first), $lte: contentId(kind, last) }
    : { $in: sorted.map((seq) => contentId(kind, seq)) };
}

/** One for each number, in order. */
export async function contentsOf(
  session: Session,
  kind: string,
  seqs: Numbers,
  projection?: Document,
): Promise<(ContentRow | undefined)[]> {
  const found = new Map<number | undefined, ContentRow>();
  const isInOrder = isRange(seqs);
  let wanted = isInOrder ? seqs : distinct(seqs.filter(isDefined)).sort((a, b) => a - b);
  while (wanted.length > 0) {
    const rows = await session.firstContents(selectionOf(kind, wanted), projection);
    if (isInOrder && rows.length === seqs.length) return rows;
    let reached = Infinity;
    for (const row of rows) found.set((reached = numberIn(row._id)), row);
    wanted = wanted.filter((seq) => seq > reached);
  }
  return seqs.map((seq) => found.get(seq));
}

/** The number of each of these records, in order; undefined for one that is not stored. */
export async function recordNumbers(
  session: Session,
  recordIds: readonly string[],
): Promise<(number | undefined)[]> {
  if (recordIds.length === 0) return [];
  const options = { projection: { id: 1 }, hint: 'id' };
  const found = await session.fields<RecordRow>('records', { id: oneOf(recordIds) }, options);
  const numbers = new Map(found.map(({ id, _id }) => [id, _id]));
  return recordIds.map((id) => numbers.get(lookup(id)));
}

/** Of an original, or of a body that has a document of its own. Format version 1 packed none. */
export function textOf({ data }: ContentRow): string {
  return typeof data !== 'string' && isPacked(data) ? unpack(data) : data.toString();
}
