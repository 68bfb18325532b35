import { interpret, type Interpretation } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import { partIdentifier } from '../../model/holding.js';
import type { Provenance } from '../../model/provenance.js';
import type { Rejection } from '../../model/quarantine.js';
import { restrictionsOf } from '../../model/rights/compare.js';
import type { Policy } from '../../model/source.js';
import { parseTime } from '../../model/time.js';
import type { Entry, RecordEntry, Sent } from '../../publishing/batch.js';
import { wordingsOf } from '../../publishing/undo/restrictions.js';
import type { Components, Delivery, Received, ReceivedOriginal } from './received.js';

/** Interprets what an adapter received. A finding aid gives an entry for each component too. */
export function* entriesFor(received: Received, policy: Policy): Generator<Entry> {
  const { delivery } = received;
  if (received.type === 'deleted') {
    const { identifier } = received;
    yield { type: 'deleted', identifier, ...arrivalOf(delivery, identifier) };
  } else if (received.type === 'unreadable') {
    const { identifier, fault, raw, rawIsCut, reader } = received;
    const rejection = rejectionFor(delivery, {
      identifier,
      faults: [fault],
      raw,
      rawIsCut,
      reader,
    });
    yield { type: 'rejected', rejection };
  } else {
    const entry = entryFor(received, policy);
    yield entry;
    const { components } = received;
    if (components && entry.type === 'record') yield* componentEntries(entry, components, policy);
  }
}

function entryFor(received: ReceivedOriginal, policy: Policy): Entry {
  const { original, delivery, components } = received;
  const interpretation: Interpretation = components?.fault
    ? { original, identifier: original.header?.identifier, faults: [components.fault] }
    : interpret(original, policy);
  const { identifier, title, reading, decision } = interpretation;
  if (reading?.isDeleted && identifier !== undefined) {
    return { type: 'deleted', identifier, ...arrivalOf(delivery, identifier) };
  }
  const faults = received.fault
    ? [received.fault, ...interpretation.faults]
    : interpretation.faults;
  const refusal = (): Rejection =>
    rejectionFor(
      delivery,
      {
        identifier,
        title,
        faults: faults as Rejection['faults'],
        restrictions: decision && restrictionsOf(decision),
        ...(received.evidence?.(faults) ?? { raw: original.text, reader: original.reader }),
      },
      reading?.namespace,
    );
  // What a rule skips need not pass the gate. What the partner or the adapter refuses stays refused.
  const isSkipped = reading?.skippedBy !== undefined && !received.fault && !reading.internal;
  if (
    isSkipped &&
    decision &&
    faults.some(({ cause }) => cause === 'missing-identifier' || cause === 'limit')
  ) {
    return { type: 'skipped', original, reading, decision, place: delivery.place };
  }
  // A record that lacks only a rights statement goes on, since a curator may have given one.
  const isRefused = !isSkipped && faults.some(({ cause }) => cause !== 'rights');
  if (!reading || identifier === undefined || isRefused) {
    const wordings = reading && wordingsOf(reading);
    return {
      type: 'rejected',
      rejection: refusal(),
      changes: reading?.alteration?.changes,
      wordings,
      internalMarks: components?.internalMarks,
    };
  }
  components?.addMediaOf(interpretation);
  return {
    type: 'record',
    identifier,
    original,
    reading,
    decision,
    place: delivery.place,
    refusal: faults.length > 0 ? refusal() : undefined,
    componentsDigest: components?.digest,
    internalDigest: components?.internalDigest,
    internalMarks: components?.internalMarks,
    elsewhere: components?.elsewhere(interpretation),
    ...arrivalOf(delivery, identifier, reading.namespace),
  };
}

function* componentEntries(
  whole: RecordEntry,
  components: Components,
  policy: Policy,
): Generator<Entry> {
  const { identifier: root, provenance, datestamp, setSpecs, place } = whole;
  const { digest: componentsDigest, internalDigest, count } = components;
  const shared = { provenance, datestamp, setSpecs, place, componentsDigest, internalDigest };
  const unread: Rejection[] = [];
  /** The keys of the units that are left out. The finding aid has none. */
  const skipped = new Set<string | undefined>(
    whole.reading.skippedBy === undefined ? [] : [undefined],
  );
  for (const { text, ...placed } of components) {
    const identifier = partIdentifier(root, placed.key);
    const original = originalFor(whole.original.reader, text, { context: placed.context });
    const interpretation = interpret(original, policy);
    const { reading, decision, faults } = interpretation;
    if (!reading) {
      unread.push({ identifier, faults, raw: text, place, provenance: [], datestamp });
      continue;
    }
    const part = { root, ...placed };
    const elsewhere = components.elsewhere(interpretation);
    const isBelowSkipped = skipped.has(part.parentKey);
    if (isBelowSkipped || reading.skippedBy !== undefined) skipped.add(part.key);
    const read = { identifier, original, reading, decision };
    yield { type: 'record', part, elsewhere, isBelowSkipped, ...read, ...shared };
  }
  yield { type: 'end-of-parts', root, componentsDigest, count };
  // Only now: all that stands between a finding aid and its end is taken for a component.
  for (const rejection of unread) yield { type: 'rejected', rejection };
}

function provenanceOf(delivery: Delivery, identifier = '', metadataNamespace = ''): Provenance {
  const { baseUrl = '', harvestDate, header } = delivery;
  const upstream = header?.upstream ?? [];
  if (baseUrl === '' && upstream.length === 0) return [];
  const datestamp = header?.datestamp ?? harvestDate;
  // Every format that we serve is a crosswalk, or is gated.
  const direct = { baseUrl, identifier, datestamp, metadataNamespace, harvestDate, altered: true };
  return [direct, ...upstream];
}

function arrivalOf(
  delivery: Delivery,
  identifier: string | undefined,
  namespace?: string,
): Omit<Sent, 'identifier'> {
  const { header, statedUrl } = delivery;
  return {
    provenance: provenanceOf(delivery, identifier, namespace),
    datestamp: header?.datestamp === undefined ? undefined : parseTime(header.datestamp),
    setSpecs: header?.setSpecs,
    statedUrl,
  };
}

function rejectionFor(
  delivery: Delivery,
  refused: Omit<Rejection, 'place' | 'provenance'>,
  namespace?: string,
): Rejection {
  const { provenance, datestamp, setSpecs } = arrivalOf(delivery, refused.identifier, namespace);
  return { ...refused, place: delivery.place, provenance, datestamp, setSpecs };
}
