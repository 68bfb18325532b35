import { anyXmlReader } from '../../formats/any-xml/index.js';
import type { XmlReader } from '../../formats/format.js';
import { XML_READERS } from '../../formats/registry.js';
import type { Layout, Treatment } from '../../xml/events.js';
import { first, type XmlElement } from '../../xml/tree.js';
import { Division } from './division.js';
import { OAI_NAMESPACE } from './envelope.js';
import { PartCollector } from './parts.js';

/** A record in a format that we read, bare or inside an OAI-PMH `record`. */
export interface Payload {
  reader: XmlReader;
  root: XmlElement;
  parts?: PartCollector;
  division?: Division;
  /** Records of other formats were found inside its root. */
  wraps?: true;
  /** Set for each of the several records that a division gives. */
  divided?: { text: string; line: number };
}

/** Whether a root that has ended is a record, or holds some, of its own reader's format. */
export function holdsRecords({ division, wraps }: Payload): boolean {
  return division ? !division.isEmpty : !wraps;
}

/** Of the payloads under one header. An attachment that stands alone is a record like any other. */
export function withoutAttachments(payloads: Payload[]): Payload[] {
  if (payloads.length < 2) return payloads;
  const others = payloads.filter(({ reader, root }) => !reader.isAttachment?.(root));
  return others.length > 0 ? others : payloads;
}

export function* eachRecordOf(payloads: Payload[]): Generator<Payload> {
  for (const payload of payloads) {
    const records = payload.division?.records();
    if (!records) yield payload;
    else for (const divided of records) yield { ...payload, divided };
  }
}

const LISTS = new Set(['ListRecords', 'GetRecord', 'ListIdentifiers', 'ListSets']);
const ROOTS = new Set(XML_READERS.flatMap((reader) => reader.roots));

const startTag = (names: string): string => String.raw`<(?:[\w.-]+:)?(?:${names})(?=[\s/>])`;

/** With its header, so that MARC's own `record` inside a broken one is not taken for the next. */
const OAI_RECORD = String.raw`${startTag('record')}[^<>]{0,2000}>(?:\s|<!--[^<>]{0,500}-->){0,1000}${startTag('header')}`;
const IN_A_LIST = `${OAI_RECORD}|${startTag('resumptionToken')}`;
const IN_AN_ENVELOPE = `${IN_A_LIST}|${startTag(['request', 'error', ...LISTS].join('|'))}`;

const isInList = ({ parent }: XmlElement): boolean =>
  parent !== undefined && LISTS.has(parent.local);

/** A child of the response itself, such as `responseDate`, `error` or `Identify`. */
export const isEnvelopePart = ({ parent }: XmlElement): boolean => parent?.local === 'OAI-PMH';

/** It has none, or has inherited that of an OAI-PMH or SRU response. */
function hasNoOwnNamespace({ namespace, parent }: XmlElement): boolean {
  if (namespace === '' || namespace === OAI_NAMESPACE) return true;
  return parent?.local === 'recordData' && parent.namespace === namespace;
}

/** Also a `record` that may be MARC's or somebody's wrapper: only its children will tell. */
export function isOaiRecord(element: XmlElement): boolean {
  if (element.local !== 'record') return false;
  return hasNoOwnNamespace(element) || isInList(element);
}

const isWrapper = (element: XmlElement): boolean =>
  isOaiRecord(element) && !isInList(element) && !first(element, 'header');

function readerFor(element: XmlElement): XmlReader | undefined {
  if (!ROOTS.has(element.local)) return undefined;
  return XML_READERS.find(
    (reader) => reader.roots.includes(element.local) && reader.matches(element),
  );
}

const TOLD_BY_CHILDREN = XML_READERS.filter((reader) => 'identifiesParent' in reader);

function readerOfParent(child: XmlElement, parent: XmlElement): XmlReader | undefined {
  if (!ROOTS.has(parent.local) || !isOaiRecord(parent) || first(parent, 'header')) return undefined;
  return TOLD_BY_CHILDREN.find(
    (reader) => reader.roots.includes(parent.local) && reader.identifiesParent?.(child),
  );
}

/** Not in the header, nor in what an OAI-PMH record says about its metadata. */
function isMetadataOf(unit: XmlElement, element: XmlElement): boolean {
  let section = element;
  while (section.parent && section.parent !== unit) section = section.parent;
  return section.local !== 'about' && section.local !== 'header';
}

/** Lets each whole root that `embeds` say which of itself and the records inside it count. */
function withEmbeddingsResolved(payloads: Payload[], unit: XmlElement): Payload[] {
  const roots = payloads.map(({ root }) => root);
  const dropped = new Set<XmlElement>();
  for (const [index, { reader, root }] of payloads.entries()) {
    if (!reader.embeds || root.end === Infinity) continue;
    // They are in document order, so those inside it come next.
    let next = index + 1;
    while ((roots[next]?.contentStart ?? Infinity) <= root.end) next++;
    if (next === index + 1) continue;
    const inner = roots.slice(index + 1, next);
    const hasHeader = unit !== root && first(unit, 'header') !== undefined;
    const kept = new Set(reader.embeds.recordsAmong(root, inner, hasHeader));
    for (const each of [root, ...inner]) if (!kept.has(each)) dropped.add(each);
  }
  return payloads.filter(({ root }) => !dropped.has(root));
}

