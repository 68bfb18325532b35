import type { Document } from 'mongodb';
import { distinct, isDefined } from '../../model/lists.js';
import type { Rendering } from '../../model/record.js';
import type { Output, RecordHead } from '../backend.js';
import { packHeader } from './header.js';
import { contentId, lookup, numberIn, oneOf, type ContentRow, type RecordRow } from './schema.js';
import type { Session } from './session.js';

/** For reading a record without what it is searched by. */
export const NO_SEARCH = { projection: { data: 1 } };

/** A range is read in less time than a list of its members. */
function selectionOf(kind: string, sorted: number[]): Document {
  const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
  return last - first === sorted.length - 1
    ? { $gte: contentId(kind, first), $lte: contentId(kind, last) }
    : { $in: sorted.map((seq) => contentId(kind, seq)) };
}

/** One for each number, in order. */
export async function contentsOf(
  session: Session,
  kind: string,
  seqs: readonly (number | undefined)[],
  projection?: Document,
): Promise<(ContentRow | undefined)[]> {
  const found = new Map<number | undefined, ContentRow>();
  let wanted = distinct(seqs.filter(isDefined)).sort((a, b) => a - b);
  while (wanted.length > 0) {
    const rows = await session.firstRows('contents', selectionOf(kind, wanted), projection);
    let reached = Infinity;
    for (const row of rows) found.set((reached = numberIn(row._id)), row);
    wanted = wanted.filter((seq) => seq > reached);
  }
  return seqs.map((seq) => found.get(seq));
}

/** One for each record, in order. */
export async function contentsOfRecords(
  session: Session,
  kind: string,
  recordIds: readonly string[],
): Promise<(ContentRow | undefined)[]> {
  const options = { projection: { id: 1 }, hint: 'id' };
  const found = await session.fields<RecordRow>('records', { id: oneOf(recordIds) }, options);
  const numbers = new Map(found.map(({ id, _id }) => [id, _id]));
  const seqs = recordIds.map((id) => numbers.get(lookup(id)));
  return contentsOf(session, kind, seqs);
}

export function outputIds(seq: number, { formats }: RecordHead): string[] {
  return ['body', 'fragment', ...formats].map((kind) => contentId(kind, seq));
}

export function outputRows(
  seq: number,
  head: RecordHead,
  { body, json, renderings, fragment }: Output,
): ContentRow[] {
  const rows: ContentRow[] = [{ _id: contentId('body', seq), data: json ?? JSON.stringify(body) }];
  if (fragment) rows.push({ _id: contentId('fragment', seq), data: JSON.stringify(fragment) });
  const header = packHeader(head);
  for (const [prefix, rendering] of renderings) {
    const { containers, ids } = rendering;
    const data =
      ids.length > 0 ? Buffer.concat([containers, Buffer.from(JSON.stringify(ids))]) : containers;
    rows.push({ _id: contentId(prefix, seq), data, idsAt: containers.length, header });
  }
  return rows;
}

export function renderingOf({ data, idsAt }: ContentRow): Rendering {
  const bytes = data as Buffer;
  return {
    containers: bytes.subarray(0, idsAt),
    ids: idsAt === bytes.length ? [] : (JSON.parse(bytes.toString('utf8', idsAt)) as string[]),
  };
}
