import { isDefined } from '../../model/lists.js';
import { bufferOf, type Bytes, type Rendering } from '../../model/record.js';
import type { EncodedOutput, Fragment, RecordHead } from '../backend.js';
import { splitRenderings, unpack } from '../compression/packed.js';
import { BODY_FOLLOWS } from '../encode-record.js';
import { contentsOf, textOf, type Numbers } from './contents.js';
import { packHeader } from './header.js';
import { contentId, type ContentRow } from './schema.js';
import type { Session } from './session.js';

// A record's body, fragment and renderings, as documents among the contents. The body is in the
// document of the rendering that it was packed with, since it cannot be read without that.

export function outputIds(seq: number, { formats }: RecordHead): string[] {
  return ['body', 'fragment', ...formats].map((kind) => contentId(kind, seq));
}

export function outputRows(
  seq: number,
  head: RecordHead,
  { body, renderings }: EncodedOutput,
  fragment: Fragment | undefined,
): ContentRow[] {
  const header = packHeader(head);
  const rows = renderings.map(([prefix, containers, ids]): ContentRow => {
    const parts = ids === null ? [containers] : [containers, Buffer.from(ids)];
    const hasBody = prefix === BODY_FOLLOWS;
    const data = Buffer.concat(hasBody ? [...parts, body] : parts);
    const bodyAt = hasBody ? data.length - body.length : undefined;
    return { _id: contentId(prefix, seq), data, idsAt: containers.length, bodyAt, header };
  });
  if (rows.every(({ bodyAt }) => bodyAt === undefined)) {
    rows.push({ _id: contentId('body', seq), data: Buffer.from(body) });
  }
  if (fragment) rows.push({ _id: contentId('fragment', seq), data: JSON.stringify(fragment) });
  return rows;
}

const bytesOf = ({ data }: ContentRow): Buffer => data as Buffer;

/** One for each row. They are checked together, which is faster than one by one. */
export function packedRenderingsIn(
  rows: (ContentRow | undefined)[],
): (Rendering<Bytes> | undefined)[] {
  const sizes = rows.map((row) => row?.idsAt ?? null);
  const stored = rows.filter(isDefined).map((row) => bytesOf(row).subarray(0, row.idsAt));
  return splitRenderings(Buffer.concat(stored), sizes).map((containers, at) => {
    const row = rows[at];
    if (!row || !containers) return undefined;
    const { idsAt, bodyAt = bytesOf(row).length } = row;
    if (idsAt === bodyAt) return { containers, ids: [] };
    return {
      containers,
      ids: JSON.parse(bytesOf(row).toString('utf8', idsAt, bodyAt)) as string[],
    };
  });
}

export const renderingsIn = (rows: (ContentRow | undefined)[]): (Rendering | undefined)[] =>
  packedRenderingsIn(rows).map(
    (each) => each && { ...each, containers: bufferOf(each.containers) },
  );

/** The JSON of each record's body, in order. */
export async function bodiesOf(session: Session, seqs: Numbers): Promise<(string | undefined)[]> {
  const renderings = await contentsOf(session, BODY_FOLLOWS, seqs);
  const others = seqs.map((seq, at) => (renderings[at]?.bodyAt === undefined ? seq : undefined));
  const alone = await contentsOf(session, 'body', others);
  return renderings.map((row, at) => {
    if (row?.bodyAt === undefined) return alone[at] && textOf(alone[at]);
    return unpack(bytesOf(row).subarray(row.bodyAt), bytesOf(row).subarray(0, row.idsAt));
  });
}
