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
import { STOPPED, type Cursor, type Run } from '../../model/run.js';
import { policyOf, type Policy } from '../../model/source.js';
import { identifierOf, rejectionOf, type Entry, type RunTerms } from '../../publishing/batch.js';
import { defaultWorkerCount, LEAST_INPUT, Workers } from '../workers/workers.js';
import type { BatchWriter } from './batch-writer.js';
import { NewSkips } from './deletions/new-skips.js';
import { entriesFor } from './entries.js';
import { finishRun, type Failure } from './finish.js';
import { PendingEntries } from './pending.js';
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

interface CommitTerms {
  cursor?: Cursor;
  /** The entries were deferred, and must be settled now. */
  settle?: boolean;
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
  workers: Workers | undefined;
  private readonly pending: PendingEntries;
  /** The batch before the pending one, while a worker publishes it. */
  private previous: { entries: Entry[]; prepare: () => Promise<void> } | undefined;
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
    this.pending = new PendingEntries(writer.dryRun);
    if (writer.draft.warning) this.tally.notes.warn(writer.draft.warning);
  }

  /** Starts worker threads, if an input of so many bytes is worth it. They end with the run. */
  async startWorkers(inputSize: number): Promise<void> {
    const { workers: asked } = this.options;
    const count = asked ?? defaultWorkerCount(inputSize, this.writer.dryRun);
    if (count === 0) return;
    const { name: sourceName, settings, dryRun: isDryRun } = this.writer;
    this.workers = new Workers(count, { sourceName, settings, isDryRun });
    // A small input would be over before they had started.
    if (asked && inputSize < LEAST_INPUT) await this.workers.start();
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
    for (const entry of entries) {
      // A full batch waits for one more entry, so that a page which just fills it commits with its cursor.
      if (this.pending.isFull) {
        await this.commitFullBatch(settle);
        this.checkSignal();
      }
      if (!settle) this.inspect(entry, remarks);
      this.pending.push(entry);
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

  /** If a worker is free to publish the batch, it is committed one turn later. */
  private async commitFullBatch(settle: boolean | undefined): Promise<void> {
    const prepare = settle ? undefined : this.workers?.publish(this.pending.entries);
    if (!prepare) return this.commit({ settle });
    await this.commitPrevious();
    this.previous = { entries: this.pending.take(), prepare };
    // The warnings keep the order that they have with no workers.
    this.tally.notes.postpone();
  }

  private async commitPrevious(): Promise<void> {
    const { previous } = this;
    if (!previous) return;
    this.previous = undefined;
    await previous.prepare();
    await this.tally.notes.resumeAfter(() => this.write(previous.entries, {}));
  }

  /** Commits what has been added. A cursor goes with it, unless it would pass a deferred entry. */
  async commit(terms: CommitTerms = {}): Promise<void> {
    await this.commitPrevious();
    const entries = this.pending.take();
    if (entries.length > 0 || terms.cursor) await this.write(entries, terms);
  }

  private async write(entries: Entry[], { cursor, settle }: CommitTerms): Promise<void> {
    const { tally, pending, deferred, workers } = this;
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
    // To keep parsed XML or to publish ahead pays only while many records are being rendered.
    pending.keepsTrees = !this.writer.dryRun && result.restamped > entries.length / 10;
    if (workers) workers.publishesAhead = pending.keepsTrees;
    tally.committed(entries, result);
    this.options.onProgress?.({ counts: tally.counts, fraction: tally.fraction });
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
    await this.commitPrevious().catch((error: unknown) => (failure ??= { error }));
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
