import { SheafError } from '../../model/errors.js';

/** MongoDB holds at most 16 MiB in a document, and JSON's escapes can treble that. */
const LARGEST_DOCUMENT = 48 * 1024 * 1024;

/** What stands where one document should. Only `JSON.parse` can tell whether it is one. */
export interface Piece {
  bytes: Buffer;
  /** Where it starts. */
  line: number;
  /** Its place among all the pieces, from 1. */
  number: number;
}

const [TAB, LF, CR, SPACE, QUOTE, COMMA, COLON] = [0x09, 0x0a, 0x0d, 0x20, 0x22, 0x2c, 0x3a];
const [OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN, CLOSE] = [0x5b, 0x5c, 0x5d, 0x7b, 0x7d];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

type State = 'between' | 'object' | 'string' | 'escape' | 'stray line' | 'stray';

/**
 * Splits JSON objects that stand back to back, on lines of their own or in one array. It looks at
 * each byte once, and chunks may end anywhere. A broken object ends where the next plainly starts,
 * so that it takes no others with it.
 */
export class DocumentSplitter {
  private state: State = 'between';
  private held: Uint8Array[] = [];
  private heldSize = 0;
  private depth = 0;
  private inList = false;
  /** The last byte, and the last that was not white space, outside strings. */
  private previous = LF;
  private token = 0;
  private line = 1;
  private startLine = 1;
  /** The line of `token`. */
  private tokenLine = 1;
  private count = 0;

  constructor(private readonly largest = LARGEST_DOCUMENT) {}

  push(chunk: Uint8Array): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.state === 'string') at = skipPlainText(chunk, at);
      const byte = chunk[at];
      if (byte === undefined) break;
      if (this.endsBefore(byte)) pieces.push(this.take(chunk.subarray(start, at)));
      if (this.state === 'between') start = at;
      if (this.step(byte)) pieces.push(this.take(chunk.subarray(start, at + 1)));
      if (byte === CR || (byte === LF && this.previous !== CR)) this.line++;
      this.previous = byte;
    }
    if (this.state !== 'between') this.hold(chunk.subarray(start));
    return pieces;
  }

  /** Throws if the input stops inside an object or an array, since more may be missing. */
  end(): Piece[] {
    const { state } = this;
    const isWhole = state === 'between' || state.startsWith('stray') || this.leftItsOnlyLine();
    if (!isWhole || this.inList) {
      throw new SheafError(
        'BAD_INPUT',
        `it is cut off after ${this.count} documents, at line ${this.line}`,
      );
    }
    return state === 'between' ? [] : [this.take(new Uint8Array())];
  }

  private endsBefore(byte: number): boolean {
    const endsLine = byte === LF || byte === CR;
    if (this.state === 'between') return false;
    if (this.state === 'stray') return endsLine || byte === OPEN;
    if (this.state !== 'object') return endsLine;
    if (byte !== OPEN) return false;
    const { token } = this;
    return (token !== COLON && token !== COMMA && token !== OPEN_LIST) || this.leftItsOnlyLine();
  }

  /** A broken line of JSON Lines. Indented JSON has a key next, or goes on further right. */
  private leftItsOnlyLine(): boolean {
    return (this.previous === LF || this.previous === CR) && this.tokenLine === this.startLine;
  }

  /** True when the byte closes a document. */
  private step(byte: number): boolean {
    const isSpace = byte === SPACE || byte === LF || byte === CR || byte === TAB;
    switch (this.state) {
      case 'between':
        if (!isSpace) this.begin(byte);
        return false;
      case 'string':
        this.state = byte === QUOTE ? 'object' : 'escape';
        return false;
      case 'escape':
        this.state = 'string';
        return false;
      case 'object':
        if (isSpace) return false;
        this.token = byte;
        this.tokenLine = this.line;
        if (byte === QUOTE) this.state = 'string';
        else if (byte === OPEN) this.depth++;
        return byte === CLOSE && --this.depth === 0;
      default:
        return false;
    }
  }

  private begin(byte: number): void {
    if (byte === COMMA || BYTE_ORDER_MARK.includes(byte)) return;
    if (byte === OPEN_LIST && this.count === 0 && !this.inList) this.inList = true;
    else if (byte === CLOSE_LIST && this.inList) this.inList = false;
    else {
      const startsLine = this.previous === LF || this.previous === CR;
      this.state = byte === OPEN ? 'object' : startsLine ? 'stray line' : 'stray';
      this.token = byte;
      this.depth = 1;
      this.startLine = this.tokenLine = this.line;
    }
  }

  private hold(bytes: Uint8Array): void {
    this.held.push(bytes);
    this.heldSize += bytes.length;
    if (this.heldSize <= this.largest) return;
    throw new SheafError(
      'BAD_INPUT',
      `document ${this.count + 1}, at line ${this.startLine}, is larger than ${this.largest} bytes`,
    );
  }

  private take(last: Uint8Array): Piece {
    this.hold(last);
    const bytes = Buffer.concat(this.held, this.heldSize);
    this.held = [];
    this.heldSize = 0;
    this.state = 'between';
    return { bytes, line: this.startLine, number: ++this.count };
  }
}

/** Most of a study is text, so this loop is the hot one. */
function skipPlainText(chunk: Uint8Array, from: number): number {
  let at = from;
  for (; at < chunk.length; at++) {
    const byte = chunk[at];
    if (byte === QUOTE || byte === BACKSLASH || byte === LF || byte === CR) break;
  }
  return at;
}

export async function* splitDocuments(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Piece> {
  const splitter = new DocumentSplitter();
  for await (const chunk of chunks) yield* splitter.push(chunk);
  yield* splitter.end();
}
