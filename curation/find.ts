import { SheafError } from '../model/errors.js';
import { sha256 } from '../model/hash.js';
import { originKeys, type Holding } from '../model/holding.js';
import { distinct, isDefined } from '../model/lists.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import { entryIdFor } from '../publishing/quarantine/ids.js';
import type { Tables } from '../store/backend.js';
import { Sources } from './sources.js';

/** How a curator names a record. */
export interface Reference {
  /** Ours, bare or with a namespace; the partner's; or a quarantine entry's. */
  identifier: string;
  /** The name of a source, when several use that identifier. */
  source?: string;
}

/** All that the store has of one record. */
export interface Subject {
  /** Absent while it is only in the quarantine. */
  recordId?: string;
  holdings: Holding[];
  entries: QuarantineEntry[];
}

/** Changes when a partner sends the record with other content. Rulings and datestamps do not count. */
export function versionOf({ holdings, entries }: Subject): string {
  const hashes = [
    ...holdings.map((each) => each.originalHash),
    ...entries.map((each) => each.rawHash),
  ];
  return sha256(hashes.filter(isDefined).sort().join()).slice(0, 12);
}

export async function subjectOf(
  tables: Tables,
  recordId: string,
  more: QuarantineEntry[] = [],
): Promise<Subject> {
  const holdings = await tables.holdingsOf([recordId]);
  const ids = holdings.flatMap(({ sourceId, identifier, correctedBy }) =>
    [entryIdFor(sourceId, identifier), correctedBy?.entryId].filter(isDefined),
  );
  const entries = distinct([...(await tables.quarantine({ ids })), ...more], ({ id }) => id);
  return { recordId, holdings, entries };
}

export async function byOurIdentifier(tables: Tables, id: string): Promise<Subject[]> {
  return (await tables.heads([id])).length > 0 ? [await subjectOf(tables, id)] : [];
}

/** The record that an entry is a version or a duplicate of. */
async function recordOf(tables: Tables, entry: QuarantineEntry): Promise<string | undefined> {
  const { sourceId, identifier = entry.correctedAs } = entry;
  if (identifier === undefined) return undefined;
  const [own] = await tables.holdings({ sourceId, identifiers: [identifier] });
  if (own) return own.recordId;
  const keys = originKeys(entry);
  const near = keys.length > 0 ? await tables.holdingsByOrigin(keys) : [];
  const drafts = (await tables.sources()).filter(({ isDraft }) => isDraft).map(({ id }) => id);
  // A draft shares no record with another source.
  return near
    .filter(
      (each) =>
        each.sourceId === sourceId || !drafts.some((id) => id === sourceId || id === each.sourceId),
    )
    .find((holding) => originKeys(holding).some((key) => keys.includes(key)))?.recordId;
}

export async function byTheirIdentifier(
  tables: Tables,
  identifier: string,
  sourceId: number | undefined,
): Promise<Subject[]> {
  const holdings = await tables.holdings({ sourceId, identifiers: [identifier] });
  const records = new Map(holdings.map(({ recordId }) => [recordId, [] as QuarantineEntry[]]));
  const subjects: Subject[] = [];
  for (const entry of [
    ...(await tables.quarantine({ sourceId, identifier })),
    ...(await tables.quarantine({ sourceId, ids: [identifier] })),
  ]) {
    const recordId = await recordOf(tables, entry);
    if (recordId === undefined) subjects.push({ holdings: [], entries: [entry] });
    else records.set(recordId, [...(records.get(recordId) ?? []), entry]);
  }
  for (const [id, entries] of records) subjects.push(await subjectOf(tables, id, entries));
  return subjects;
}

/** Undefined if no record answers to the reference. Throws if several do. */
export async function subjectNamed(
  tables: Tables,
  sources: Sources,
  reference: Reference,
): Promise<Subject | undefined> {
  const identifier = reference.identifier.trim();
  const sourceId = sources.idOf(reference.source);
  const ours = async (id: string): Promise<Subject[]> =>
    (await byOurIdentifier(tables, id)).filter(
      ({ holdings }) =>
        sourceId === undefined || holdings.some((each) => each.sourceId === sourceId),
    );
  // A partner's identifier can look like ours with a namespace, so that reading comes last.
  let found = await ours(identifier);
  if (found.length === 0) found = await byTheirIdentifier(tables, identifier, sourceId);
  if (found.length === 0) found = await ours(identifier.replace(/^oai:[^:]+:/, ''));

  const [subject, ...others] = found;
  if (others.length === 0) return subject;
  const senders = found.flatMap(({ holdings, entries }) => [...holdings, ...entries]);
  const names = distinct(senders.map((each) => sources.numbered(each.sourceId).name)).sort();
  throw new SheafError(
    'CONFLICT',
    `"${identifier}" names different records in ${names.join(', ')}: say which source is meant (--source)`,
  );
}

export const notSent = ({ identifier, source }: Reference): string =>
  `${source === undefined ? 'no source has' : `"${source}" has not`} sent a record "${identifier.trim()}"`;

/** Throws unless exactly one record answers to the reference. */
export async function findSubject(
  tables: Tables,
  sources: Sources,
  reference: Reference,
): Promise<Subject> {
  const subject = await subjectNamed(tables, sources, reference);
  if (subject) return subject;
  throw new SheafError(
    'NOT_FOUND',
    `${notSent(reference)} under that identifier, and it is none of ours. "sheaf explain" also looks inside the records`,
  );
}
