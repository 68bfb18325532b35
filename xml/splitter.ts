import { Damage } from './damage.js';
import type { BrokenEvent, Gap, Layout, Position, RecordEvent, XmlEvent } from './events.js';
import { inMiB, XML_LIMITS } from './limits.js';
import { LookAhead } from './look-ahead.js';
import type { Cursor, MarkupHandler, StartTag } from './markup.js';
import { openElement } from './namespaces.js';
import { openCdataIn } from './open-cdata.js';
import { OpenRecord } from './open-record.js';
import { Parser } from './parser.js';
import type { TextSink } from './repair.js';
import {
  boundaryAfter,
  countLines,
  HEAD_SIZE,
  Salvage,
  type Place,
  type Resumption,
} from './salvage.js';
import type { XmlElement } from './tree.js';
import { TextWindow } from './window.js';
import { serialize, withNamespaces } from './write.js';

const TOO_LARGE = `the record passes the size limit of ${inMiB(XML_LIMITS.recordSize)}`;

/** From the root down to this element. */
function namesDownTo(element: XmlElement | undefined): string[] {
  const names: string[] = [];
  for (let at = element; at; at = at.parent) names.unshift(at.name);
  return names;
}

/** `written` is the record's text from the offset `start` on, if its tree lacks none of that. */
function recordEvent(element: XmlElement, written: string | undefined, start: number): RecordEvent {
  const textOf = (inner: XmlElement): string => {
    if (written === undefined) return serialize(inner);
    const from = written.lastIndexOf('<', inner.contentStart - 1 - start);
    return withNamespaces(inner, written.slice(from, inner.end - start));
  };
  return { type: 'record', element, textOf };
}

