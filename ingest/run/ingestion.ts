// A record's whole way, in four steps:
//
// 1. Receive.    An adapter (`ingest/adapters.ts`) hands originals to `Ingestion.receive`.
// 2. Interpret.  `interpret` (`formats/interpret.ts`) reads each one, and accepts or refuses it.
// 3. Publish.    `publish` (`model/publish.ts`) makes the public record from holdings and rulings.
// 4. Commit.     `commitBatch` (`publishing/commit.ts`) stores the holdings, runs step 3 on them,
//                and writes the result in one transaction with the quarantine and the cursor.
//
// For a large import, worker threads take over some of steps 1 to 3 (`ingest/workers/`).
import { SheafError } from '../../model/errors.js';
import { STOPPED, type Run } from '../../model/run.js';
import { policyOf, type Policy } from '../../model/source.js';
import { identifierOf, rejectionOf } from '../../publishing/batch.js';
import type { BatchResult, Entry, RunTerms } from '../../publishing/batch.js';
import { workersFor, type Workers } from '../workers/workers.js';
import type { BatchWriter } from './batch-writer.js';
import { Batcher, type CommitTerms } from './batcher.js';
import { NewSkips } from './deletions/new-skips.js';
import { entriesFor } from './entries.js';
import { finishRun, type Failure } from './finish.js';
import type { FromFile } from './received.js';
import { remarksOn, type Remarks } from './remarks.js';
import { SelectorCheck } from './selector-check.js';
import { Spool } from './spool.js';
import type { Progress, Summary } from './summary.js';
import { Tally } from './tally.js';

export interface IngestionOptions {
  /** The input is the partner's whole collection, so what it lacks is deleted. */
  full?: boolean;
  /** Delete also when that is a large drop. */
  acceptDeletions?: boolean;
  /** Take the versions and deletions that were undone, when they come again. */
  acceptUndone?: boolean;
  /** How many worker threads help to read files. By default the cores and the input's size decide. */
  workers?: number;
  /** Stops the run after its next commit. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Adding extends Pick<CommitTerms, 'settle'> {
  /** From the worker that interpreted the entry. */
  remarks?: Remarks;
}

/** One run over one source. */
export class Ingestion {
  readonly policy: Policy;
  readonly tally: Tally;
  readonly selectors: SelectorCheck;
  /** Applies to every batch. A resumed harvest sets `pass` to that of the run which began its list. */
  readonly terms: RunTerms;
  /** The run that began the unfinished list which this one goes on with. */
  continues: number | undefined;
  private readonly batcher: Batcher;
  /** Entries that can only be settled when the whole list has been seen. */
  private deferred = new Spool<Entry>();
  private readonly newSkips: NewSkips;

  constructor(
    readonly writer: BatchWriter,
    private readonly options: IngestionOptions = {},
  ) {
    this.policy = policyOf(writer.settings);
    this.tally = new Tally();
    this.terms = {
      pass: writer.run?.id ?? 0,
      acceptDeletions: options.acceptDeletions,
      acceptUndone: options.acceptUndone,
      newSkips: options.acceptDeletions ? 'accepted' : 'undecided',
    };
    this.newSkips = new NewSkips(writer, this.tally);
    this.selectors = new SelectorCheck(writer.settings);
    this.batcher = new Batcher(writer.dryRun, this.tally.notes, this.write.bind(this));
    if (writer.draft.warning) this.tally.notes.warn(writer.draft.warning);
  }

  get workers(): Workers | undefined {
    return this.batcher.workers;
  }

  /** Starts worker threads, if an input of so many bytes is worth it. They end with the run. */
  async startWorkers(inputSize: number): Promise<void> {
    this.batcher.workers = await workersFor(this.writer, inputSize, this.options.workers);
  }

  /** Takes what an adapter has received. */
  async receive(received: Iterable<FromFile>): Promise<void> {
    for (const each of received) {
      if ('original' in each) this.selectors.check(each.original);
      if (each.type === 'interpreted') await this.add(each.entries, each);
      else await this.add(entriesFor(each, this.policy));
    }
  }

  /** Takes what has been interpreted, and commits whenever a batch is full. */
  async add(entries: Iterable<Entry>, { settle, remarks }: Adding = {}): Promise<void> {
    const { batcher } = this;
    for (const entry of entries) {
      // A full batch waits for one more entry, so that a page which just fills it commits with its cursor.
      if (batcher.pending.isFull) {
        await batcher.commitFullBatch(settle);
        this.checkSignal();
      }
      if (!settle) this.inspect(entry, remarks);
      batcher.pending.push(entry);
    }
  }

  private inspect(entry: Entry, given: Remarks | undefined): void {
    if (entry.type === 'stored') this.selectors.check(entry.interpretation.original);
    const read = entry.type === 'stored' ? entry.interpretation : entry;
    let remarks = given;
    if ('original' in read) {
      remarks ??= read.reading && remarksOn(read, this.policy, !rejectionOf(entry));
      this.selectors.note(read.original, remarks?.idleSelectors);
    }
    this.tally.interpreted(entry, remarks);
  }

  /** Commits what has been added. A cursor goes with it, unless it would pass a deferred entry. */
  commit(terms: CommitTerms = {}): Promise<void> {
    return this.batcher.commit(terms);
  }

  private async write(entries: Entry[], { cursor, settle }: CommitTerms): Promise<BatchResult> {
    const { tally, deferred } = this;
    const result = await this.writer.commit({
      ...this.terms,
      entries,
      cursor: deferred.size === 0 ? cursor : undefined,
      settle,
      run: this.runSoFar(),
    });
    for (const [index, entry] of entries.entries()) {
      if (!result.verdicts[index]?.deferred) continue;
      // A deferred entry is put aside as JSON, and its XML is parsed again if that is needed.
      if (entry.type === 'record') entry.original.tree = entry.prepared = undefined;
      if (entry.type === 'stored') entry.interpretation.original.tree = undefined;
      if (result.verdicts[index].isNewSkip) this.newSkips.add(identifierOf(entry) ?? '');
      deferred.put(entry);
    }
    tally.committed(entries, result);
    this.options.onProgress?.({ counts: tally.counts, fraction: tally.fraction });
    return result;
  }

  /** Ends the pass: commits the rest, and then what had to wait for the end. */
  async settle(): Promise<void> {
    await this.commit();
    const { terms } = this;
    const { newSkips } = terms;
    if (newSkips === 'undecided') terms.newSkips = await this.newSkips.decide();
    await this.add(this.deferred, { settle: true });
    await this.commit({ settle: true });
    terms.newSkips = newSkips;
    this.deferred.close();
    this.deferred = new Spool();
  }

  /** Throws once a stop has been asked for. */
  checkSignal(): void {
    if (this.options.signal?.aborted) throw new SheafError('INTERRUPTED', STOPPED);
  }

  /** Does the work, and reports it whether it reached the end or not. Only a fault is thrown on. */
  async run(work: () => Promise<void>): Promise<Summary> {
    let failure: Failure | undefined;
    await work().catch((error: unknown) => (failure = { error }));
    await this.batcher.commitPrevious().catch((error: unknown) => (failure ??= { error }));
    this.deferred.close();
    for (const reason of (await this.workers?.close()) ?? []) {
      this.tally.notes.warn(`a worker thread stopped (${reason}), and the run did its work`);
    }
    const { writer, tally, selectors } = this;
    return finishRun({ writer, tally, selectors, run: this.runSoFar(), failure });
  }

  private runSoFar(): Run | undefined {
    const { run } = this.writer;
    const { counts, expected } = this.tally;
    return run && { ...run, counts, expected, continues: this.continues };
  }
}
