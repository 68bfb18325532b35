// Finds where JSON values begin and end, and leaves reading them to `JSON.parse`. A streaming parser
// would stop at the first broken record, and could not give a record's text as it came.
import { JSON_LIMITS } from '../../formats/json/parse.js';
import { SheafError } from '../../model/errors.js';
import { KEPT_SIZE } from '../files/text-file.js';
import { lengthOfBroken, lengthOfLast } from './resync.js';

/** The document cannot be read any further. */
export class JsonError extends SheafError {
  constructor(message: string) {
    super('BAD_INPUT', message);
  }
}

export interface JsonText {
  text: string;
  /** Where it starts. */
  line: number;
  /** It is past the limit, and `text` is only its start. */
  isCut?: boolean;
}

/** A comment or Markdown's fence, which may stand on a line of its own around the JSON. */
export const REMARK = /^(?:\/\/|```\w*\s*$)/;

const AFTER_VALUE = ' \t\r\n,:]}';

/** After a record, this shows that a bracket too many has closed it early. */
const MORE_OF_THE_RECORD = /\s*(?:\}|,\s*"[^"]*"\s*:)/y;
const SHORT_LOOK = 256;
/** How far the next record is looked for after a broken one, and how often in vain. */
const SEARCH = { characters: 1024 * 1024, failures: 10 } as const;

interface ScanState {
  depth: number;
  isInString: boolean;
  isEscaped: boolean;
  /** The open brackets, and the last character outside a string. Only kept to notice damage. */
  syntax?: { open: string[]; last: string; isBroken: boolean };
}

/** Takes a character that stands outside any string, and says whether JSON allows it there. */
function fits(character: string, syntax: NonNullable<ScanState['syntax']>): boolean {
  const { open, last } = syntax;
  syntax.last = character;
  if (character === '}' || character === ']') return open.pop() === (character === '}' ? '{' : '[');
  if (last === '"') return character === ',' || character === ':';
  if (last === ',' && character !== '"' && open.at(-1) === '{') return false;
  if (character === '{' || character === '[') open.push(character);
  return character !== '"' || '{[,:'.includes(last);
}

export class Scanner {
  private piece = '';
  private at = 0;
  /** The white space before the next character, if nothing else stands before it on its line. */
  private indent: string | undefined;
  private failedSearches = 0;

  constructor(
    private readonly pieces: AsyncIterator<string> | Iterator<string>,
    public line = 1,
  ) {}

  private async nextPiece(): Promise<boolean> {
    const step = await this.pieces.next();
    [this.piece, this.at] = [step.done ? '' : step.value, 0];
    return !step.done;
  }

  /** The next character that is not white space. Empty at the end. */
  async peek(): Promise<string> {
    do {
      for (; this.at < this.piece.length; this.at++) {
        const character = this.piece.charAt(this.at);
        if (character > ' ') return character;
        if (character === '\n') [this.line, this.indent] = [this.line + 1, ''];
        else if (this.indent !== undefined && this.indent.length < SHORT_LOOK) {
          this.indent += character;
        }
      }
    } while (await this.nextPiece());
    return '';
  }

  /** As `peek`, past any lines that are remarks. */
  async peekPastRemarks(): Promise<string> {
    for (;;) {
      const next = await this.peek();
      if (next !== '/' && next !== '`') return next;
      if (!REMARK.test(await this.restOfLine())) throw this.unexpected(next, '{ or [');
    }
  }

  /** Moves to the end of the line, and gives the start of what it passed. */
  private async restOfLine(): Promise<string> {
    let text = '';
    do {
      const end = this.piece.indexOf('\n', this.at);
      if (text.length < KEPT_SIZE) text += this.piece.slice(this.at, end < 0 ? undefined : end);
      if (end >= 0) {
        this.at = end;
        break;
      }
    } while (await this.nextPiece());
    return text;
  }

  /** Moves past the next character, if it is this one. */
  async skip(character: string): Promise<boolean> {
    const isNext = (await this.peek()) === character;
    if (isNext) [this.at, this.indent] = [this.at + 1, undefined];
    return isNext;
  }

  unexpected(found: string, expected: string): JsonError {
    const what = found === '' ? 'the text ends' : `found ${JSON.stringify(found)}`;
    return new JsonError(`not valid JSON at line ${this.line}: expected ${expected}, but ${what}`);
  }

  /** Makes the piece hold so many characters more, if the text has them. */
  private async lookAhead(size: number): Promise<void> {
    while (this.piece.length - this.at < size) {
      const step = await this.pieces.next();
      if (step.done) return;
      [this.piece, this.at] = [this.piece.slice(this.at) + step.value, 0];
    }
  }

  /** The next item of an array of records. A broken one ends where the next record begins. */
  async item(): Promise<JsonText> {
    if ((await this.peek()) !== '{' || this.failedSearches >= SEARCH.failures) return this.value();
    const { indent } = this;
    const syntax = { open: [], last: ',', isBroken: false };
    const found = await this.value(syntax);
    if (this.piece.length - this.at < SHORT_LOOK) await this.lookAhead(SHORT_LOOK);
    MORE_OF_THE_RECORD.lastIndex = this.at;
    if (found.isCut || !(syntax.isBroken || MORE_OF_THE_RECORD.test(this.piece))) return found;

    const { text: start, line } = found;
    [this.piece, this.at, this.line] = [start + this.piece.slice(this.at), 0, line];
    for (let size = start.length + SHORT_LOOK; size < start.length + SEARCH.characters; size *= 2) {
      await this.lookAhead(size);
      const length = lengthOfBroken(this.piece.slice(0, size), indent);
      if (length !== undefined) return this.take(length);
    }
    this.failedSearches++;
    const length = lengthOfLast(this.piece);
    return length === undefined ? this.value() : this.take(length);
  }

  /** Moves past so many characters from the start of the piece. */
  private take(length: number): JsonText {
    const { line } = this;
    const text = this.piece.slice(0, length);
    [this.at, this.line] = [length, line + text.split('\n').length - 1];
    return { text, line };
  }

  /** The next value, told only by its brackets and quotation marks. With `syntax`, it stops at damage. */
  async value(syntax?: ScanState['syntax']): Promise<JsonText> {
    const first = await this.peek();
    if (first === '' || AFTER_VALUE.includes(first)) throw this.unexpected(first, 'a value');
    const { line } = this;
    this.indent = undefined;
    const state: ScanState = { depth: 0, isInString: false, isEscaped: false, syntax };
    let text = '';
    for (;;) {
      const start = this.at;
      // Text that was not kept cannot be read again.
      if (text.length + this.piece.length > JSON_LIMITS.recordSize) state.syntax = undefined;
      const hasEnded = this.scan(state);
      if (text.length <= JSON_LIMITS.recordSize) text += this.piece.slice(start, this.at);
      if (hasEnded) break;
      if (await this.nextPiece()) continue;
      if (state.depth === 0 && !state.isInString) break;
      throw new JsonError(`the text ends inside the value that starts at line ${line}`);
    }
    const isCut = text.length > JSON_LIMITS.recordSize;
    return isCut ? { text: text.slice(0, KEPT_SIZE), line, isCut } : { text, line };
  }

  /** Moves on within the piece, and says whether the value has ended. */
  private scan(state: ScanState): boolean {
    const { piece } = this;
    const { syntax } = state;
    while (this.at < piece.length) {
      const character = piece.charAt(this.at);
      if (state.depth === 0 && !state.isInString && AFTER_VALUE.includes(character)) return true;
      this.at++;
      if (character === '\n') this.line++;
      if (syntax && !state.isInString && character > ' ' && !fits(character, syntax)) {
        return (syntax.isBroken = true);
      }
      if (state.isEscaped) state.isEscaped = false;
      else if (character === '"') state.isInString = !state.isInString;
      else if (state.isInString) state.isEscaped = character === '\\';
      else if (character === '{' || character === '[') state.depth++;
      else if ((character === '}' || character === ']') && --state.depth === 0) return true;
    }
    return false;
  }
}
