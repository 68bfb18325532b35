import { interpret, type Interpreted } from '../../formats/interpret.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import type { Policy } from '../../model/source.js';
import type { Entry, Prepared, RecordEntry, Sent } from '../../publishing/batch.js';
import { originalHashOf } from '../../publishing/holdings/versions.js';
import { UnwritableRecords } from '../../publishing/quarantine/unwritable.js';
import { publishAhead } from '../../publishing/records/ahead.js';
import type { EncodedRecord } from '../../store/backend.js';
import { decodeOutput } from '../../store/encode-record.js';

// A tree of objects costs about as much to copy to another thread as to make. So a worker sends
// only a record's original and what the store takes. Getters make its reading and its output again,
// in the rare commit that asks for them.

/** What a worker knows of its run. */
export interface Preparing {
  sourceName: string;
  policy: Policy;
  isDryRun: boolean;
  publishesAhead: boolean;
}

/** Plain data, until `withReading` makes it an entry. */
export type BareEntry = Omit<RecordEntry, 'reading' | 'decision'> & { prepared: Prepared };

/** Whether it can be prepared: it is accepted, not skipped, and no part of a finding aid. */
export function isOrdinary(entry: Entry): entry is RecordEntry {
  return (
    entry.type === 'record' &&
    !entry.refusal &&
    entry.componentsDigest === undefined &&
    entry.reading.skippedBy === undefined
  );
}

/** One for each record. Plain data, until it has passed `withOutput`. */
export function prepareAll(records: readonly (Sent & Interpreted)[], terms: Preparing): Prepared[] {
  const { sourceName, policy, isDryRun, publishesAhead } = terms;
  const ahead = publishesAhead ? publishAhead(records, sourceName, policy) : [];
  return records.map((record, at) => {
    const published = ahead[at];
    record.original.tree = undefined;
    if (published) {
      const { encoded } = published.rendered.output;
      Object.assign(published.rendered, { output: { encoded } });
    }
    return { originalHash: isDryRun ? undefined : originalHashOf(record), published };
  });
}

/** For an ordinary entry as an adapter's record gives it. */
export function bareEntry(entry: RecordEntry, prepared: Prepared = {}): BareEntry {
  const { type, identifier, provenance, datestamp, setSpecs, statedUrl, place, original } = entry;
  return {
    type,
    identifier,
    provenance,
    datestamp,
    setSpecs,
    statedUrl,
    place,
    original,
    prepared,
  };
}

/** All records share these: V8 keeps an object with getters of its own until a full collection. */
function gettersFor<Holder extends object, Made>(
  keys: (keyof Made & string)[],
  make: (holder: Holder) => Made,
): PropertyDescriptorMap & ThisType<Holder> {
  const made = new WeakMap<Holder, Made>();
  const getterFor = (key: keyof Made): PropertyDescriptor & ThisType<Holder> => ({
    enumerable: true,
    get(): unknown {
      const known = made.get(this) ?? make(this);
      made.set(this, known);
      return known[key];
    },
  });
  return Object.fromEntries(keys.map((key) => [key, getterFor(key)]));
}

const OUTPUT = gettersFor(
  ['body', 'json', 'renderings'],
  ({ encoded }: { encoded: Required<EncodedRecord> }) => decodeOutput(encoded.output),
);

export function withOutput(prepared: Prepared): Prepared {
  const output = prepared.published?.rendered.output;
  if (output) Object.defineProperties(output, OUTPUT);
  return prepared;
}

/** A symbol, so that it stays out of the entry's JSON. */
const POLICY = Symbol('policy');

const READING = gettersFor(
  ['reading', 'decision'],
  (entry: BareEntry & { [POLICY]: Policy }): Interpreted => {
    const interpretation = interpret(entry.original, entry[POLICY]);
    if (interpretation.reading) return interpretation;
    // A pattern may run out of time only here. That must cost this record, and not the run.
    const error = new UnreadableRecord(interpretation.faults[0]);
    throw new UnwritableRecords(new Map([[entry.identifier, error]]));
  },
);

export function withReading(entry: BareEntry, policy: Policy): RecordEntry {
  withOutput(entry.prepared);
  const unread: BareEntry = Object.assign(entry, { [POLICY]: policy });
  return Object.defineProperties(unread, READING) as RecordEntry;
}
