import type { Document } from 'mongodb';
import { slicesOf } from '../../model/lists.js';
import type { StoredPart } from '../../model/record.js';
import { PARTS_AT_ONCE } from '../read-store.js';
import { lookup, parse } from './schema.js';
import type { Read, Session } from './session.js';

// They are among the contents, where those of one finding aid are one range of `_id`.

const startOf = (rootId: string): string => `earlier ${lookup(rootId)} `;

function rangeOf(rootId: string, after = startOf(rootId)): Document {
  return { _id: { $gt: after, $lt: `${startOf(rootId)}\u{10ffff}` } };
}

async function idsOf(session: Session, filter: Document): Promise<string[]> {
  const options = { projection: { _id: 1 } };
  const found = await session.fields<{ _id: string }>('contents', filter, options);
  return found.map(({ _id }) => _id);
}

export async function addEarlierParts(
  session: Session,
  rootId: string,
  parts: readonly StoredPart[],
): Promise<void> {
  const start = startOf(rootId);
  const rows = parts.map((part) => ({ _id: start + lookup(part.id), data: JSON.stringify(part) }));
  const stored = new Set(await idsOf(session, { _id: { $in: rows.map(({ _id }) => _id) } }));
  await session.put(
    'contents',
    rows.filter(({ _id }) => !stored.has(_id)).map((row) => ({ row, mode: 'insert' })),
  );
}

export async function removeEarlierParts(session: Session, rootId: string): Promise<void> {
  const ids = await idsOf(session, rangeOf(rootId));
  for (const some of slicesOf(ids, PARTS_AT_ONCE)) {
    await session.remove('contents', some);
  }
}

export async function* earlierPartsOf(read: Read, rootId: string): AsyncGenerator<StoredPart[]> {
  const options = { sort: { _id: 1 as const }, limit: PARTS_AT_ONCE };
  let after: string | undefined;
  do {
    const rows = await read((session) => session.rows('contents', rangeOf(rootId, after), options));
    yield rows.map((row) => parse<StoredPart>(row));
    after = rows[PARTS_AT_ONCE - 1]?._id;
  } while (after !== undefined);
}
