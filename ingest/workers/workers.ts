import { availableParallelism } from 'node:os';
import { messageOf } from '../../model/errors.js';
import type { Entry } from '../../publishing/batch.js';
import type { BatchWriter } from '../run/batch-writer.js';
import type { PieceJob, PieceResult, PublishJob, PublishResult, WorkerSettings } from './jobs.js';
import { isOrdinary, withOutput } from './prepare.js';
import { Thread, type Later } from './thread.js';

/** Each takes 60 MB or more. With a third, an import would pass 300 MB and wait for its commits. */
const MOST_BY_DEFAULT = 2;

/** Below this many bytes, a thread takes longer to start and to warm up than it saves. */
const LEAST_INPUT = 40_000_000;

/** A dry run has less for a worker to take over. */
const LEAST_DRY_INPUT = 4 * LEAST_INPUT;

/** A container with less memory than this has none to spare. */
const LEAST_MEMORY = 512 * 1024 * 1024;

/** Saves 20 MB in each worker, for a tenth more CPU. A machine that runs several has that to spare. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Enough pieces to keep a worker busy for the length of a commit. */
const PIECES_EACH = 6;

/** Of all runs in this process, which may read several sources at once. */
let running = 0;

/** The run's own thread keeps one core busy. */
function defaultWorkerCount(inputSize: number, isDryRun: boolean): number {
  if (inputSize < (isDryRun ? LEAST_DRY_INPUT : LEAST_INPUT)) return 0;
  if ((process.constrainedMemory() || Infinity) < LEAST_MEMORY) return 0;
  return Math.max(Math.min(availableParallelism() - 1, MOST_BY_DEFAULT) - running, 0);
}

/**
 * The threads that help one run. They only ever save it work: what they have no room for, give up
 * or die on, the run does itself, with the same result.
 */
export class Workers {
  /** Whether they also render records, which is wasted on those that are stored already. */
  publishesAhead: boolean;
  private readonly threads: Thread[] = [];
  /** Why no more could be started, such as the system's limit on threads. */
  private refusal: string | undefined;

  constructor(
    private readonly count: number,
    private readonly settings: WorkerSettings,
  ) {
    this.publishesAhead = !settings.isDryRun;
    running += count;
  }

  /** How many pieces they can hold at once. */
  get capacity(): number {
    return this.count * PIECES_EACH;
  }

  /** Only once there is a job: an input that is one huge record would pay their memory for nothing. */
  private startThreads(): Thread[] {
    const { threads, count, settings } = this;
    try {
      while (threads.length < count && this.refusal === undefined) {
        threads.push(new Thread(settings, count > 1 ? SMALL_HEAP : {}));
      }
    } catch (error) {
      this.refusal = messageOf(error);
    }
    return threads;
  }

  /** Without this, the run goes on alone while they start. */
  async start(): Promise<void> {
    await Promise.all(this.startThreads().map(({ started }) => started));
  }

  private withLoadBelow(limit: number): Thread | undefined {
    const least = Math.min(...this.startThreads().map(({ load }) => load));
    return least < limit ? this.threads.find(({ load }) => load === least) : undefined;
  }

  /** Undefined if all are busy. */
  read(piece: Omit<PieceJob, 'publishesAhead'>): Later<PieceResult> | undefined {
    const job: PieceJob = { ...piece, publishesAhead: this.publishesAhead };
    return this.withLoadBelow(PIECES_EACH)?.run(job);
  }

  /** The function that it gives sets `prepared` on the ordinary entries. Undefined if that would not pay. */
  publish(entries: readonly Entry[]): (() => Promise<void>) | undefined {
    if (!this.publishesAhead) return undefined;
    const records = entries.filter((entry) => !('prepared' in entry)).filter(isOrdinary);
    const thread = records.length > entries.length / 2 ? this.withLoadBelow(2) : undefined;
    if (!thread) return undefined;
    const job: PublishJob = records.map(({ identifier, provenance, original }) => ({
      identifier,
      provenance,
      original: { ...original, tree: undefined },
    }));
    for (const { original } of records) original.tree = undefined;
    const answer = thread.run<PublishResult>(job);
    return async () => {
      const results = await answer();
      for (const [index, record] of records.entries()) {
        const prepared = results?.[index];
        record.prepared = prepared && withOutput(prepared);
      }
    };
  }

  /** Ends them. Says why any had ended before, or never started. */
  async close(): Promise<string[]> {
    const failures = this.threads.flatMap(({ failure }) => failure ?? []);
    await Promise.all(this.threads.map((thread) => thread.close()));
    running -= this.count;
    return this.refusal === undefined ? failures : [...failures, this.refusal];
  }
}

/** The workers for a run over so many bytes, if any. `asked` is the operator's number. */
export async function workersFor(
  { name: sourceName, settings, dryRun: isDryRun }: BatchWriter,
  inputSize: number,
  asked?: number,
): Promise<Workers | undefined> {
  const count = asked ?? defaultWorkerCount(inputSize, isDryRun);
  if (count === 0) return undefined;
  const workers = new Workers(count, { sourceName, settings, isDryRun });
  // A small input would be over before they had started.
  if (inputSize < LEAST_INPUT) await workers.start();
  return workers;
}
