import { interpret, type Interpreted } from '../../formats/interpret.js';
import type { Original } from '../../formats/original.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import type { Body } from '../../model/record.js';
import type { Policy } from '../../model/source.js';
import type { Prepared, PublishedAhead, RecordEntry } from '../../publishing/batch.js';
import { UnwritableRecords } from '../../publishing/quarantine/unwritable.js';
import type { AcceptedRecord } from './jobs.js';

// To copy a tree of objects between threads costs about as much as to make it. So a record's
// reading and its body stay behind, and getters make them again in the rare commit that asks.
// All records share those getters: V8 keeps an object with its own until a full collection.

/** A Buffer arrives in another thread as a plain array of bytes. */
export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, length);

/** In the worker. The body's JSON goes in its place. */
export function withoutBody(published: PublishedAhead): PublishedAhead {
  const { json, renderings, encoded } = published.rendered.output;
  Object.assign(published.rendered, { output: { json, renderings, encoded } });
  return published;
}

const BODY: PropertyDescriptor & ThisType<{ json: string }> = {
  enumerable: true,
  get(): Body {
    return JSON.parse(this.json) as Body;
  },
};

/** In the run. `body` is parsed from its JSON when it is asked for. */
export function withBody(prepared: Prepared): Prepared {
  const output = prepared.published?.rendered.output;
  if (!output) return prepared;
  for (const each of output.renderings.values()) each.containers = asBuffer(each.containers);
  Object.defineProperty(output, 'body', BODY);
  return prepared;
}

/** A symbol, so that it stays out of the entry's JSON. */
const POLICY = Symbol('policy');

/** An accepted record whose reading stayed in the worker. */
interface Unread {
  identifier: string;
  original: Original;
  [POLICY]: Policy;
}

const interpretations = new WeakMap<Unread, Interpreted>();

function interpretedAgain(entry: Unread): Interpreted {
  const known = interpretations.get(entry);
  if (known) return known;
  const interpretation = interpret(entry.original, entry[POLICY]);
  if (!interpretation.reading) {
    // A pattern may run out of time only here. That must cost this record, and not the run.
    const error = new UnreadableRecord(interpretation.faults[0]);
    throw new UnwritableRecords(new Map([[entry.identifier, error]]));
  }
  interpretations.set(entry, interpretation);
  return interpretation;
}

const getterFor = (key: 'reading' | 'decision'): PropertyDescriptor & ThisType<Unread> => ({
  enumerable: true,
  get(): unknown {
    return interpretedAgain(this)[key];
  },
});

const READING = { reading: getterFor('reading'), decision: getterFor('decision') };

/** In the run. The original is interpreted again when `reading` or `decision` is asked for. */
export function withReading(entry: AcceptedRecord['entry'], policy: Policy): RecordEntry {
  if (entry.prepared) withBody(entry.prepared);
  const unread: typeof entry = Object.assign(entry, { [POLICY]: policy });
  return Object.defineProperties(unread, READING) as RecordEntry;
}
