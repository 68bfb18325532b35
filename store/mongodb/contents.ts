import { isDefined } from '../../model/lists.js';
import type { Rendering } from '../../model/record.js';
import type { Output, RecordHead } from '../backend.js';
import { contentId, lookup, oneOf, type ContentRow, type RecordRow } from './schema.js';
import type { Session } from './session.js';

/** For reading a record without what it is searched by. */
export const NO_SEARCH = { projection: { data: 1 } };

const NOTHING = Buffer.alloc(0);

/** One for each number, in order. */
export async function contentsOf(
  session: Session,
  kind: string,
  seqs: readonly (number | undefined)[],
): Promise<(ContentRow | undefined)[]> {
  const ids = seqs.map((seq) => (seq === undefined ? undefined : contentId(kind, seq)));
  const $in = ids.filter(isDefined);
  const rows = $in.length > 0 ? await session.rows('contents', { _id: { $in } }) : [];
  const byId = new Map<string | undefined, ContentRow>(rows.map((row) => [row._id, row]));
  return ids.map((id) => byId.get(id));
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
  { body, json, renderings, fragment }: Output,
): ContentRow[] {
  const rows: ContentRow[] = [{ _id: contentId('body', seq), data: json ?? JSON.stringify(body) }];
  if (fragment) rows.push({ _id: contentId('fragment', seq), data: JSON.stringify(fragment) });
  for (const [prefix, rendering] of renderings) {
    const { containers, ids } = rendering;
    const listed = ids.length > 0 ? Buffer.from(JSON.stringify(ids)) : NOTHING;
    rows.push({
      _id: contentId(prefix, seq),
      data: Buffer.concat([containers, listed]),
      idsAt: containers.length,
    });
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
