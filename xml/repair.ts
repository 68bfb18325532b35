import { AMPERSAND, Entities } from './entities.js';
import { readProlog } from './prolog.js';
import { GUESS_WARNING, GUESSED } from './stray-bytes.js';

export interface TextSink {
  write(text: string): void;
  /** About the place that has just been reached. */
  warn(message: string): void;
}

const FORBIDDEN_RANGES = String.raw`\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF`;
const FORBIDDEN = `[${FORBIDDEN_RANGES}]`;

/** Content that needs no repair. V8 passes over it three times as fast in steps of 16 characters. */
const HARMLESS = new RegExp(`(?:${`[^&!${FORBIDDEN_RANGES}]`.repeat(16)})*`, 'y');

// An end tag needs no repair, but from there `HARMLESS` is tried again.
const IN_CONTENT = new RegExp(`${AMPERSAND}|<!--|<!\\[CDATA\\[|</|${FORBIDDEN}`, 'g');
// An end tag ends it too: a comment that is never closed must not cost later records their repairs.
const IN_COMMENT = new RegExp(`-->|</|${FORBIDDEN}`, 'g');
const IN_CDATA = new RegExp(`\\]\\]>|${FORBIDDEN}`, 'g');
const AFTER: Record<string, RegExp | undefined> = {
  '<!--': IN_COMMENT,
  '<![CDATA[': IN_CDATA,
  '-->': IN_CONTENT,
  '</': IN_CONTENT,
  ']]>': IN_CONTENT,
};

/** Longer than anything that the patterns match, so that no chunk boundary can split a match. */
const HELD_BACK = 80;

/**
 * Stands between the decoder and the parser. It takes off the prolog, expands entities, and mends
 * the slips that have only one sensible reading, each with a warning. Lines keep their numbers.
 */
export class Repairer {
  private pending = '';
  private entities: Entities | undefined;
  private pattern = IN_CONTENT;
  private offset = 0;

  constructor(private readonly sink: TextSink) {}

  write(text: string, isLast = false): void {
    // What was held back is finished first, since joining it to the whole text would copy that.
    const cut = this.entities && this.pending !== '' ? text.indexOf('>') + 1 : 0;
    if (cut > 0) this.add(text.slice(0, cut), false);
    this.add(text.slice(cut), isLast);
  }

  private add(text: string, isLast: boolean): void {
    this.pending += text;
    this.entities ??= this.takeProlog(isLast);
    if (this.entities) this.mend(this.entities, isLast);
  }

  /**
   * Takes back the last of what it wrote, which it passed as part of a CDATA section that turned
   * out never to end. Mending what is already mended changes nothing.
   */
  retake(text: string): void {
    this.pending = text + this.pending;
    this.offset = Math.max(this.offset - text.length, 0);
    this.pattern = IN_CONTENT;
  }

  /** It holds nothing back, and would mend what follows as a new one would. */
  get isIdle(): boolean {
    return (
      this.pending === '' && this.pattern === IN_CONTENT && this.entities?.areDeclared === false
    );
  }

  private takeProlog(isLast: boolean): Entities | undefined {
    const prolog = readProlog(this.pending, isLast);
    if (!prolog) return undefined;
    if (prolog.debris) this.sink.warn('text before the root element was ignored');
    this.sink.write(this.pending.slice(0, prolog.length).replace(/[^ \r\n]/g, ' '));
    this.pending = this.pending.slice(prolog.length);
    return new Entities(prolog.entities);
  }

  private nextMatch(text: string, from: number): RegExpExecArray | null {
    this.pattern.lastIndex = from;
    if (this.pattern === IN_CONTENT) {
      HARMLESS.lastIndex = from;
      HARMLESS.test(text);
      // The `<` before a `!` belongs to the match.
      IN_CONTENT.lastIndex = Math.max(HARMLESS.lastIndex - 1, from);
    }
    return this.pattern.exec(text);
  }

  private mend(entities: Entities, isLast: boolean): void {
    const text = this.pending;
    // No match goes on past a `>`, and the parser is fastest when it gets whole tags.
    const safeEnd = isLast ? text.length : text.lastIndexOf('>') + 1 || text.length - HELD_BACK;
    let mended = '';
    let copied = 0;
    let scanned = 0;
    const warn = (message: string): void => {
      this.sink.write(mended);
      mended = '';
      this.sink.warn(message);
    };
    for (;;) {
      const match = this.nextMatch(text, scanned);
      if (!match || match.index >= safeEnd) break;
      const [found, name] = match;
      scanned = match.index + found.length;
      const next = AFTER[found];
      if (next) {
        this.pattern = next;
        continue;
      }
      mended += text.slice(copied, match.index);
      copied = scanned;
      if (found.startsWith('&')) {
        const replacement = entities.replace(name, this.offset + scanned, warn);
        mended += replacement;
      } else if (found === GUESSED) {
        warn(GUESS_WARNING);
      } else {
        warn('a character that XML forbids was removed');
      }
    }
    const end = Math.max(scanned, safeEnd);
    this.pending = text.slice(end);
    this.offset += end;
    this.sink.write(mended + text.slice(copied, end));
  }
}
