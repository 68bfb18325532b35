import { SIGNATURE_SIZE } from '../../ingest/files/compression.js';
import { FILE_KINDS } from '../../ingest/files/kinds.js';
import { Iso2709File } from '../../ingest/iso2709/file.js';
import { isIso2709 } from '../../ingest/iso2709/index.js';
import { entriesFor } from '../../ingest/run/entries.js';
import type { Ingestion } from '../../ingest/run/ingestion.js';
import type { Received } from '../../ingest/run/received.js';
import { Document } from '../../ingest/xml/document.js';
import { SheafError } from '../../model/errors.js';
import type { Signed } from '../../model/log.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import { identifierOf, type Entry } from '../../publishing/batch.js';
import { hasHeader } from '../../publishing/quarantine/raw-hash.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { QuarantineQuery, Tables } from '../../store/backend.js';
import { peek } from '../../text/peek.js';
import { CorrectedFile } from './corrected-file.js';
import { entriesWhere, type EntryFilter } from './entries.js';
import { checkIdentifierIsFree } from './free-identifier.js';
import { asItCame } from './reoffer.js';

/** Corrected records, in their own format: one, or several that are matched to entries by their identifiers. */
export interface Correction {
  /** For messages. */
  name: string;
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>;
}

export type Supply = (entry: Entry) => Promise<void>;

/**
 * Reads a curator's corrected records, and supplies each in place of its entry. Gives the identifiers
 * that have changed since an earlier correction.
 */
export async function correct(
  tables: Tables,
  query: QuarantineQuery,
  {
    filter,
    correction: { name, chunks },
    author,
    reason,
  }: Signed & { filter: EntryFilter; correction: Correction },
  ingestion: Ingestion,
  supply: Supply,
): Promise<[former: string, now: string][]> {
  const renamed: [former: string, now: string][] = [];
  const [only] = query.ids?.length === 1 ? await tables.quarantine(query) : [];
  // The metadata alone will do for a record whose identifier stood in its header.
  const identifier = only && (only.isStored ?? hasHeader(only.raw)) ? only.identifier : undefined;
  const [head, whole] = await peek(chunks, SIGNATURE_SIZE);
  const [first] = await tables.quarantine({ ...query, limit: 1 });
  const kind = FILE_KINDS.find(({ reader }) => reader !== undefined && reader === first?.reader);
  const document = kind
    ? new CorrectedFile(kind, { name, head }, ingestion)
    : isIso2709({ name, head })
      ? new Iso2709File({ name }, ingestion.tally.notes)
      : new Document({ name, identifier, settings: ingestion.policy }, ingestion.tally.notes);
  const entryFor = async (sent: string | undefined): Promise<QuarantineEntry | undefined> => {
    if (only && document.records === 1 && (sent ?? only.identifier) === (only.identifier ?? sent)) {
      return only;
    }
    if (sent === undefined) return undefined;
    const found = await entriesWhere(tables, { ...query, identifier: sent }, filter.match).next();
    return found.done ? undefined : found.value;
  };

  let waiting: QuarantineEntry | undefined;
  const corrected = new Set<string>();
  function* interpreted(records: Iterable<Received>): Generator<Entry> {
    for (const received of records) yield* entriesFor(received, ingestion.policy);
  }
  for await (const records of document.read(whole)) {
    for (const entry of interpreted(records)) {
      if (entry.type === 'deleted' || entry.type === 'stored') continue;
      if (entry.type === 'end-of-parts' || (entry.type === 'record' && entry.part)) {
        if (waiting) await supply(entry.type === 'record' ? asItCame(waiting, entry) : entry);
        continue;
      }
      waiting = await entryFor(identifierOf(entry));
      if (waiting && corrected.has(waiting.id)) waiting = undefined;
      if (waiting) corrected.add(waiting.id);
      if (entry.type === 'rejected') await supply(entry);
      else if (entry.type === 'skipped') await supply({ ...entry, waitedIn: waiting?.id });
      else if (waiting) {
        const correction = {
          ...asItCame(waiting, entry),
          corrects: waiting.id,
          correctedBy: { author, reason },
        };
        await checkIdentifierIsFree(tables, waiting, correction);
        await supply(correction);
        const former = waiting.correctedAs ?? entry.identifier;
        if (former !== entry.identifier) renamed.push([former, entry.identifier]);
      } else
        ingestion.tally.miss('left out, as it is none of the chosen entries', entry.identifier);
    }
  }
  if (document.records === 0) {
    throw new SheafError('BAD_INPUT', `${name}: ${document.whyEmpty() ?? 'it has no records'}`);
  }
  if (document.truncated) ingestion.tally.miss(`it is not whole: ${document.truncated}`, name);
  return renamed;
}

/** A correction under another identifier replaces the earlier one, which must not stay beside it. */
export async function withdrawReplaced(
  store: WriteStore,
  sourceId: number,
  identifiers: string[],
): Promise<void> {
  const holdings = await store.tables.holdings({ sourceId, identifiers, live: true });
  const corrected = holdings.filter(({ correctedBy }) => correctedBy);
  if (corrected.length > 0) await store.withdraw(corrected);
}
