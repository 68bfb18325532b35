import type { SaxesAttributePlain, SaxesTagPlain } from 'saxes';
import type { BrokenEvent, Gap, Layout, Position, XmlEvent } from './events.js';
import { inMiB, XML_LIMITS } from './limits.js';
import { LookAhead } from './look-ahead.js';
import { openElement } from './namespaces.js';
import { openCdataIn } from './open-cdata.js';
import { createParser, Damage, type Parser } from './parser.js';
import type { TextSink } from './repair.js';
import {
  countLines,
  HEAD_SIZE,
  pastEndTag,
  Salvage,
  type Place,
  type Resumption,
} from './salvage.js';
import type { XmlElement } from './tree.js';
import { TextWindow } from './window.js';
import { serialize, withNamespaces } from './write.js';

interface OpenRecord {
  element: XmlElement;
  firstLine: number;
  /** How much of it has been skipped or detached. */
  cutSize: number;
  /** Its start, once the window has had to move past that. */
  head?: string;
  /** The last of its children that has begun. */
  child?: XmlElement;
  /** How many of its elements are in memory. */
  elements: number;
  /** The detached elements that are open, each with the two counts as they were when it opened. */
  detaching: { element: XmlElement; cutSize: number; elements: number }[];
}

const TOO_LARGE = `the record passes the size limit of ${inMiB(XML_LIMITS.recordSize)}`;
const TOO_DEEP = `elements nest deeper than the limit of ${XML_LIMITS.depth}`;
const AFTER_THE_ROOT = '<[A-Za-z_]';

/** Cuts a stream of XML into records, and goes on at the next record after damage. */
export class Splitter implements TextSink {
  private events: XmlEvent[] = [];
  private parser = this.newParser([]);
  /** Added to the parser's position, it gives the offset in the document. */
  private shift = 0;
  /** The text from `anchor` on: the open record's start, or else the last record's end. */
  private window = new TextWindow();
  private anchor: Place = { offset: 0, line: 1 };
  private readonly lastTag: Place = { offset: 0, line: 1 };
  private current: XmlElement | undefined;
  private depth = 0;
  private record: OpenRecord | undefined;
  private skipping: { from: number; depth: number } | undefined;
  /** Where the tag before the last kept start tag ended. */
  private beforeCurrent = 0;
  private salvage: Salvage | undefined;
  private unmended: string | undefined;
  private lookAhead = new LookAhead();
  /** How far the text has been searched for a CDATA section that is not closed. */
  private searched = 0;

  constructor(private readonly layout: Layout) {}

  take(): XmlEvent[] {
    return this.events.splice(0);
  }

  /** Text that must be mended and written again. Nothing more is read until it has been taken. */
  takeUnmended(): string | undefined {
    const { unmended } = this;
    this.unmended = undefined;
    return unmended;
  }

  warn(message: string): void {
    this.events.push({ type: 'warning', message, line: this.salvage?.line ?? this.parser.line });
  }

  write(text: string, isLast = false): void {
    for (let rest: string | undefined = text; rest !== undefined;) {
      if (this.unmended !== undefined) {
        this.unmended += rest;
        return;
      }
      rest = this.salvage ? this.recover(this.salvage, rest, isLast) : this.parse(rest, isLast);
    }
  }

  /** Present outside any record, when no text has come since the last tag. */
  get gap(): Gap | undefined {
    if (this.record || this.salvage || this.lastTag.offset !== this.window.end) return undefined;
    return { parent: this.current, line: this.parser.line, column: this.parser.column };
  }

  skipTo({ line, column }: Position): void {
    this.parser.line = this.lastTag.line = line;
    this.parser.column = column;
    this.anchor = { ...this.lastTag };
  }

  /** After the last `write`. */
  end(): void {
    const line = this.salvage?.line ?? this.parser.line;
    if (this.salvage) this.events.push({ ...this.salvage.broken, last: true });
    if (!this.current) return;
    const message = `the input ends before </${this.current.name}>`;
    this.events.push({ type: 'truncated', message, line });
  }

  /** Gives back the text to search for a boundary, if there was damage. */
  private parse(text: string, isLast: boolean): string | undefined {
    this.window.append(text);
    try {
      this.parser.write(this.lookAhead.pass(text, isLast ? undefined : this.awaitedName()));
      // Look for an unclosed CDATA section only each time the text since the last tag has doubled,
      // so that a long section takes linear time.
      const { offset } = this.lastTag;
      if (isLast || this.window.end - offset >= 2 * (this.searched - offset)) {
        this.checkCdata((this.searched = this.window.end), isLast);
      }
      if (isLast && (this.record || this.window.slice(this.lastTag.offset).includes('<'))) {
        throw new Damage(`the input ends inside <${this.current?.name ?? ''}>`);
      }
      this.checkSize(this.window.end);
    } catch (error) {
      if (error instanceof Damage) return this.fail(error);
      throw error;
    }
    this.moveWindow();
    return undefined;
  }

