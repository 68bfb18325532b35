import type { XmlReader } from '../../formats/format.js';
import type { SourceSettings } from '../../model/source.js';
import { currentTime, formatTime } from '../../model/time.js';
import type { EncodingHints } from '../../text/decode.js';
import type { Chunks } from '../../text/peek.js';
import { decodeXml } from '../../xml/decode.js';
import type { BrokenEvent, RecordEvent, XmlEvent } from '../../xml/events.js';
import { DECLARATION_WINDOW } from '../../xml/prolog.js';
import { XmlStream } from '../../xml/reader.js';
import type { XmlElement } from '../../xml/tree.js';
import { withNamespaces } from '../../xml/write.js';
import { startTagsTo, type Advance, type StartingPoint } from './starting-point.js';
import { isMereWrapper, recordsDespiteDamage } from './damaged-division.js';
import { describeError, Envelope, headerOf } from './envelope.js';
import type { Notes } from '../run/notes.js';
import type { Delivery, Received, RecordHeader } from '../run/received.js';
import {
  eachRecordOf,
  holdsRecords,
  isEnvelopePart,
  isOaiRecord,
  RecordLayout,
  withoutAttachments,
} from './layout.js';
import { OtherElements } from './other-elements.js';
import { afterDamage, broken, withoutOwnHeader, withoutPayload, withPayload } from './records.js';

export interface DocumentOrigin extends EncodingHints {
  /** The file or the request, for messages. */
  name: string;
  /** The endpoint that was asked. It beats what the response says of itself. */
  harvestedFrom?: string;
  /** The source's, for records that come with no response around them. */
  baseUrl?: string;
  /** Stands in for the header of a record that comes without one. */
  identifier?: string;
  /** The source's, which say where the records are in XML of no known format. */
  settings?: SourceSettings;
  /** The reader whose root has turned out to be a mere wrapper. */
  wrapping?: XmlReader;
}

/** Text that ends an element other than HTML's: debris that was once part of a record. */
const PART_OF_A_RECORD = /[^\s>]\s*<\/(?!(?:a|b|i|p|div|span|font|pre|td|th|title|h\d|script)>)/i;
/** Also when its start tag is what is broken, so that there is no element. */
const TOKEN = /^\s*<(?:[\w.-]+:)?resumptionToken\b/;
const MOST_HELD = 100;

/** One file or response, cut into records. */
export class Document {
  readonly envelope = new Envelope();
  root: XmlElement | undefined;
  /** Records found, good or not, components aside. */
  records = 0;
  /** Why the document is not whole, if it ended too soon. */
  truncated: string | undefined;
  /** The name of the last whole record's outermost element, as written. */
  recordName: string | undefined;
  private readonly layout: RecordLayout;
  private readonly stream: XmlStream;
  /** It has met damage, or an element that is no record. */
  private hasMoreThanRecords = false;
  private readonly others = new OtherElements();
  private readAt = formatTime(currentTime());
  /** Damage seen before any record. It is a lost record only if the document turns out to have some. */
  private readonly held: BrokenEvent[] = [];
  /** Broken roots that must be read again as wrappers. */
  private readonly wrappers: { text: string; reader: XmlReader }[] = [];

  /** `other` receives what is neither a record nor the envelope, such as `Identify` or a `set`. */
  constructor(
    private readonly origin: DocumentOrigin,
    private readonly notes: Pick<Notes, 'warn'>,
    private readonly other?: (element: XmlElement) => void,
  ) {
    this.layout = new RecordLayout(origin.settings?.records, origin.wrapping);
    this.stream = new XmlStream(this.layout);
  }

  get isWebPage(): boolean {
    return this.root?.local.toLowerCase() === 'html';
  }

  /** It is empty, cut off, or ill-formed outside any record. */
  get isDamaged(): boolean {
    return !this.root || this.truncated !== undefined || this.held.length > 0;
  }

  /** Each step must be used up before the next is asked for. Throws `XmlError`. */
  async *read(chunks: Chunks): AsyncGenerator<Iterable<Received>> {
    try {
      for await (const text of decodeXml(chunks, this.origin)) yield* this.write(text);
      yield* this.end();
    } finally {
      this.close();
    }
  }

