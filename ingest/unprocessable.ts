import { publish } from '../model/publish.js';
import type { Fault } from '../model/quarantine.js';
import type { Policy } from '../model/source.js';
import { currentTime } from '../model/time.js';
import { contentDigest, outputOf } from '../publishing/output.js';
import type { Entry, RecordEntry, RejectedEntry } from '../publishing/batch.js';
import { underHeader } from './xml/envelope.js';

// A format's code should never throw. Where it does, that costs one record and not the run.

export const unprocessable = (error: unknown): Fault => ({
  cause: 'unprocessable',
  message: `Sheaf failed on this record (${String(error)})`,
});

/** What a commit asks of the writers, for one record alone. */
function rehearse(entry: RecordEntry, policy: Policy): void {
  const { identifier, provenance, part, edition, reading } = entry;
  contentDigest(entry, part !== undefined, edition);
  const candidate = { ...entry, sourceName: '', deleted: false, read: () => reading };
  const { body, withheld } = publish([candidate], [], () => policy, currentTime());
  const holding = { sourceId: 0, recordId: '', seen: 0, deleted: false };
  if (body) outputOf(body, withheld, entry, { ...holding, identifier, provenance, part });
}

function refused(entry: RecordEntry, error: unknown): RejectedEntry {
  const { identifier, provenance, datestamp, part, edition, original, reading } = entry;
  const hadHeader = !part && identifier !== reading.identifier;
  const rejection: RejectedEntry['rejection'] = {
    identifier,
    faults: [unprocessable(error)],
    raw: hadHeader ? underHeader(identifier, original.text) : original.text,
    // A finding aid's components have gone their own way by now.
    rawIsCut: edition !== undefined || undefined,
    place: `the record ${identifier}`,
    provenance,
    datestamp,
  };
  return { type: 'rejected', rejection };
}

/**
 * After a commit has failed: its entries, with those that a writer fails on refused. Undefined if
 * there are none, so that the failure has another cause.
 */
export function refuseUnwritable(entries: Entry[], policy: Policy): Entry[] | undefined {
  const tried = entries.map((entry) => {
    if (entry.type !== 'record' || entry.isLastGood) return entry;
    try {
      rehearse(entry, policy);
      return entry;
    } catch (error) {
      return refused(entry, error);
    }
  });
  return tried.some((entry, index) => entry !== entries[index]) ? tried : undefined;
}