  private awaitedName(): string | undefined {
    const { record } = this;
    if (!record || record.elements <= XML_LIMITS.elementsBeforeMeasuring) return undefined;
    return (record.detaching.at(-1) ?? record).element.name;
  }

  private checkSize(offset: number): void {
    const { record, skipping } = this;
    const kept =
      record && (skipping?.from ?? offset) - record.element.contentStart - record.cutSize;
    if (Math.max(kept ?? 0, offset - this.lastTag.offset) > XML_LIMITS.recordSize) {
      const rest = this.window.slice(this.lastTag.offset, offset);
      const name = record?.element.name ?? '';
      const swallowsRecords = record && rest.includes(`</${name}>`);
      const cdata = swallowsRecords ? openCdataIn(rest, this.lastTag.line, name, true) : undefined;
      throw cdata ?? new Damage(TOO_LARGE, 'limit');
    }
  }

  private moveWindow(): void {
    const { record } = this;
    const needsText = record && record.cutSize === 0 && !this.skipping;
    if (!needsText && this.lastTag.offset - this.anchor.offset > HEAD_SIZE) {
      if (record) record.head ??= this.window.slice(this.anchor.offset).slice(0, HEAD_SIZE);
      this.anchor = { ...this.lastTag };
    }
    this.window.moveTo(this.anchor.offset);
  }

  private newParser(open: string[]): Parser {
    return createParser(open, {
      open: this.open.bind(this),
      close: this.close.bind(this),
      text: this.addText.bind(this),
      cdata: (content) => {
        if (content.includes('<![CDATA[')) this.checkCdata(this.parser.position + this.shift - 3);
        this.addText(content);
      },
      // A comment needs no such check: the `--` of the next one is an error inside it.
      comment: () => {
        if (!this.record) this.passTag();
      },
    });
  }

  private passTag(): number {
    this.lastTag.line = this.parser.line;
    return (this.lastTag.offset = this.parser.position + this.shift);
  }

  private open(name: string, attributes: readonly SaxesAttributePlain[]): void {
    if (this.depth >= XML_LIMITS.depth) throw new Damage(TOO_DEEP, 'limit');
    if (this.skipping) {
      this.depth++;
      this.passTag();
      return;
    }
    const { current: parent, record, parser } = this;
    const element = openElement(
      name,
      attributes,
      parent,
      parser.line,
      parser.position + this.shift,
    );
    if (typeof element === 'string') throw new Damage(element);
    if (record && parent === record.element && this.layout.interrupts(element, parent)) {
      throw new Damage(`expected </${parent.name}>`);
    }
    const before = this.lastTag.offset;
    const offset = this.passTag();
    this.depth++;
    if (!record) {
      this.current = element;
      this.openOutside(element);
      return;
    }
    const treatment = this.layout.treat(element);
    if (treatment === 'skip') {
      this.skipping = { from: offset - name.length, depth: this.depth };
      if (parent && parent !== record.element) this.skipWrapper(parent, element);
      return;
    }
    this.beforeCurrent = before;
    if (parent === record.element) record.child = element;
    if (treatment === 'keep') parent?.children.push(element);
    else record.detaching.push({ element, cutSize: record.cutSize, elements: record.elements });
    record.elements++;
    this.current = element;
  }

  /** Only its first child shows that a DDI `Fragment` is bulk, and there can be millions. */
  private skipWrapper(wrapper: XmlElement, child: XmlElement): void {
    const siblings = wrapper.parent?.children;
    const isFirst = wrapper.children.length < 2 && typeof wrapper.children[0] !== 'object';
    if (!isFirst || siblings?.at(-1) !== wrapper) return;
    if (this.layout.treat({ ...wrapper, children: [child] }) !== 'skip') return;
    siblings.pop();
    if (this.record) this.record.elements--;
    const gap = siblings.at(-1);
    if (typeof gap === 'string' && gap.trim() === '') siblings.pop();
    const from = typeof siblings.at(-1) === 'string' ? wrapper.contentStart : this.beforeCurrent;
    this.skipping = { from, depth: this.depth - 1 };
    this.current = wrapper.parent;
  }

  private openOutside(element: XmlElement): void {
    if (!this.layout.isRecord(element)) {
      if (!element.parent?.parent) this.events.push({ type: 'container', element });
      return;
    }
    const offset = this.window.startOfTag(element.contentStart);
    const firstLine = element.line - countLines(this.window.slice(offset, element.contentStart));
    this.anchor = { offset, line: firstLine };
    this.record = { element, firstLine, cutSize: 0, elements: 0, detaching: [] };
  }

  private close(tag: SaxesTagPlain): void {
    const { current: element, record, skipping } = this;
    const isHandedOn = element === record?.child && element === record?.detaching.at(-1)?.element;
    if (!skipping && (!record || element === record.element || isHandedOn)) this.checkEndTag(tag);
    const offset = this.passTag();
    if (record && skipping?.depth === this.depth) {
      record.cutSize += offset - skipping.from;
      this.skipping = undefined;
    }
    this.depth--;
    if (skipping || !element) return;
    element.end = offset;
    if (element === record?.element) this.finish(record);
    this.current = element.parent;
    const detaching = record?.detaching.at(-1);
    if (!record || detaching?.element !== element) return;
    record.detaching.pop();
    record.elements = detaching.elements;
    record.cutSize = detaching.cutSize + offset - element.contentStart + element.name.length;
    this.layout.detached(element);
  }