  /** With `end` and `close`, this is `read` for a caller that has the text. */
  *write(text: string, isLast = false): Generator<Iterable<Received>> {
    const events = this.stream.write(text, isLast);
    if (events.length > 0) yield this.recordsIn(events);
    for (const { text, reader } of this.wrappers.splice(0)) yield* this.unwrap(text, reader);
  }

  *end(): Generator<Iterable<Received>> {
    yield* this.write('', true);
    const { unreadRecord: unread } = this.others;
    if (unread && this.records > 0) this.notes.warn(unread.message, this.placeOf(unread.line));
  }

  close(): void {
    this.layout.release();
  }

  /** Present between two records, where another `Document` could go on in place of this one. */
  get startingPoint(): StartingPoint | undefined {
    const { gap } = this.stream;
    if (!gap?.parent || this.records === 0) return undefined;
    const { responseDate, baseUrl } = this.envelope;
    const { readAt } = this;
    return { startTags: startTagsTo(gap.parent), line: gap.line, responseDate, baseUrl, readAt };
  }

  /**
   * Makes a new `Document` read the texts that follow another's starting point. It gives how far it came,
   * if they held nothing but whole records. Else only that other one can tell what they mean.
   */
  *readFrom(
    startingPoint: StartingPoint,
    texts: Iterable<string>,
  ): Generator<Iterable<Received>, Advance | undefined> {
    const { startTags, line, responseDate, baseUrl, readAt } = startingPoint;
    // The stream starts only when it has enough text to rule out a declaration.
    this.stream.write(startTags.padStart(DECLARATION_WINDOW));
    const { gap: start } = this.stream;
    if (!start) return undefined;
    this.stream.skipTo({ line, column: 0 });
    Object.assign(this.envelope, { responseDate, baseUrl });
    this.readAt = readAt;
    for (const text of texts) yield* this.write(text);
    const end = this.stream.gap;
    if (this.hasMoreThanRecords || !end || end.parent !== start.parent) return undefined;
    return { line: end.line, column: end.column, records: this.records };
  }

  /** At a starting point: passes over what another `Document` has read from there. */
  skip({ line, column, records }: Advance): void {
    const { gap } = this.stream;
    this.stream.skipTo({ line, column: line === gap?.line ? gap.column + column : column });
    this.records += records;
  }

  private *unwrap(text: string, wrapping: XmlReader): Generator<Iterable<Received>> {
    const inner = new Document({ ...this.origin, wrapping }, this.notes);
    try {
      yield* inner.write(text);
      yield* inner.end();
    } finally {
      inner.close();
    }
    this.records += inner.records;
    this.truncated ??= inner.truncated;
  }

  private noteOtherElement(element: XmlElement): void {
    this.hasMoreThanRecords = true;
    this.others.note(element);
  }

  private placeOf(line: number): string {
    return `${this.origin.name}, line ${line}`;
  }

  private delivery(line: number, header?: RecordHeader): Delivery {
    const { harvestedFrom, baseUrl, identifier } = this.origin;
    const stated = this.envelope.baseUrl;
    return {
      place: this.placeOf(line),
      baseUrl: harvestedFrom ?? stated ?? baseUrl,
      statedUrl: harvestedFrom !== undefined && stated !== harvestedFrom ? stated : undefined,
      harvestDate: this.envelope.responseDate ?? this.readAt,
      header: header ?? (identifier ? { identifier, deleted: false, upstream: [] } : undefined),
    };
  }

  private *recordsIn(events: XmlEvent[]): Generator<Received> {
    for (const event of events) {
      if (event.type === 'container') this.enter(event.element);
      else if (event.type === 'warning') this.notes.warn(event.message, this.placeOf(event.line));
      else if (event.type === 'truncated') this.truncated = `line ${event.line}: ${event.message}`;
      else {
        yield* event.type === 'record' ? this.receive(event) : this.salvage(event);
        if (event.element) this.layout.release(event.element);
        if (this.records > 0) for (const held of this.held.splice(0)) yield* this.salvage(held);
      }
    }
  }

