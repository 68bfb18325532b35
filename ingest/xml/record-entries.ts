import type { Reading } from '../../formats/format.js';
import { readOriginal, type Original } from '../../formats/original.js';
import { partIdentifier, type Part } from '../../model/holding.js';
import type { Provenance } from '../../model/provenance.js';
import type { Fault, Rejection } from '../../model/quarantine.js';
import { parseTime } from '../../model/time.js';
import type { Entry, RecordEntry, RejectedEntry } from '../../publishing/batch.js';
import type { BrokenEvent, RecordEvent } from '../../xml/events.js';
import { XML_LIMITS } from '../../xml/limits.js';
import { parseXml } from '../../xml/reader.js';
import { children, first, text } from '../../xml/tree.js';
import { withNamespaces } from '../../xml/write.js';
import { headerOf, underHeader, type RecordHeader } from './envelope.js';
import { unsupported } from './foreign.js';
import type { Evidence, Gate } from '../gate.js';
import type { Payload } from './layout.js';
import type { PartCollector } from './parts.js';
import { unprocessable } from '../unprocessable.js';

/** Where and when one record came from. */
export interface Delivery {
  place: string;
  baseUrl?: string;
  statedUrl?: string;
  harvestDate: string;
  header?: RecordHeader;
}

function chainOf(delivery: Delivery, identifier: string | undefined, namespace = ''): Provenance {
  const { baseUrl = '', harvestDate, header } = delivery;
  const upstream = header?.upstream ?? [];
  if (baseUrl === '' && upstream.length === 0) return [];
  const direct = {
    baseUrl,
    identifier: identifier ?? '',
    datestamp: header?.datestamp ?? harvestDate,
    metadataNamespace: namespace,
    harvestDate,
    // Every format that we serve is a crosswalk, or is gated.
    altered: true,
  };
  return [direct, ...upstream];
}

const datestampOf = ({ header }: Delivery): number | undefined =>
  header?.datestamp === undefined ? undefined : parseTime(header.datestamp);

function rejected(
  delivery: Delivery,
  raw: string,
  fault: Fault,
  identifier?: string,
): RejectedEntry {
  const provenance = chainOf(delivery, identifier);
  const { place } = delivery;
  const datestamp = datestampOf(delivery);
  return {
    type: 'rejected',
    rejection: { identifier, faults: [fault], raw, place, provenance, datestamp },
  };
}

/** An OAI-PMH record that is deleted, or has no metadata that we read. */
export function headerEntry(event: RecordEvent, delivery: Delivery): Entry {
  const { identifier, deleted } = delivery.header ?? {};
  if (identifier !== undefined && deleted) {
    const { statedUrl } = delivery;
    const provenance = chainOf(delivery, identifier);
    return { type: 'deleted', identifier, provenance, datestamp: datestampOf(delivery), statedUrl };
  }
  const [foreign] = children(first(event.element, 'metadata'));
  let fault: Fault = {
    cause: 'missing-metadata',
    message: 'the header is live, but has no metadata',
  };
  if (deleted)
    fault = { cause: 'missing-identifier', message: 'the deleted header has no identifier' };
  else if (foreign) fault = { cause: 'unsupported-format', message: unsupported(foreign) };
  return rejected(delivery, event.textOf(event.element), fault, identifier);
}

/** What the quarantine keeps of a record, with its components in their places. */
function evidenceOf(raw: string, parts?: PartCollector): Evidence {
  if (!parts) return { raw };
  return parts.spool.size > XML_LIMITS.recordSize
    ? { raw, rawIsCut: true }
    : { raw: parts.restore(raw) };
}

/**
 * A further record under the header of the first. Published under its own identifier, it would
 * outlive that header's deletion. So it waits, under an empty header that a curator can fill.
 */
export function surplusEntry(
  event: RecordEvent,
  { root, parts }: Payload,
  delivery: Delivery,
): RejectedEntry {
  const raw = underHeader('', event.textOf(root));
  const message = 'the record has no header of its own: it follows another in the same metadata';
  const { rejection } = rejected(delivery, raw, { cause: 'missing-identifier', message });
  // The chain that came with the header would join it to the first record.
  const provenance = rejection.provenance.slice(0, 1);
  return { type: 'rejected', rejection: { ...rejection, ...evidenceOf(raw, parts), provenance } };
}

function readOrFault(original: Original, { policy }: Gate, part?: Part): Reading | Fault {
  try {
    return readOriginal(original, policy.defaultLanguage, part);
  } catch (error) {
    return unprocessable(error);
  }
}

