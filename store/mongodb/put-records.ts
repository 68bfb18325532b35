import { isDeepStrictEqual } from 'node:util';
import { compareText } from '../../model/lists.js';
import type { RecordChange, RecordHead } from '../backend.js';
import { encodeOutput } from '../encode-record.js';
import { TERM, termsOf } from '../terms.js';
import { recordNumbers } from './contents.js';
import { packHeader } from './header.js';
import { outputIds, outputRows } from './outputs.js';
import { contentId, lookup, placeOf, type RecordRow, type SearchFields } from './schema.js';
import { searchFieldsOf } from './search/fields.js';
import type { Changes, Put, Session } from './session.js';

function rowOf(seq: number, head: RecordHead): RecordRow {
  const listed = [...termsOf(head).keys()].filter((name) => !name.startsWith(TERM.publisher('')));
  return {
    _id: seq,
    id: lookup(head.id),
    place: placeOf(head.datestamp, seq),
    datestamp: head.datestamp,
    terms: listed.map(lookup),
    published: head.published,
    deleted: head.deleted,
    source: head.sourceId,
    formats: [...head.formats, ...head.formerFormats],
    lost: head.formerFormats,
    parent: head.parentId && lookup(head.parentId),
    root: head.rootId && lookup(head.rootId),
    position: head.position,
    renderer: head.renderer,
    nextChange: head.nextChange,
    data: JSON.stringify(head),
  };
}

/** The server spends time on each field of an update, and a ruling may change few in many records. */
function changedFields(row: RecordRow, stored: RecordRow): Changes<RecordRow> {
  const changed = Object.entries(row).filter(
    ([name, value]) => !isDeepStrictEqual(value, stored[name as keyof RecordRow]),
  );
  // A sweep sets `nextChange` without changing the head.
  const { _id, data, nextChange } = row;
  return { ...Object.fromEntries(changed), _id, data, nextChange };
}

async function recount(session: Session, changes: readonly RecordChange[]): Promise<void> {
  const tallies = new Map<string, { total: number; live: number }>();
  const count = (head: RecordHead | undefined, change: 1 | -1): void => {
    for (const [name, deleted] of termsOf(head)) {
      const { total, live } = tallies.get(name) ?? { total: 0, live: 0 };
      tallies.set(name, { total: total + change, live: live + (deleted ? 0 : change) });
    }
  };
  for (const { head, previous } of changes) {
    count(previous, -1);
    count(head, 1);
  }
  const changed = [...tallies].filter(([, { total, live }]) => total !== 0 || live !== 0);
  await session.write(
    'terms',
    changed.map(([name, $inc]) => ({
      updateOne: {
        filter: { _id: lookup(name) as never },
        update: { $inc, $setOnInsert: { name: JSON.stringify(name) } },
        upsert: true,
      },
    })),
  );
}

/** Renderings that stay must not keep a header that is out of date. */
async function dropOldHeaders(
  session: Session,
  changes: readonly (RecordChange & { seq: number })[],
): Promise<void> {
  const $in = changes.flatMap(({ seq, head, previous, output }) =>
    previous && output === undefined && packHeader(head) !== packHeader(previous)
      ? previous.formats.map((prefix) => contentId(prefix, seq))
      : [],
  );
  if ($in.length === 0) return;
  const updateMany = { filter: { _id: { $in } as never }, update: { $unset: { header: true } } };
  await session.write('contents', [{ updateMany }]);
}

/** Writes published records, and keeps the counts in step with them. Gives what it has indexed. */
export async function putRecords(
  session: Session,
  changes: readonly RecordChange[],
  nextNumber: () => number,
): Promise<SearchFields[]> {
  const known = changes.filter(({ previous }) => previous).map(({ head }) => head.id);
  const found = await recordNumbers(session, known);
  const numbers = new Map(known.map((id, at) => [id, found[at]]));
  const numbered = changes.map(({ head, previous, output, encoded }) => {
    const seq = numbers.get(head.id);
    const stored = output && (encoded?.output ?? encodeOutput(output, head.sourceIdentifier));
    return { head, previous, output, stored, isNew: seq === undefined, seq: seq ?? nextNumber() };
  });

  const rows = numbered.map(({ seq, isNew, head, previous, stored }): Put<RecordRow> => {
    const row = rowOf(seq, head);
    if (previous && !isNew && stored === undefined) {
      return { row: changedFields(row, rowOf(seq, previous)), mode: 'merge' };
    }
    if (stored !== undefined) row.search = stored ? searchFieldsOf(stored) : undefined;
    return isNew ? { row, mode: 'insert' } : { row, mode: 'merge' };
  });
  await session.put('records', rows);
  const replaced = numbered.flatMap(({ seq, previous, output }) =>
    previous && output !== undefined ? outputIds(seq, previous) : [],
  );
  await session.remove('contents', replaced);
  const contents = numbered.flatMap(({ seq, head, output, stored }) =>
    stored ? outputRows(seq, head, stored, output?.fragment) : [],
  );
  // They lie on the disk in this order, so a page of one format reads little of the others.
  contents.sort((a, b) => compareText(a._id, b._id));
  await session.put(
    'contents',
    contents.map((row) => ({ row, mode: 'insert' })),
  );
  await dropOldHeaders(session, numbered);
  await recount(session, changes);
  return rows.flatMap(({ row }) => row.search ?? []);
}
