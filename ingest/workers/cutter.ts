/** Each piece is one message, and a worker holds its records until it answers. */
const PIECE_SIZE = 250_000;

/** With no end of a record in so many bytes, they are passed on as they are. */
const LARGEST_PIECE = 2_000_000;

const LINE_FEED = 0x0a;

/** It stays bytes while it waits, since the garbage collector would copy its text again and again. */
export interface Piece {
  chunks: Buffer[];
  lineFeeds: number;
  /** It seems to start and to end between records. Only the parser can tell for sure. */
  seemsWhole: boolean;
}

/** It tests four bytes at once, since one by one took a tenth of a dry run's own thread. */
function lineFeedsIn(chunk: Buffer): number {
  const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
  let [count, at] = [0, 0];
  for (const last = chunk.length - 4; at <= last; at += 4) {
    const differences = view.getInt32(at, true) ^ 0x0a0a0a0a;
    // A byte's highest bit is set where that byte is zero.
    const marks = ~(((differences & 0x7f7f7f7f) + 0x7f7f7f7f) | differences | 0x7f7f7f7f);
    count += Math.imul(marks >>> 7, 0x01010101) >>> 24;
  }
  for (; at < chunk.length; at++) if (chunk[at] === LINE_FEED) count++;
  return count;
}

/** Just past an end tag that the next record follows. So MARC's `record` in OAI-PMH's is passed over. */
function endOfRecordIn(chunk: Buffer, name: string): number | undefined {
  const endTag = Buffer.from(`</${name}>`);
  for (let at = chunk.indexOf(endTag); at >= 0; at = chunk.indexOf(endTag, at + 1)) {
    const end = at + endTag.length;
    const next = chunk.toString('utf8', end, end + 200).trimStart();
    if (next.startsWith(`<${name}`)) return end;
  }
  return undefined;
}

/** Cuts a document in UTF-8 into pieces of whole records, without parsing it. */
export class Cutter {
  private chunks: Buffer[] = [];
  private size = 0;
  private startsAtRecord = false;

  /** Gives a piece if this chunk completes one. `recordName` is unknown until a record has been read. */
  add(chunk: Buffer, recordName: string | undefined): Piece | undefined {
    const isDue = recordName !== undefined && this.size + chunk.length >= PIECE_SIZE;
    const end = isDue ? endOfRecordIn(chunk, recordName) : undefined;
    if (end === undefined) {
      this.push(chunk);
      return recordName === undefined || this.size > LARGEST_PIECE ? this.take() : undefined;
    }
    this.push(chunk.subarray(0, end));
    const piece = this.take(true);
    this.push(chunk.subarray(end));
    return piece;
  }

  private push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** All that has been added since the last piece. */
  take(endsAtRecord = false): Piece {
    const { chunks } = this;
    const seemsWhole = this.startsAtRecord && endsAtRecord;
    [this.chunks, this.size, this.startsAtRecord] = [[], 0, endsAtRecord];
    const lineFeeds = chunks.reduce((sum, chunk) => sum + lineFeedsIn(chunk), 0);
    return { chunks, lineFeeds, seemsWhole };
  }
}
