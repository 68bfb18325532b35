import { XmlError } from '../../xml/limits.js';
import type { XmlElement } from '../../xml/tree.js';
import { Document, type DocumentOrigin } from '../xml/document.js';
import type { Envelope } from '../xml/envelope.js';
import { Notes } from '../run/notes.js';
import type { Received } from '../run/received.js';
import { PartnerFailure } from '../http/failure.js';
import type { Reply } from '../http/client.js';
import type { Arguments, Partner } from './partner.js';

const OPENS = /<(?:[\w.-]+:)?OAI-PMH[\s>]/;
const CLOSES = /<\/(?:[\w.-]+:)?OAI-PMH\s*>/;
const HAS_ERROR = /<(?:[\w.-]+:)?error\s[^<>]*code/;
const HAS_TOKEN = /<(?:[\w.-]+:)?resumptionToken\b(?![^<>]*\/>)(?![^<>]*>\s*<\/)/;
const RECORD_END = /<\/(?:[\w.-]+:)?record\s*>/;

/** Throws unless the reply at least begins as an OAI-PMH response. */
function checkStart({ status, body }: Reply): void {
  const head = body.head();
  if (status >= 300 && !(OPENS.test(head) && HAS_ERROR.test(head))) {
    throw new PartnerFailure('rejected', `it answered HTTP ${status}`);
  }
  if (OPENS.test(head)) return;
  let what = 'is not an OAI-PMH response';
  if (head.trim() === '') what = 'is empty';
  else if (/^\s*[[{]/.test(head)) {
    what = 'is JSON, not an OAI-PMH response; a JSON API needs "protocol: json" in sheaf.yaml';
  } else if (/<(?:!doctype html|html|body|form)\b/i.test(head)) {
    what = 'is an HTML page, such as a login or a bot check, and not an OAI-PMH response';
  }
  throw new PartnerFailure('garbled', `the body ${what}`);
}

/** A token that the bytes have and the parser did not reach would end the list too soon. */
function hasTokenAfterRecords(tail: string): boolean {
  return HAS_TOKEN.test(
    tail
      .split(RECORD_END)
      .at(-1)
      ?.replace(/<!--[^]{0,1000}?-->/g, '') ?? '',
  );
}

interface Reading {
  verb: string;
  origin: DocumentOrigin;
  /** Receives the warnings, if they are wanted. */
  notes?: Notes;
  onRecords?: (records: Iterable<Received>) => Promise<void>;
  /** What is neither a record nor the envelope. */
  onElement?: (element: XmlElement) => void;
}

/**
 * Reads a reply, and throws `PartnerFailure` unless it is a whole answer or a protocol error.
 * One that is cut off is read only on the last try, for the records that are complete.
 */
export async function readResponse(reply: Reply, reading: Reading): Promise<Document> {
  checkStart(reply);
  const tail = reply.body.tail();
  const isClosed = CLOSES.test(tail);
  const cutOff = new PartnerFailure('garbled', 'the response is cut off');
  if (!isClosed && !reply.isLastTry) throw cutOff;

  const found: { root?: XmlElement; token?: boolean } = {};
  const origin = { ...reading.origin, ...reply.encodingHints };
  const document = new Document(origin, reading.notes ?? new Notes(), (element) => {
    if (element.parent?.local === 'OAI-PMH') found.root = element.parent;
    if (element.local === 'resumptionToken') found.token = true;
    reading.onElement?.(element);
  });
  function* withoutCutRecord(records: Iterable<Received>): Generator<Received> {
    for (const received of records) {
      const isBroken = received.type === 'unreadable' && received.fault.cause === 'ill-formed';
      if (!isBroken || (isClosed && document.truncated === undefined)) yield received;
    }
  }
  try {
    for await (const records of document.read(reply.body.chunks())) {
      if (reading.onRecords) await reading.onRecords(withoutCutRecord(records));
      else Array.from(records);
    }
  } catch (error) {
    if (error instanceof XmlError) throw new PartnerFailure('rejected', error.message);
    throw error;
  }

  // What is left open after the response has ended is only debris.
  const hasEnded = found.root !== undefined && found.root.end !== Infinity;
  if (!isClosed || (document.truncated !== undefined && !hasEnded)) throw cutOff;
  if (!found.token && hasTokenAfterRecords(tail)) {
    throw new PartnerFailure('garbled', 'the resumption token cannot be read');
  }
  const { verb, errors } = document.envelope;
  if (
    verb !== reading.verb &&
    errors.length === 0 &&
    (verb !== undefined || document.records === 0)
  ) {
    throw new PartnerFailure('garbled', `the response has no ${reading.verb} element and no error`);
  }
  return document;
}

export interface Answer {
  envelope: Envelope;
  elements: XmlElement[];
}

/** One request whose answer holds no records. */
export function askAbout(
  partner: Partner,
  query: Arguments & { verb: string },
  retries?: number,
): Promise<Answer> {
  const read = async (reply: Reply): Promise<Answer> => {
    const elements: XmlElement[] = [];
    const { envelope } = await readResponse(reply, {
      verb: query.verb,
      origin: { name: partner.baseUrl },
      onElement: (element) => elements.push(element),
    });
    return { envelope, elements };
  };
  return partner.ask(query, read, retries);
}