/** Finds records wherever they stand: bare, in any wrapper, or in OAI-PMH responses. */
export class RecordLayout implements Layout {
  /**
   * In document order, until released. Not a `Map`: one that keeps growing and shrinking leaves a
   * chain of outgrown tables, which carries every record's tree into the old generation.
   */
  private found: { unit: XmlElement; payload: Payload }[] = [];
  private unit: XmlElement | undefined;
  private payload: Payload | undefined;
  /** The last payload whose reader has `mayWrap`. */
  private wrapper: Payload | undefined;
  private inResponse = false;
  /** The local name of the records of no known format, if the source gives one. */
  private readonly ownName: string | undefined;

  /**
   * @param records The source's key, which may also be a JSONPath for its other files.
   * @param wrapping A reader whose root is known to be a mere wrapper here.
   */
  constructor(
    records = '',
    private readonly wrapping?: XmlReader,
  ) {
    this.ownName = /^(?:\/\/)?(?:[\w.-]+:)?([\p{L}_][\p{L}\d_.-]*)$/u.exec(records)?.[1];
  }

  /** A known format comes first, since only its reader knows what it restricts. */
  private readerFor(element: XmlElement): XmlReader | undefined {
    const reader =
      readerFor(element) ?? (element.local === this.ownName ? anyXmlReader : undefined);
    return reader === this.wrapping ? undefined : reader;
  }

  isRecord(element: XmlElement): boolean {
    this.inResponse ||= element.local === 'OAI-PMH';
    this.unit = element;
    this.payload = this.wrapper = undefined;
    if (isEnvelopePart(element)) return !LISTS.has(element.local);
    const isOwn = element.local === this.ownName && element.namespace !== OAI_NAMESPACE;
    if (isOwn && !isInList(element)) return this.begin(element, element);
    return isInList(element) || isOaiRecord(element) || this.begin(element, element);
  }

  private begin(unit: XmlElement, root: XmlElement, reader = this.readerFor(root)): boolean {
    if (!reader) return false;
    this.payload = {
      reader,
      root,
      parts: reader.parts && new PartCollector(reader.name, reader.parts, root),
      division: reader.division && new Division(reader.division, root),
    };
    if (reader.mayWrap) this.wrapper = this.payload;
    this.found.push({ unit, payload: this.payload });
    return true;
  }

  interrupts(child: XmlElement, record: XmlElement): boolean {
    if (child.name === record.name && child.namespace === record.namespace) return true;
    return isInList(record) && (child.local === 'resumptionToken' || isOaiRecord(child));
  }

  treat(element: XmlElement): Treatment {
    const { payload, unit, wrapper } = this;
    if (payload?.root.end === Infinity && payload !== wrapper) {
      if (payload.reader.skips?.(element)) return 'skip';
      if (!payload.reader.parts?.isPart(element)) return 'keep';
      payload.parts?.start();
      return 'detach';
    }
    if (unit && wrapper?.root.end === Infinity) return this.treatWrapped(unit, wrapper, element);
    if (!unit || !isOaiRecord(unit)) return 'keep';
    const { parent = unit } = element;
    const reader = readerOfParent(element, parent);
    if (
      (reader ?? (ROOTS.has(element.local) || element.local === this.ownName)) &&
      isMetadataOf(unit, element)
    ) {
      this.begin(unit, reader ? parent : element, reader);
    }
    return 'keep';
  }

  private treatWrapped(unit: XmlElement, wrapper: Payload, element: XmlElement): Treatment {
    const reader = this.readerFor(element);
    const { embeds } = wrapper.reader;
    if (reader && embeds?.readers.includes(reader.name)) this.begin(unit, element, reader);
    else if (reader && !embeds && !reader.mayWrap && this.begin(unit, element, reader)) {
      wrapper.wraps = true;
    }
    // Under a header it stays whole, since the quarantine would have to keep all of it.
    return wrapper.root === unit && wrapper.division?.detaches(element) ? 'detach' : 'keep';
  }

  detached(element: XmlElement): void {
    const division = this.wrapper?.division;
    if (division?.detaches(element)) division.add(element);
    else this.payload?.parts?.end(element);
  }

  boundary(broken: XmlElement | undefined): string {
    if (broken && (this.wrapper ?? this.payload)?.root === broken) return startTag(broken.local);
    // Exports wrap each record in a `record` of their own, which has no header to be told by.
    if (broken && !this.inResponse && isWrapper(broken)) return startTag('record');
    if (broken && !isEnvelopePart(broken)) return IN_A_LIST;
    const roots = [...ROOTS, this.ownName ?? []].flat().join('|');
    return this.inResponse ? IN_AN_ENVELOPE : `${OAI_RECORD}|${startTag(roots)}`;
  }

  payloadsOf(unit: XmlElement | undefined): Payload[] {
    const all = this.found.filter((each) => each.unit === unit).map(({ payload }) => payload);
    return all.length > 1 && unit ? withEmbeddingsResolved(all, unit) : all;
  }

  /** Frees what was put aside for one record, or for all. */
  release(unit?: XmlElement): void {
    const kept: typeof this.found = [];
    for (const each of this.found) {
      if (unit && each.unit !== unit) kept.push(each);
      else (each.payload.parts ?? each.payload.division)?.spool.close();
    }
    this.found = kept;
  }
}
