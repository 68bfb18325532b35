import type { Provenance } from '../model/provenance.js';
import type { Cause, QuarantineEntry, Rejection } from '../model/quarantine.js';
import type { Tables } from '../store/backend.js';
import type { Entry, RecordEntry } from '../publishing/batch.js';
import { Document } from '../ingest/xml/document.js';
import type { Gate } from '../ingest/gate.js';
import { storedEntries } from './stored.js';

/** Read again, the one's pieces would pass for records, and the other would replace its namesake. */
const NEED_CORRECTION: Cause[] = ['ill-formed', 'repeated-identifier'];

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
  const { runId, seen, datestamp = entry.datestamp } = waiting;
  const provenance = provenanceOf(waiting, entry);
  return { ...entry, provenance, datestamp, arrived: { runId, seen } };
}

/** A quarantine entry through the gate once more: one entry, and then any components. */
export async function* reoffer(
  tables: Tables,
  waiting: QuarantineEntry,
  gate: Gate,
): AsyncGenerator<Entry> {
  const { sourceId, identifier, raw, rawIsCut, place, provenance, datestamp } = waiting;
  if (waiting.isStored && identifier !== undefined) {
    const holdings = await tables.holdings({ sourceId, identifiers: [identifier], live: true });
    yield* storedEntries(tables, holdings, gate);
    return;
  }
  const refused = ({ faults, title }: Rejection): Rejection => {
    return { identifier, raw, rawIsCut, place, provenance, datestamp, faults, title };
  };
  let isRead = false;
  if (!rawIsCut && !NEED_CORRECTION.includes(waiting.faults[0].cause)) {
    const document = new Document({ name: place, identifier }, gate);
    for await (const entries of document.entries([Buffer.from(raw)])) {
      for (const entry of entries) {
        if (document.records > 1 || entry.type === 'deleted') continue;
        // Further records under its header have entries of their own.
        if (isRead && entry.type === 'rejected') continue;
        isRead = true;
        if (entry.type === 'end-of-parts') yield entry;
        else if (entry.type === 'rejected') yield { ...entry, rejection: refused(entry.rejection) };
        else {
          // An entry that had no identifier would not be found by the one that it has now.
          const corrects = identifier === undefined && !entry.part ? waiting.id : undefined;
          const refusal = entry.refusal && refused(entry.refusal);
          yield { ...asItCame(waiting, entry), refusal, corrects };
        }
      }
    }
  }
  if (!isRead) yield { type: 'rejected', rejection: refused(waiting) };
}
