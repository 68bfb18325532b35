// Finds where JSON values begin and end, and leaves reading them to `JSON.parse`. A streaming parser
// would stop at the first broken record, and could not give a record's text as it came.
import { JSON_LIMITS } from '../../formats/json/parse.js';
import { SheafError } from '../../model/errors.js';
import { KEPT_SIZE } from '../files/text-file.js';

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

export class Scanner {
  private piece = '';
  private at = 0;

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
        if (character === '\n') this.line++;
        else if (character > ' ') return character;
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
    if (isNext) this.at++;
    return isNext;
  }

  unexpected(found: string, expected: string): JsonError {
    const what = found === '' ? 'the text ends' : `found ${JSON.stringify(found)}`;
    return new JsonError(`not valid JSON at line ${this.line}: expected ${expected}, but ${what}`);
  }

  /** The next value, told only by its brackets and quotation marks. */
  async value(): Promise<JsonText> {
    const first = await this.peek();
    if (first === '' || AFTER_VALUE.includes(first)) throw this.unexpected(first, 'a value');
    const { line } = this;
    const state = { depth: 0, isInString: false, isEscaped: false };
    let text = '';
    for (;;) {
      const start = this.at;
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
  private scan(state: { depth: number; isInString: boolean; isEscaped: boolean }): boolean {
    const { piece } = this;
    while (this.at < piece.length) {
      const character = piece.charAt(this.at);
      if (state.depth === 0 && !state.isInString && AFTER_VALUE.includes(character)) return true;
      this.at++;
      if (character === '\n') this.line++;
      if (state.isEscaped) state.isEscaped = false;
      else if (character === '"') state.isInString = !state.isInString;
      else if (state.isInString) state.isEscaped = character === '\\';
      else if (character === '{' || character === '[') state.depth++;
      else if ((character === '}' || character === ']') && --state.depth === 0) return true;
    }
    return false;
  }
}
