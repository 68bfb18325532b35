import { faultFor } from '../../model/quarantine.js';
import type { Batch, BatchResult, Entry, RecordEntry, RejectedEntry } from '../batch.js';

/** These arriving records failed in their commit, as in a writer. The batch is tried without them. */
export class UnwritableRecords extends Error {
  /** `errors` has what was thrown, by the partner's identifier. */
  constructor(private readonly errors: ReadonlyMap<string, unknown>) {
    const [cause] = errors.values();
    super(`a writer failed on ${[...errors.keys()].join(', ')}`, { cause });
  }

  /** The entries, with these records refused. */
  refuseIn(entries: readonly Entry[]): Entry[] {
    return entries.map((entry) =>
      entry.type === 'record' && this.errors.has(entry.identifier)
        ? refused(entry, this.errors.get(entry.identifier))
        : entry,
    );
  }
}

function refused(entry: RecordEntry, error: unknown): RejectedEntry {
  const { identifier, provenance, datestamp, setSpecs, componentsDigest, original } = entry;
  const rejection: RejectedEntry['rejection'] = {
    identifier,
    faults: [faultFor(error instanceof UnwritableRecords ? error.cause : error)],
    raw: original.text,
    reader: original.reader,
    // A finding aid and its components are separate originals, and none can be offered again alone.
    rawIsCut: componentsDigest !== undefined || undefined,
    place: entry.place,
    provenance,
    datestamp,
    setSpecs,
  };
  return { type: 'rejected', rejection };
}

/** Commits a batch. A record that a writer fails on is refused, and costs no other. */
export async function withoutUnwritable(
  batch: Batch,
  commit: (batch: Batch) => Promise<BatchResult>,
): Promise<BatchResult> {
  for (let { entries } = batch; ;) {
    try {
      // On Node 20 each spread gives another hidden class, and V8 would compile the commit again.
      const result = await commit(Object.assign({}, batch, { entries }));
      for (const [index, verdict] of result.verdicts.entries()) {
        const entry = entries[index];
        if (entry?.type === 'rejected') verdict.rejection = entry.rejection;
      }
      return result;
    } catch (error) {
      if (!(error instanceof UnwritableRecords)) throw error;
      const tried = entries;
      entries = error.refuseIn(tried);
      if (entries.every((entry, index) => entry === tried[index])) throw error;
    }
  }
}
