import { Damage } from './damage.js';
import { tagAt } from './known-tags.js';
import { XML_LIMITS } from './limits.js';
import type { Cursor, MarkupHandler, StartTag } from './markup.js';
import { extentOf, matchAt, plainSection, plainText, UNUSUAL, type PlainTag } from './plain.js';
import { SaxesReader } from './saxes.js';

const TOO_DEEP = `elements nest deeper than the limit of ${XML_LIMITS.depth}`;

/** Text on one line that means just what it says, as most values do. */
const LITERAL_TEXT = new RegExp(String.raw`[^<&\]\r\n${UNUSUAL}]*`, 'y');
const CDATA = /<!\[CDATA\[(.*?)\]\]>/sy;
const COMMENT = /<!--.*?--/sy;
const SPACE = 0x20;
const LESS_THAN = 0x3c;

/**
 * Reports what saxes would, at the same places, and throws `Damage` at its first error. It reads
 * plain XML itself, which is several times as fast. Saxes reads all else: errors, rare markup, and
 * what the end of a chunk cuts in two.
 */
export class Parser {
  /** Present while saxes has the next tag to read. */
  private saxes: SaxesReader | undefined;

  /**
   * @param cursor Is kept just past what has been read.
   * @param open The names of the elements that it stands in.
   */
  constructor(
    private readonly handler: MarkupHandler,
    private readonly cursor: Cursor,
    private readonly open: string[] = [],
  ) {}

  write(text: string): void {
    const { cursor } = this;
    const start = cursor.offset;
    for (let at = 0; at < text.length; at = cursor.offset - start) {
      if (this.saxes || !this.readPlain(text, at)) this.readWithSaxes(text, at);
    }
  }

  /** Each of these tells whether it has read something. */
  private readPlain(text: string, at: number): boolean {
    const code = text.charCodeAt(at);
    if (code > SPACE && code !== LESS_THAN) return this.readText(text, at);
    return (
      this.readTag(text, at) ||
      this.readText(text, at) ||
      this.readCdata(text, at) ||
      this.readComment(text, at)
    );
  }

  private readTag(text: string, at: number): boolean {
    const tag = tagAt(text, at);
    if (!tag || !this.fits(tag)) return false;
    if (tag.space !== '') this.handler.text(tag.space);
    this.advance(tag.written.length, tag.lines, tag.columns);
    if (tag.start) this.openElement(tag.start);
    if (tag.closes) this.closeElement(true);
    return true;
  }

  private fits({ start, name }: PlainTag): boolean {
    return start !== undefined || name === this.open[this.open.length - 1];
  }

  private readText(text: string, at: number): boolean {
    LITERAL_TEXT.lastIndex = at;
    LITERAL_TEXT.test(text);
    const end = text.indexOf('<', LITERAL_TEXT.lastIndex);
    if (end <= at) return false;
    const written = text.slice(at, end);
    if (end === LITERAL_TEXT.lastIndex) {
      this.handler.text(written);
      this.advance(written.length, 0, written.length);
      return true;
    }
    const content = plainText(written);
    if (content === undefined) return false;
    this.handler.text(content);
    this.pass(written);
    return true;
  }

  private readCdata(text: string, at: number): boolean {
    const match = matchAt(CDATA, text, at);
    const content = match ? plainSection(match[1] ?? '') : undefined;
    if (!match || content === undefined) return false;
    this.pass(match[0]);
    this.handler.cdata(content);
    return true;
  }

  private readComment(text: string, at: number): boolean {
    const written = matchAt(COMMENT, text, at)?.[0];
    if (!written || text[at + written.length] !== '>' || !plainSection(written)) return false;
    // Saxes reports a comment before its last character.
    this.pass(written);
    this.handler.comment();
    this.pass('>');
    return true;
  }

  private pass(written: string): void {
    const { lines, columns } = extentOf(written);
    this.advance(written.length, lines, columns);
  }

  private advance(length: number, lines: number, columns: number): void {
    const { cursor } = this;
    cursor.offset += length;
    cursor.line += lines;
    cursor.column = lines > 0 ? columns : cursor.column + columns;
  }

  private readWithSaxes(text: string, at: number): void {
    const { handler } = this;
    this.saxes ??= new SaxesReader(this.cursor, this.open.at(-1), {
      open: (tag) => this.openElement(tag),
      close: (isOwnEndTag) => this.closeElement(isOwnEndTag),
      text: (content) => handler.text(content),
      cdata: (content) => handler.cdata(content),
      comment: () => handler.comment(),
    });
    const end = text.indexOf('>', at) + 1 || text.length;
    if (this.saxes.read(text.slice(at, end))) this.saxes = undefined;
  }

  private openElement(tag: StartTag): void {
    if (this.open.length >= XML_LIMITS.depth) throw new Damage(TOO_DEEP, 'limit');
    this.handler.open(tag);
    this.open.push(tag.name);
  }

  private closeElement(isOwnEndTag: boolean): void {
    this.open.pop();
    this.handler.close(isOwnEndTag);
  }
}