/** Cuts a stream of XML into records, and goes on at the next record after damage. */
export class Splitter implements TextSink, MarkupHandler {
  private events: XmlEvent[] = [];
  private readonly cursor: Cursor = { offset: 0, line: 1, column: 0 };
  private parser = new Parser(this, this.cursor);
  private lookAhead = new LookAhead();
  /** The text from `anchor` on: the open record's start, or else the last record's end. */
  private window = new TextWindow();
  private anchor: Place = { offset: 0, line: 1 };
  /** Where the last tag ended. */
  private readonly lastTag: Place = { offset: 0, line: 1 };
  /** How far the text has been searched for a CDATA section that is not closed. */
  private searched = 0;
  /** The innermost open element that is no record, nor inside one. */
  private container: XmlElement | undefined;
  private record: OpenRecord | undefined;
  /** Present from damage until the next boundary. */
  private salvage: Salvage | undefined;
  private unmended: string | undefined;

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
    this.events.push({ type: 'warning', message, line: (this.salvage ?? this.cursor).line });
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
    return { parent: this.container, line: this.cursor.line, column: this.cursor.column };
  }

  skipTo({ line, column }: Position): void {
    this.cursor.line = this.lastTag.line = line;
    this.cursor.column = column;
    this.anchor = { ...this.lastTag };
  }

  /** After the last `write`. */
  end(): void {
    const { line } = this.salvage ?? this.cursor;
    if (this.salvage) this.events.push({ ...this.salvage.broken, last: true });
    if (!this.container) return;
    const message = `the input ends before </${this.container.name}>`;
    this.events.push({ type: 'truncated', message, line });
  }

  // What the parser reports.

  open(tag: StartTag): void {
    if (this.record) this.record.open(tag, this.cursor, this.lastTag.offset);
    else this.openOutside(openElement(tag, this.container, this.cursor));
    this.passTag();
  }

  close(isOwnEndTag: boolean): void {
    const { record, container } = this;
    if (!isOwnEndTag && (!record || record.needsOwnEndTag)) return;
    const offset = this.passTag();
    if (record) {
      if (record.close(offset)) this.finish(record);
    } else if (container) {
      container.end = offset;
      this.container = container.parent;
    }
  }

  text(content: string): void {
    this.record?.addText(content);
  }

  cdata(content: string): void {
    if (content.includes('<![CDATA[')) this.checkCdata(this.cursor.offset - ']]>'.length);
    this.text(content);
  }

  /** One that is not closed needs no check: the `--` of the next one is an error inside it. */
  comment(): void {
    if (!this.record) this.passTag();
  }

  private passTag(): number {
    this.lastTag.line = this.cursor.line;
    return (this.lastTag.offset = this.cursor.offset);
  }

  private openOutside(element: XmlElement): void {
    if (!this.layout.isRecord(element)) {
      this.container = element;
      if (!element.parent?.parent) this.events.push({ type: 'container', element });
      return;
    }
    const offset = this.window.startOfTag(element.contentStart);
    const firstLine = element.line - countLines(this.window.slice(offset, element.contentStart));
    this.anchor = { offset, line: firstLine };
    this.record = new OpenRecord(element, firstLine, this.layout);
  }

  private finish({ element, isWhole }: OpenRecord): void {
    this.checkSize(element.end);
    const start = this.anchor.offset;
    const written = isWhole ? this.window.slice(start, element.end) : undefined;
    this.events.push(recordEvent(element, written, start));
    this.record = undefined;
    this.anchor = { ...this.lastTag };
  }

  // Parsing, and the damage that the parser cannot see.

  /** Gives back the text to search for a boundary, if there was damage. */
  private parse(text: string, isLast: boolean): string | undefined {
    this.window.append(text);
    try {
      this.parser.write(this.lookAhead.pass(text, isLast ? undefined : this.record?.awaitedName));
      // Look for an unclosed CDATA section only each time the text since the last tag has doubled,
      // so that a long section takes linear time. Text that is held back has not left its record.
      const { offset } = this.lastTag;
      const hasDoubled = this.window.end - offset >= 2 * (this.searched - offset);
      if (isLast || (hasDoubled && !this.lookAhead.isHolding)) {
        this.checkCdata((this.searched = this.window.end), isLast);
      }
      if (isLast && (this.record || this.window.slice(offset).includes('<'))) {
        const innermost = this.record?.current ?? this.container;
        throw new Damage(`the input ends inside <${innermost?.name ?? ''}>`);
      }
      this.checkSize(this.window.end);
    } catch (error) {
      if (error instanceof Damage) return this.fail(error);
      throw error;
    }
    this.moveWindow();
    return undefined;
  }

  private checkSize(offset: number): void {
    const { record, lastTag } = this;
    const size = Math.max(record?.sizeAt(offset) ?? 0, offset - lastTag.offset);
    if (size <= XML_LIMITS.recordSize) return;
    const rest = this.window.slice(lastTag.offset, offset);
    if (record && rest.includes(`</${record.element.name}>`)) this.checkCdata(offset, true);
    throw new Damage(TOO_LARGE, 'limit');
  }

  private checkCdata(end: number, hasEnded = false): void {
    const { record, lastTag } = this;
    if (!record) return;
    const text = this.window.slice(lastTag.offset, end);
    const damage = openCdataIn(text, lastTag.line, record.element.name, hasEnded);
    if (damage) throw damage;
  }

  private moveWindow(): void {
    const { record } = this;
    if (!record?.isWhole && this.lastTag.offset - this.anchor.offset > HEAD_SIZE) {
      if (record) record.head ??= this.window.slice(this.anchor.offset).slice(0, HEAD_SIZE);
      this.anchor = { ...this.lastTag };
    }
    this.window.moveTo(this.anchor.offset);
  }

  // After damage.

  private fail(damage: Damage): string {
    const { record, anchor, container } = this;
    const from = record ? anchor.offset : this.lastTag.offset;
    const failedTag = from + Math.max(this.window.slice(from).indexOf('<'), 0);
    const firstStartTag = record || this.cursor.offset > failedTag + 1 ? failedTag + 1 : from + 1;
    const boundary = boundaryAfter(record?.element, container, this.layout);
    const broken = this.brokenEvent(damage);
    const open = namesDownTo(container);
    this.salvage = new Salvage(broken, anchor, from, firstStartTag, boundary, open);
    this.record = undefined;
    return this.window.slice(anchor.offset);
  }

  private brokenEvent({ message, kind, place = this.cursor }: Damage): BrokenEvent {
    const { record, anchor } = this;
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
    const unread = record?.startOfUnread(this.window, anchor.offset);
    if (unread !== undefined && unread >= anchor.offset) {
      broken.unreadFrom = broken.text.length + unread - anchor.offset;
    }
    return broken;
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
    while (closes && this.container && this.container.name !== closes) {
      this.container = this.container.parent;
    }
    Object.assign(this.cursor, { offset, line, column: 0 });
    this.parser = new Parser(this, this.cursor, namesDownTo(this.container));
    this.window = new TextWindow(offset);
    this.lookAhead = new LookAhead();
    this.searched = offset;
    this.anchor = { offset, line };
    Object.assign(this.lastTag, this.anchor);
  }
}