function* partEntries(
  whole: RecordEntry,
  parts: PartCollector,
  gate: Gate,
  place: string,
): Generator<Entry> {
  const { identifier: root, provenance, datestamp } = whole;
  const edition = parts.edition();
  const unread: Rejection[] = [];
  for (const { text: xml, ...placed } of parts.spool) {
    const part = { root, ...placed };
    const original: Original = { reader: whole.original.reader, text: xml };
    const reading = readOrFault(original, gate, part);
    const identifier = partIdentifier(root, part.key);
    if ('cause' in reading) {
      unread.push({ identifier, faults: [reading], raw: xml, place, provenance: [], datestamp });
      continue;
    }
    const applicant = { identifier, provenance, datestamp, original, reading, part, edition };
    const elsewhere = parts.elsewhere(`${xml} ${Object.values(part.context).join(' ')}`, reading);
    yield gate.judge({ type: 'record', ...applicant, elsewhere }, place, () => ({ raw: xml }));
  }
  yield { type: 'end-of-parts', root, edition };
  // Only now: all that stands between a finding aid and its end is taken for a component.
  for (const rejection of unread) yield { type: 'rejected', rejection };
}

/** A record through the gate, followed by its components if it has any. */
export function* payloadEntries(
  event: RecordEvent,
  { reader, root, parts }: Payload,
  delivery: Delivery,
  gate: Gate,
): Generator<Entry> {
  const { header, place, statedUrl } = delivery;
  const original: Original = { reader: reader.name, text: event.textOf(root), tree: root };
  // Read as it will be when it is read again from the store: alone.
  root.parent = undefined;
  const reading = parts?.fault ?? readOrFault(original, gate);
  const evidence = (): Evidence => {
    const raw = header ? event.textOf(event.element) : original.text;
    // Components that were internal, or could not be placed, were never kept.
    const isGone = ('cause' in reading || reading.internal !== undefined) && parts?.dropped;
    return isGone ? { raw, rawIsCut: true } : evidenceOf(raw, parts);
  };
  if ('cause' in reading) {
    const { rejection } = rejected(delivery, '', reading, header?.identifier);
    yield { type: 'rejected', rejection: { ...rejection, ...evidence() } };
    return;
  }
  const identifier = header ? header.identifier : reading.identifier;
  const provenance = chainOf(delivery, identifier, reading.namespace);
  const sent = { identifier, provenance, datestamp: datestampOf(delivery), statedUrl };
  parts?.addMedia(reading);
  const elsewhere = parts?.elsewhere(original.text, reading);
  const entry = gate.judge(
    { type: 'record', ...sent, original, reading, edition: parts?.edition(), elsewhere },
    place,
    evidence,
  );
  yield entry;
  if (!parts || entry.type !== 'record') return;
  if (parts.dropped > 0) gate.notes.warn('components marked as internal were left out', place);
  yield* partEntries(entry, parts, gate, place);
}

const HEADER_IDENTIFIER =
  /<(?:[\w.-]+:)?header\b[^<>]*>\s*<(?:[\w.-]+:)?identifier\b[^<>]*>([^<]+)<\//;

/** The identifier of a broken record, where the damage has spared it. */
function identifierIn({ text: raw, element }: BrokenEvent, payload?: Payload): string | undefined {
  const written = HEADER_IDENTIFIER.exec(raw.slice(0, 8192))?.[1];
  const isBare = payload && (payload.root === element || (element && !headerOf(element)));
  try {
    if (isBare) return payload.reader.read(payload.root, {}).identifier;
    return written === undefined
      ? undefined
      : text(parseXml(`<identifier>${written}</identifier>`));
  } catch {
    // The damage reaches this far, and the record is quarantined for it anyway.
    return undefined;
  }
}

export function brokenEntry(
  event: BrokenEvent,
  delivery: Delivery,
  payload?: Payload,
): RejectedEntry {
  const { cause, message, column } = event;
  const fault: Fault = { cause, message, line: event.line - event.firstLine + 1, column };
  const entry = rejected(delivery, event.text.trimEnd(), fault, identifierIn(event, payload));
  // It lacks the declarations of its envelope, without which a corrected one could not be read.
  if (event.element) entry.rejection.raw = withNamespaces(event.element, entry.rejection.raw);
  if (event.isCut) entry.rejection.rawIsCut = true;
  return entry;
}
