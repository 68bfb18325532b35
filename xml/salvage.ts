import type { BrokenEvent, Layout } from './events.js';
import { XML_LIMITS } from './limits.js';
import type { XmlElement } from './tree.js';

export interface Place {
  offset: number;
  line: number;
}

/** Longer than any boundary, so that one split between chunks is found the next time. */
const OVERLAP = 4096;

/** What is kept of a record that is past a limit. */
export const HEAD_SIZE = 1024 * 1024;

export function countLines(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

const literal = (name: string): string => name.replaceAll('.', '\\.');

/** The next tag after a record's own end tag. */
function pastEndTag(name: string): string {
  return String.raw`<(?=[^/])(?<=</${literal(name)}\s{0,100}>[^<]{0,2000}<)`;
}

const AFTER_THE_ROOT = '<[A-Za-z_]';

/** A regular expression for where reading can go on, after damage in a record or outside any. */
export function boundaryAfter(
  broken: XmlElement | undefined,
  container: XmlElement | undefined,
  layout: Layout,
): string {
  if (!broken) return container ? layout.boundary(undefined) : AFTER_THE_ROOT;
  const boundary = layout.boundary(broken);
  // If records of this name never nest, the first such end tag ends the broken one, and reading can
  // go on after it. A record of another format counts only from there: before, it may be embedded.
  const neverNests = new RegExp(boundary).test(`<${broken.name}>`);
  return neverNests ? `${boundary}|${pastEndTag(broken.name)}` : boundary;
}

/**
 * Whether the damaged text ends inside a CDATA section. If a part was cut out, that cannot be ruled
 * out.
 */
function mayEndInCdata({ text, isCut }: BrokenEvent): boolean {
  return isCut || text.lastIndexOf('<![CDATA[') > text.lastIndexOf(']]>');
}

export interface Resumption extends Place {
  /** The text from the boundary on. */
  rest: string;
  /** The name of the open element that the boundary closes, if it is an end tag. */
  closes: string | undefined;
  /** The damage left a CDATA section open, inside which nothing was mended. */
  isUnmended: boolean;
}

/**
 * Passes over damage to the next record boundary. A parser cannot be trusted to do this: after an
 * error it may swallow any number of good records.
 */
export class Salvage {
  private readonly pattern: RegExp;
  private window = '';
  private readonly place: Place;
  private room: number;

  /**
   * @param broken Receives the text passed over.
   * @param from Where the text given to `search` starts.
   * @param firstEndTag Offset before which nothing counts as a boundary.
   * @param firstStartTag Offset before which no start tag does, so that reading always advances.
   */
  constructor(
    readonly broken: BrokenEvent,
    from: Place,
    private readonly firstEndTag: number,
    private readonly firstStartTag: number,
    boundary: string,
    open: string[],
  ) {
    const endTags = open.length > 0 ? `</(${open.map(literal).join('|')})\\s*>` : '(?!)()';
    this.pattern = new RegExp(`${endTags}|${boundary}`, 'g');
    this.place = { ...from };
    this.room = (broken.cause === 'limit' ? HEAD_SIZE : XML_LIMITS.recordSize) - broken.text.length;
  }

  get line(): number {
    return this.place.line;
  }

  search(text: string, isLast: boolean): Resumption | undefined {
    this.window += text;
    this.pattern.lastIndex = Math.max(this.firstEndTag - this.place.offset, 0);
    for (let match; (match = this.pattern.exec(this.window));) {
      const closes = match[1];
      if (!closes && this.place.offset + match.index < this.firstStartTag) continue;
      this.pass(match.index);
      return { ...this.place, rest: this.window, closes, isUnmended: mayEndInCdata(this.broken) };
    }
    const end = isLast ? this.window.length : Math.max(this.window.length - OVERLAP, 0);
    this.pass(this.window[end - 1] === '\r' && !isLast ? end - 1 : end);
    return undefined;
  }

  private pass(length: number): void {
    const passed = this.window.slice(0, length);
    this.window = this.window.slice(length);
    this.place.offset += length;
    this.place.line += countLines(passed);
    if (this.room > 0) this.broken.text += passed.slice(0, this.room);
    this.room -= length;
    if (this.room < 0) this.broken.isCut = true;
  }
}
