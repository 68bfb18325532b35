/** Each piece is one message, and a worker holds its records until it answers. */
const PIECE_SIZE = 250_000;

/** With no end of a record in so many characters, the text is passed on as it is. */
const LARGEST_PIECE = 2_000_000;

export interface Piece {
  texts: string[];
  lineFeeds: number;
  /** It seems to start and to end between records. Only the parser can tell for sure. */
  seemsWhole: boolean;
}

function lineFeedsIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Just past an end tag that the next record follows. So MARC's `record` in OAI-PMH's is passed over. */
function endOfRecordIn(text: string, name: string): number | undefined {
  const literal = name.replaceAll('.', '\\.');
  const match = new RegExp(String.raw`</${literal}>(?=\s{0,1000}<${literal}[\s>])`).exec(text);
  return match ? match.index + match[0].length : undefined;
}

/** Cuts a document's text into pieces of whole records, without parsing it. */
export class Cutter {
  private texts: string[] = [];
  private size = 0;
  private startsAtRecord = false;

  /** Gives a piece if this text completes one. `recordName` is unknown until a record has been read. */
  add(text: string, recordName: string | undefined): Piece | undefined {
    const isDue = recordName !== undefined && this.size >= PIECE_SIZE - text.length;
    const end = isDue ? endOfRecordIn(text, recordName) : undefined;
    if (end === undefined) {
      this.push(text);
      return recordName === undefined || this.size > LARGEST_PIECE ? this.take() : undefined;
    }
    this.push(text.slice(0, end));
    const piece = this.take(true);
    this.push(text.slice(end));
    return piece;
  }

  private push(text: string): void {
    this.texts.push(text);
    this.size += text.length;
  }

  /** All that has been added since the last piece. */
  take(endsAtRecord = false): Piece {
    const { texts } = this;
    const seemsWhole = this.startsAtRecord && endsAtRecord;
    [this.texts, this.size, this.startsAtRecord] = [[], 0, endsAtRecord];
    const lineFeeds = texts.reduce((sum, text) => sum + lineFeedsIn(text), 0);
    return { texts, lineFeeds, seemsWhole };
  }
}
