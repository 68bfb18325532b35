import type { Document, FindOptions } from 'mongodb';
import type { Body, Header } from '../../model/record.js';
import type { RecordHead } from '../backend.js';
import type { RecordPage, StoredRecord } from '../read-store.js';
import { NO_SEARCH } from './contents.js';
import { bodiesOf } from './outputs.js';
import { parse } from './schema.js';
import { sourceNames } from './selection.js';
import type { Session } from './session.js';

export interface Found {
  seq: number;
  head: RecordHead;
}

export async function find(
  session: Session,
  match: Document,
  options: FindOptions,
): Promise<Found[]> {
  const rows = await session.rows('records', match, { ...NO_SEARCH, ...options });
  return rows.map((row) => ({ seq: row._id, head: parse<RecordHead>(row) }));
}

/** Makes the headers of these records, with their sources' present names. */
async function headersFor(session: Session, found: Found[]): Promise<(head: RecordHead) => Header> {
  const ids = found.map(({ head }) => head.sourceId);
  const names = ids.length > 0 ? await sourceNames(session, ids) : undefined;
  return ({ id, datestamp, deleted, languages, openaire, sourceId, baseUrl, partnerSets }) => ({
    id,
    datestamp,
    deleted,
    languages,
    openaire,
    source: names?.get(sourceId),
    baseUrl,
    partnerSets,
  });
}

export async function recordsOf(session: Session, found: Found[]): Promise<StoredRecord[]> {
  const headerOf = await headersFor(session, found);
  const seqs = found.map(({ seq, head }) => (head.deleted ? undefined : seq));
  const bodies = await bodiesOf(session, seqs);
  return found.map(({ head }, at) => ({
    ...headerOf(head),
    formats: head.formats,
    sourceIdentifier: head.sourceIdentifier,
    parentId: head.parentId,
    rootId: head.rootId,
    body: bodies[at] === undefined ? undefined : (JSON.parse(bodies[at]) as Body),
  }));
}

/** `found` has one more than the limit if there are more. */
export async function pageOf(
  session: Session,
  found: Found[],
  limit: number,
  keyOf: (each: Found) => string,
): Promise<RecordPage> {
  const shown = found.slice(0, limit);
  const keys = shown.map(keyOf);
  const records = await recordsOf(session, shown);
  const entries = records.map((record, at) => ({ key: keys[at] ?? '', record }));
  return { entries, hasMore: found.length > limit };
}
