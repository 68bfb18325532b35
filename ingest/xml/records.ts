import { interpret } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import type { Fault } from '../../model/quarantine.js';
import type { Mapping } from '../../model/source.js';
import type { BrokenEvent, RecordEvent } from '../../xml/events.js';
import { XML_LIMITS, XmlError } from '../../xml/limits.js';
import { parseXml } from '../../xml/reader.js';
import { children, first, text } from '../../xml/tree.js';
import { withNamespaces } from '../../xml/write.js';
import type { Delivery, Evidence, Received } from '../run/received.js';
import type { Divided } from './damaged-division.js';
import { headerOf, underHeader } from './envelope.js';
import { unsupported } from './foreign.js';
import type { Payload } from './layout.js';
import type { PartCollector } from './parts.js';

// What each kind of XML record is received as.

/** A record in a format that we read. */
export function withPayload(
  event: RecordEvent,
  { reader, root, parts, divided }: Payload,
  delivery: Delivery,
): Received {
  const header = delivery.header && { identifier: delivery.header.identifier };
  const original = divided
    ? originalFor(reader.name, divided.text, { header })
    : originalFor(reader.name, event.textOf(root), { header, tree: root });
  // Read as it will be when it is read again from the store: alone.
  root.parent = undefined;
  const evidence = (faults: Fault[]): Evidence => {
    const raw = header ? event.textOf(event.element) : original.text;
    // Components that were internal, or could not be placed, were never kept.
    const lacksParts =
      parts?.internalDigest !== undefined &&
      faults.some(({ cause }) => cause === 'internal' || cause === 'unprocessable');
    return lacksParts ? { raw, rawIsCut: true } : withComponents(raw, parts);
  };
  return { type: 'original', delivery, original, components: parts, evidence };
}

/** What the quarantine keeps of a record, with its components in their places. */
function withComponents(raw: string, parts?: PartCollector): Evidence {
  if (!parts) return { raw };
  return parts.spool.size > XML_LIMITS.recordSize
    ? { raw, rawIsCut: true }
    : { raw: parts.restore(raw) };
}

/** An OAI-PMH record that is deleted, or has no metadata that we read. */
export function withoutPayload(event: RecordEvent, delivery: Delivery): Received {
  const { identifier, deleted } = delivery.header ?? {};
  if (identifier !== undefined && deleted) return { type: 'deleted', delivery, identifier };
  const [foreign] = children(first(event.element, 'metadata'));
  let fault: Fault = {
    cause: 'missing-metadata',
    message: 'the header is live, but has no metadata',
  };
  if (deleted)
    fault = { cause: 'missing-identifier', message: 'the deleted header has no identifier' };
  else if (foreign) fault = { cause: 'unsupported-format', message: unsupported(foreign) };
  return { type: 'unreadable', delivery, identifier, fault, raw: event.textOf(event.element) };
}

/**
 * A further record under the header of the first. Published under its own identifier, it would
 * outlive that header's deletion. So it waits, under an empty header that a curator can fill.
 */
export function withoutOwnHeader(
  event: RecordEvent,
  { root, parts, divided }: Payload,
  shared: Delivery,
): Received {
  const message = 'the record has no header of its own: it follows another in the same metadata';
  // The provenance that came with the header would join it to the first record.
  const delivery = { ...shared, header: shared.header && { ...shared.header, upstream: [] } };
  const evidence = withComponents(underHeader('', divided?.text ?? event.textOf(root)), parts);
  return {
    type: 'unreadable',
    delivery,
    fault: { cause: 'missing-identifier', message },
    ...evidence,
  };
}

const HEADER_IDENTIFIER =
  /<(?:[\w.-]+:)?header\b[^<>]*>\s*<(?:[\w.-]+:)?identifier\b[^<>]*>([^<]+)<\//;

/** The identifier of a broken record, where the damage has spared it. */
function identifierIn(
  { text: raw, element }: BrokenEvent,
  payload?: Payload,
  { id, namespaces }: Mapping = {},
): string | undefined {
  if (payload && (payload.root === element || (element && !headerOf(element)))) {
    return interpret(originalFor(payload.reader.name, raw, { tree: payload.root }), {
      id,
      namespaces,
    }).identifier;
  }
  const written = HEADER_IDENTIFIER.exec(raw.slice(0, 8192))?.[1];
  try {
    return written && text(parseXml(`<identifier>${written}</identifier>`));
  } catch (error) {
    // The damage reaches this far, and the record is quarantined for it anyway.
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}

/** Why a text that is known to be broken cannot be parsed. */
function damageIn(raw: string): Fault {
  try {
    parseXml(raw);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const [, line, message = error.message] = /^line (\d+): (.*)/s.exec(error.message) ?? [];
    return { cause: 'ill-formed', message, line: line === undefined ? undefined : Number(line) };
  }
  return { cause: 'ill-formed', message: 'a part of the record is not well-formed' };
}

/** One of the records of a root that has a broken child. */
export function afterDamage(
  { text: raw, readable }: Divided,
  { reader }: Payload,
  delivery: Delivery,
  { id, namespaces }: Mapping = {},
): Received {
  const original = originalFor(reader.name, readable ?? raw);
  if (readable === undefined) return { type: 'original', delivery, original };
  const { identifier } = interpret(original, { id, namespaces });
  return { type: 'unreadable', delivery, identifier, fault: damageIn(raw), raw };
}

export function broken(
  event: BrokenEvent,
  delivery: Delivery,
  payload?: Payload,
  mapping?: Mapping,
): Received {
  const { cause, message, column, element } = event;
  const written = event.text.trimEnd();
  return {
    type: 'unreadable',
    delivery,
    identifier: identifierIn(event, payload, mapping),
    fault: { cause, message, line: event.line - event.firstLine + 1, column },
    // It lacks the declarations of its envelope, without which a corrected one could not be read.
    raw: element ? withNamespaces(element, written) : written,
    rawIsCut: event.isCut || undefined,
  };
}
