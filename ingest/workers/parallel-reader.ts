import { isDeepStrictEqual } from 'node:util';
import type { Policy } from '../../model/source.js';
import { namesUtf8, textsOfValidUtf8, type EncodingHints } from '../../text/decode.js';
import { peek, type Chunks } from '../../text/peek.js';
import { validUtf8, withoutByteOrderMark } from '../../text/utf8.js';
import { encodingOf } from '../../xml/decode.js';
import { DECLARATION_WINDOW } from '../../xml/prolog.js';
import { mendStrayBytes } from '../../xml/stray-bytes.js';
import type { Notes } from '../run/notes.js';
import { withReading } from './prepare.js';
import type { FromFile } from '../run/received.js';
import type { StartingPoint } from '../xml/starting-point.js';
import type { Document } from '../xml/document.js';
import { Cutter, type Piece } from './cutter.js';
import type { PieceItem, PieceJob, PieceResult } from './jobs.js';
import type { Later } from './thread.js';
import type { Workers } from './workers.js';

interface Queued extends Piece {
  /** Present if a worker has it. `startingPoint` is the guess of where it starts. */
  job?: { startingPoint: StartingPoint; result: Later<PieceResult> };
}

/**
 * Reads one XML document with the help of workers, and gives just what `Document.read` would.
 *
 * A worker reads a piece on the guess that it starts between records, inside the same elements as
 * those before. When its turn comes, the document shows whether that was so. If not, or if the
 * piece has damage, the document reads the piece itself.
 */
export class ParallelReader {
  private readonly queue: Queued[] = [];
  /** The document's last starting point, moved to the line at which the queue starts. */
  private startingPoint: StartingPoint | undefined;
  /** How many results in a row were of no use. */
  private misses = 0;

  constructor(
    private readonly document: Document,
    private readonly file: PieceJob['file'],
    private readonly workers: Workers,
    private readonly run: { policy: Policy; notes: Notes },
  ) {}

  async *read(chunks: Chunks, hints: EncodingHints): AsyncGenerator<Iterable<FromFile>> {
    const [head, whole, close] = await peek(chunks, DECLARATION_WINDOW);
    try {
      // In other encodings, bytes that look like an end tag may be none.
      if (namesUtf8(await encodingOf(head, hints))) yield* this.readUtf8(whole);
      else yield* this.document.read(whole);
    } finally {
      await close();
    }
  }

  private async *readUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Iterable<FromFile>> {
    const { document, queue, workers } = this;
    const cutter = new Cutter();
    try {
      for await (const chunk of withoutByteOrderMark(validUtf8(chunks, mendStrayBytes))) {
        const piece = cutter.add(chunk, document.recordName);
        if (piece) this.enqueue(piece);
        // The queue is longer than the workers can hold, so that this thread gets pieces when they lag.
        while (queue.length > 2 * workers.capacity || this.awaitsNoWorker) yield* this.takeNext();
      }
      queue.push(cutter.take());
      while (queue.length > 0) yield* this.takeNext();
      yield* document.end();
    } finally {
      document.close();
    }
  }

  /** Pieces are queued and no worker has any of them, so they may as well be read now. */
  private get awaitsNoWorker(): boolean {
    return this.queue.length > 0 && !this.queue.some(({ job }) => job);
  }

  private enqueue(piece: Queued): void {
    const { queue, workers, file, startingPoint: last } = this;
    // Some files cannot be cut, such as those that wrap each record in an element of their own.
    if (last && piece.seemsWhole && this.misses <= 2 * workers.capacity) {
      const line = queue.reduce((sum, { lineFeeds }) => sum + lineFeeds, last.line);
      const startingPoint = { ...last, line };
      const result = workers.read({ file, startingPoint, chunks: piece.chunks });
      piece.job = result && { startingPoint, result };
    }
    queue.push(piece);
  }

  private async *takeNext(): AsyncGenerator<Iterable<FromFile>> {
    const { document } = this;
    const { chunks = [], lineFeeds = 0, job } = this.queue.shift() ?? {};
    const isRightGuess = job && isDeepStrictEqual(job.startingPoint, document.startingPoint);
    const answer = await job?.result();
    const result = isRightGuess ? answer : undefined;
    if (job) this.misses = result ? 0 : this.misses + 1;
    if (result) {
      yield this.recordsIn(result.items);
      document.skip(result.advance);
    } else for (const text of textsOfValidUtf8(chunks)) yield* document.write(text);
    const last = this.startingPoint;
    this.startingPoint =
      document.startingPoint ?? (last && { ...last, line: last.line + lineFeeds });
  }

  private *recordsIn(items: PieceItem[]): Generator<FromFile> {
    const { notes, policy } = this.run;
    for (const item of items) {
      if (item.type === 'warning') notes.warn(item.message, item.place);
      else if (item.type !== 'accepted') yield item;
      else {
        const { entry, remarks } = item;
        const entries = [withReading(entry, policy)];
        yield { type: 'interpreted', original: entry.original, entries, remarks };
      }
    }
  }
}