  /** The parser reports an element as closed before it notices that the end tag is another's. */
  private checkEndTag({ name, isSelfClosing }: SaxesTagPlain): void {
    if (isSelfClosing) return;
    const end = this.parser.position + this.shift;
    const written = this.window.slice(this.window.startOfTag(end) + 2, end - 1).trimEnd();
    if (written !== name) throw new Damage(`expected </${name}>`);
  }

  private finish({ element, cutSize }: OpenRecord): void {
    this.checkSize(element.end);
    const start = this.anchor.offset;
    const whole = cutSize === 0 ? this.window.slice(start, element.end) : undefined;
    const textOf = (inner: XmlElement): string => {
      if (whole === undefined) return serialize(inner);
      const from = whole.lastIndexOf('<', inner.contentStart - 1 - start);
      return withNamespaces(inner, whole.slice(from, inner.end - start));
    };
    this.events.push({ type: 'record', element, textOf });
    this.record = undefined;
    this.anchor = { ...this.lastTag };
  }

  private addText(content: string): void {
    if (this.record && !this.skipping) this.current?.children.push(content);
  }

  private checkCdata(end: number, hasEnded = false): void {
    const { record, lastTag } = this;
    if (!record) return;
    const text = this.window.slice(lastTag.offset, end);
    const damage = openCdataIn(text, lastTag.line, record.element.name, hasEnded);
    if (damage) throw damage;
  }

  private fail({ message, kind, place = this.parser }: Damage): string {
    const { record, anchor, parser } = this;
    const broken: BrokenEvent = {
      type: 'broken',
      cause: kind,
      message,
      line: place.line,
      column: place.column,
      text: record?.head === undefined ? '' : `${record.head}\n…\n`,
      firstLine: record?.firstLine ?? anchor.line,
      isCut: kind === 'limit' || record?.head !== undefined,
      element: record?.element,
      last: false,
    };
    if (record) this.current = record.element.parent;
    const unread = record && this.startOfUnread(record);
    if (unread !== undefined && unread >= anchor.offset) {
      broken.unreadFrom = broken.text.length + unread - anchor.offset;
    }
    const from = record ? anchor.offset : this.lastTag.offset;
    const failedTag = from + Math.max(this.window.slice(from).indexOf('<'), 0);
    const reached = parser.position + this.shift;
    const firstStartTag = record || reached > failedTag + 1 ? failedTag + 1 : from + 1;
    const boundary = this.boundaryAfter(record?.element);
    this.salvage = new Salvage(broken, anchor, from, firstStartTag, boundary, this.openNames());
    this.record = this.skipping = undefined;
    return this.window.slice(anchor.offset);
  }

  /** A child in the tree may have been closed by another's end tag, so the last one is not trusted. */
  private startOfUnread({ element, child }: OpenRecord): number | undefined {
    if (!child) return element.contentStart;
    if (child.end !== Infinity && !element.children.includes(child)) return child.end;
    const isInWindow = child.contentStart > this.anchor.offset;
    return isInWindow ? this.window.startOfTag(child.contentStart) : undefined;
  }

  private boundaryAfter(broken: XmlElement | undefined): string {
    if (!broken) return this.current ? this.layout.boundary(undefined) : AFTER_THE_ROOT;
    const boundary = this.layout.boundary(broken);
    // If records of this name never nest, the first such end tag ends the broken one, and reading can
    // go on after it. A record of another format counts only from there: before, it may be embedded.
    const neverNests = new RegExp(boundary).test(`<${broken.name}>`);
    return neverNests ? `${boundary}|${pastEndTag(broken.name)}` : boundary;
  }

  private openNames(): string[] {
    const names: string[] = [];
    for (let at = this.current; at; at = at.parent) names.unshift(at.name);
    return names;
  }

  private recover(salvage: Salvage, text: string, isLast: boolean): string | undefined {
    const resumption = salvage.search(text, isLast);
    if (!resumption) return undefined;
    this.events.push(salvage.broken);
    this.salvage = undefined;
    this.restart(resumption);
    if (resumption.isUnmended) this.unmended = '';
    return resumption.rest;
  }

  private restart({ offset, line, closes }: Resumption): void {
    while (closes && this.current && this.current.name !== closes) {
      this.current = this.current.parent;
    }
    const open = this.openNames();
    this.depth = open.length;
    this.parser = this.newParser(open);
    this.parser.line = line;
    this.parser.column = 0;
    this.shift = offset - open.reduce((size, name) => size + name.length + 2, 0);
    this.window = new TextWindow(offset);
    this.lookAhead = new LookAhead();
    this.searched = offset;
    this.anchor = { offset, line };
    Object.assign(this.lastTag, this.anchor);
  }
}
