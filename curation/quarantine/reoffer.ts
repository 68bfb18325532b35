import { originalFor } from '../../formats/original.js';
import { entriesFor } from '../../ingest/run/entries.js';
import { Notes } from '../../ingest/run/notes.js';
import type { Received } from '../../ingest/run/received.js';
import { Document } from '../../ingest/xml/document.js';
import { isHeld } from '../../model/holding.js';
import type { Provenance } from '../../model/provenance.js';
import type { Cause, QuarantineEntry, Rejection } from '../../model/quarantine.js';
import type { Policy } from '../../model/source.js';
import { currentTime, formatTime } from '../../model/time.js';
import type { Entry, RecordEntry } from '../../publishing/batch.js';
import { storedEntries } from '../../publishing/holdings/reconsider.js';
import type { Tables } from '../../store/backend.js';
import { XmlError } from '../../xml/limits.js';

/**
 * These are never read again as they are. The pieces of an ill-formed record could pass for
 * records, and the others would replace a better record with the same identifier.
 */
const NEED_CORRECTION: Cause[] = ['ill-formed', 'repeated-identifier', 'changed-format'];

/** The chain that it came with. A broken record may have hidden its identifier and its format. */
function provenanceOf({ provenance }: QuarantineEntry, entry: RecordEntry): Provenance {
  const [direct, ...upstream] = provenance;
  if (!direct) return [];
  const identifier = entry.part?.root ?? entry.identifier;
  return [
    { ...direct, identifier, metadataNamespace: entry.reading.namespace },
    ...(upstream.length > 0 ? upstream : entry.provenance.slice(1)),
  ];
}

/** A record that has been read again, with all that is known of its arrival. */
export function asItCame(waiting: QuarantineEntry, entry: RecordEntry): RecordEntry {
  const { runId, seen, datestamp = entry.datestamp, setSpecs = entry.setSpecs } = waiting;
  const provenance = provenanceOf(waiting, entry);
  return { ...entry, provenance, datestamp, setSpecs, arrived: { runId, seen } };
}

/** The record that an entry holds, as an adapter would hand it over. Nothing, if it holds none. */
export async function* receiveAgain(
  waiting: QuarantineEntry,
  policy: Policy,
): AsyncGenerator<Received> {
  const { identifier, raw, rawIsCut, reader, place, faults } = waiting;
  if (rawIsCut || NEED_CORRECTION.includes(faults[0].cause)) return;
  if (reader !== undefined) {
    const header = identifier === undefined ? undefined : { identifier };
    const delivery = { place, harvestDate: formatTime(currentTime()) };
    yield { type: 'original', delivery, original: originalFor(reader, raw, { header }) };
    return;
  }
  const document = new Document({ name: place, identifier, settings: policy }, new Notes());
  try {
    for await (const records of document.read([Buffer.from(raw)])) {
      // Further records under its header have entries of their own.
      const [first] = records;
      if (!first) continue;
      if (first.type !== 'deleted') yield first;
      return;
    }
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
  }
}

/** A quarantine entry, interpreted once more: one entry, and then any components. */
export async function* reoffer(
  tables: Tables,
  waiting: QuarantineEntry,
  policy: Policy,
): AsyncGenerator<Entry> {
  const { sourceId, identifier, raw, rawIsCut, reader, place, provenance, datestamp } = waiting;
  if (waiting.isStored && identifier !== undefined) {
    const holdings = await tables.holdings({ sourceId, identifiers: [identifier] });
    yield* storedEntries(tables, holdings.filter(isHeld), policy);
    return;
  }
  const { setSpecs, restrictions } = waiting;
  const asFiled = {
    identifier,
    raw,
    rawIsCut,
    reader,
    place,
    provenance,
    datestamp,
    setSpecs,
    restrictions,
  };
  const refused = ({ faults, title }: Rejection): Rejection => ({ ...asFiled, faults, title });
  let isRead = false;
  for await (const received of receiveAgain(waiting, policy)) {
    for (const entry of entriesFor(received, policy)) {
      if (entry.type === 'record') {
        // An entry that had no identifier would not be found by the one that it has now.
        const corrects = identifier === undefined && !entry.part ? waiting.id : undefined;
        const refusal = entry.refusal && refused(entry.refusal);
        yield { ...asItCame(waiting, entry), place, refusal, corrects };
      } else if (entry.type === 'skipped') yield { ...entry, waitedIn: waiting.id };
      else if (entry.type !== 'rejected') yield entry;
      else if (!isRead) yield { ...entry, rejection: refused(entry.rejection) };
      isRead = true;
    }
  }
  if (!isRead) yield { type: 'rejected', rejection: refused(waiting) };
}
