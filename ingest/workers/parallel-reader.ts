import { isDeepStrictEqual } from 'node:util';
import type { Policy } from '../../model/source.js';
import type { Notes } from '../run/notes.js';
import type { FromFile } from '../run/received.js';
import type { StartingPoint } from '../xml/starting-point.js';
import type { Document } from '../xml/document.js';
import { Cutter, type Piece } from './cutter.js';
import type { PieceItem, PieceJob, PieceResult } from './jobs.js';
import { entryOf } from './transfer.js';
import type { Workers } from './workers.js';

interface Queued extends Piece {
  /** Present if a worker has it. `startingPoint` is the guess of where it starts. */
  job?: { startingPoint: StartingPoint; result: Promise<PieceResult | undefined> };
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

  async *read(texts: AsyncIterable<string>): AsyncGenerator<Iterable<FromFile>> {
    const { document, queue, workers } = this;
    const cutter = new Cutter();
    try {
      for await (const text of texts) {
        const piece = cutter.add(text, document.recordName);
        if (piece) this.enqueue(piece);
        // The queue is longer than the workers can hold, so that this thread gets pieces when they lag.
        while (queue.length > 2 * workers.capacity || this.isAllOurs) yield* this.takeNext();
      }
      queue.push(cutter.take());
      while (queue.length > 0) yield* this.takeNext();
      yield* document.end();
    } finally {
      document.close();
    }
  }

  private get isAllOurs(): boolean {
    return this.queue.length > 0 && !this.queue.some(({ job }) => job);
  }

  private enqueue(piece: Queued): void {
    const { queue, workers, file, startingPoint: last } = this;
    // Some files cannot be cut, such as those that wrap each record in an element of their own.
    if (last && piece.seemsWhole && this.misses <= 2 * workers.capacity) {
      const line = queue.reduce((sum, { lineFeeds }) => sum + lineFeeds, last.line);
      const startingPoint = { ...last, line };
      const result = workers.read({ file, startingPoint, texts: piece.texts });
      piece.job = result && { startingPoint, result };
    }
    queue.push(piece);
  }

  private async *takeNext(): AsyncGenerator<Iterable<FromFile>> {
    const { document } = this;
    const { texts = [], lineFeeds = 0, job } = this.queue.shift() ?? {};
    const isRightGuess = job && isDeepStrictEqual(job.startingPoint, document.startingPoint);
    const result = isRightGuess ? await job.result : undefined;
    if (job) this.misses = result ? 0 : this.misses + 1;
    if (result) {
      yield this.recordsIn(result.items);
      document.skip(result.advance);
    } else for (const text of texts) yield* document.write(text);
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
        const entries = [entryOf(item, policy)];
        yield { type: 'interpreted', original: entry.original, entries, remarks };
      }
    }
  }
}