  private enter(element: XmlElement): void {
    this.root ??= element;
    this.noteOtherElement(element);
    if (isEnvelopePart(element)) this.envelope.verb = element.local;
  }

  private *receive(event: RecordEvent): Generator<Received> {
    const { element } = event;
    this.root ??= element;
    const found = this.layout.payloadsOf(element);
    const isBare = found[0]?.root === element;
    const header = !isBare && isOaiRecord(element) ? headerOf(element) : undefined;
    const all = found.filter(holdsRecords);
    const payloads = header ? withoutAttachments(all) : all;
    if (!header && payloads.length === 0) {
      this.noteOtherElement(element);
      this.envelope.read(element);
      this.other?.(element);
      return;
    }
    this.recordName = element.name;
    const delivery = this.delivery(element.line, header);
    if (header && (header.deleted || payloads.length === 0)) {
      this.records++;
      yield withoutPayload(event, delivery);
      return;
    }
    if (payloads.length < all.length) {
      this.notes.warn('holdings that came with the record were left out', delivery.place);
    }
    let index = 0;
    for (const payload of eachRecordOf(payloads)) {
      if (!header || index++ === 0) {
        this.records++;
        const line = payload.divided?.line;
        yield withPayload(event, payload, line ? this.delivery(line, header) : delivery);
      } else if (payload.reader === payloads[0]?.reader) {
        yield withoutOwnHeader(event, payload, this.delivery(payload.root.line, header));
      } else {
        const message = 'the metadata is in several formats, and only the first was read';
        this.notes.warn(message, delivery.place);
      }
    }
  }

  private *salvage(event: BrokenEvent): Generator<Received> {
    this.hasMoreThanRecords = true;
    const { element } = event;
    const [payload] = this.layout.payloadsOf(element);
    const isRecord = element && (payload !== undefined || isOaiRecord(element));
    if (!isRecord && this.records === 0 && this.envelope.verb === undefined) {
      if (this.held.length < MOST_HELD) this.held.push(event);
      return;
    }
    if (payload && isMereWrapper(event, payload)) {
      // The empty lines keep the numbers of the others.
      const text = '\n'.repeat(event.firstLine - 1) + withNamespaces(payload.root, event.text);
      this.wrappers.push({ text, reader: payload.reader });
      return;
    }
    const divided = payload && !this.origin.identifier && recordsDespiteDamage(event, payload);
    if (divided) {
      for (const each of divided) {
        this.records++;
        yield afterDamage(each, payload, this.delivery(each.line), this.origin.settings);
      }
      return;
    }
    if (event.last && isRecord) this.truncated = `line ${event.line}: ${event.message}`;
    if (!isRecord && (!PART_OF_A_RECORD.test(event.text) || TOKEN.test(event.text))) {
      if (/resumptionToken/.test(event.text))
        this.truncated = `line ${event.line}: ${event.message}`;
      else
        this.notes.warn(
          'ill-formed markup outside any record was ignored',
          this.placeOf(event.line),
        );
      return;
    }
    this.records++;
    yield broken(event, this.delivery(event.line), payload, this.origin.settings);
  }

  /** The protocol error that it holds, other than that of an empty list. */
  get refusal(): string | undefined {
    const error = this.envelope.errors.find(({ code }) => code !== 'noRecordsMatch');
    return error && describeError(error);
  }

  /** Why a document that has been read gave no records; undefined if it is simply an empty list. */
  whyEmpty(): string | undefined {
    const { envelope, root, refusal } = this;
    if (refusal) return `it is ${refusal}`;
    const [early] = this.held;
    const isList = envelope.verb === 'ListRecords' && this.truncated === undefined;
    if (isList || envelope.errors.length > 0) return undefined;
    if (envelope.verb === 'ListIdentifiers') {
      return 'it is a ListIdentifiers response, which has headers but no metadata; save ListRecords';
    }
    if (envelope.verb && !this.truncated)
      return `it is a response to ${envelope.verb}, with no records`;
    const damage = early ? `line ${early.line}: ${early.message}` : this.truncated;
    return this.others.whyNoRecords(root, damage, this.origin.settings);
  }
}
