import { interpret, type Interpreted } from '../../formats/interpret.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import type { Body } from '../../model/record.js';
import type { Policy } from '../../model/source.js';
import type { Prepared, PublishedAhead, RecordEntry } from '../../publishing/batch.js';
import type { AcceptedRecord } from './jobs.js';

// To copy a tree of objects between threads costs about as much as to make it. So a record's
// reading and its body stay behind, and are made again in the rare commit that asks for them.

/** In the worker. The body's JSON goes in its place. */
export function packed(published: PublishedAhead): PublishedAhead {
  Object.assign(published.rendered.output, { body: undefined });
  return published;
}

export function unpacked(prepared: Prepared): Prepared {
  if (!prepared.published) return prepared;
  const { output } = prepared.published.rendered;
  let body: Body | undefined;
  Object.defineProperty(output, 'body', { get: () => (body ??= JSON.parse(output.json) as Body) });
  return prepared;
}

export function entryOf({ entry }: AcceptedRecord, policy: Policy): RecordEntry {
  const { type, identifier, provenance, datestamp, setSpecs, place, original, prepared } = entry;
  let known: Interpreted | undefined;
  function interpreted(): Interpreted {
    if (known) return known;
    const interpretation = interpret(original, policy);
    if (!interpretation.reading) throw new UnreadableRecord(interpretation.faults[0]);
    return (known = interpretation);
  }
  return {
    type,
    identifier,
    provenance,
    datestamp,
    setSpecs,
    place,
    original,
    prepared: prepared && unpacked(prepared),
    get reading() {
      return interpreted().reading;
    },
    get decision() {
      return interpreted().decision;
    },
  };
}
