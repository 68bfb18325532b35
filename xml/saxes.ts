import { createRequire } from 'node:module';
import type * as Saxes from 'saxes';
import { Damage } from './damage.js';
import type { Attribute, Cursor, MarkupHandler } from './markup.js';

// To import CommonJS, Node 20 scans it for exports. For this large file that costs 0.06 CPU s and 12 MB.
export const { SaxesParser } = createRequire(import.meta.url)('saxes') as typeof Saxes;

/** Lets saxes read from a cursor to the end of the next tag. Throws `Damage` at its first error. */
export class SaxesReader {
  /** As a fragment, so that responses saved one after another in a file are all read. */
  private readonly saxes = new SaxesParser({ fragment: true, xmlns: false } as const);
  /** Added to the position in saxes, it gives the offset in the document. */
  private readonly shift: number;
  private hasOpened = false;
  private hasClosed = false;

  /** `innermost` is the name of the element that the cursor stands in. */
  constructor(
    private readonly cursor: Cursor,
    innermost: string | undefined,
    private readonly handler: MarkupHandler,
  ) {
    const { saxes } = this;
    const context = innermost === undefined ? '' : `<${innermost}>`;
    saxes.write(context);
    saxes.line = cursor.line;
    saxes.column = cursor.column;
    this.shift = cursor.offset - context.length;

    const attributes: Attribute[] = [];
    saxes.on('attribute', (attribute) => attributes.push(attribute));
    saxes.on('opentag', ({ name }) => {
      this.moveCursor();
      this.hasOpened = true;
      handler.open({ name, attributes, resolved: undefined });
    });
    // Saxes reports an element as closed before it notices that the end tag is another's.
    saxes.on('closetag', () => (this.hasClosed = true));
    saxes.on('text', (content) => handler.text(content));
    saxes.on('cdata', (content) => {
      this.moveCursor();
      handler.cdata(content);
    });
    saxes.on('comment', () => {
      this.moveCursor();
      handler.comment();
    });
    saxes.on('error', ({ message }) => {
      this.moveCursor();
      if (!this.hasClosed) throw new Damage(message.replace(/^\d+:\d+: |\.$/g, ''));
      handler.close(false);
      throw new Damage(`expected </${innermost ?? ''}>`);
    });
  }

  /** Reads a piece that has no `>` before its end. Tells whether that has completed the tag. */
  read(piece: string): boolean {
    const end = this.cursor.offset + piece.length;
    this.saxes.write(piece);
    this.moveCursor(end);
    if (this.hasClosed) this.handler.close(true);
    return this.hasOpened || this.hasClosed;
  }

  /** The position in saxes is right only while it reads. */
  private moveCursor(offset = this.saxes.position + this.shift): void {
    this.cursor.offset = offset;
    this.cursor.line = this.saxes.line;
    this.cursor.column = this.saxes.column;
  }
}
