import type { Cursor } from '../../model/run.js';
import type { BatchResult, Entry } from '../../publishing/batch.js';
import type { Workers } from '../workers/workers.js';
import type { Notes } from './notes.js';
import { PendingEntries } from './pending.js';

export interface CommitTerms {
  cursor?: Cursor;
  /** The entries were deferred, and must be settled now. */
  settle?: boolean;
}

type Write = (entries: Entry[], terms: CommitTerms) => Promise<BatchResult>;

/** Gathers a run's entries into batches, and has them written in order. */
export class Batcher {
  workers: Workers | undefined;
  readonly pending: PendingEntries;
  /** The batch before the pending one, while a worker publishes it. */
  private previous: { entries: Entry[]; prepare: () => Promise<void> } | undefined;

  constructor(
    private readonly isDryRun: boolean,
    private readonly notes: Notes,
    private readonly write: Write,
  ) {
    this.pending = new PendingEntries(isDryRun);
  }

  /** If a worker is free to publish the batch, it is committed one turn later. */
  async commitFullBatch(settle: boolean | undefined): Promise<void> {
    const prepare = settle ? undefined : this.workers?.publish(this.pending.entries);
    if (!prepare) return this.commit({ settle });
    await this.commitPrevious();
    this.previous = { entries: this.pending.take(), prepare };
    // The warnings keep the order that they have with no workers.
    this.notes.postpone();
  }

  async commitPrevious(): Promise<void> {
    const { previous } = this;
    if (!previous) return;
    this.previous = undefined;
    await previous.prepare();
    await this.notes.resumeAfter(() => this.commitEntries(previous.entries, {}));
  }

  /** Commits all that waits. */
  async commit(terms: CommitTerms): Promise<void> {
    await this.commitPrevious();
    const entries = this.pending.take();
    if (entries.length > 0 || terms.cursor) await this.commitEntries(entries, terms);
  }

  private async commitEntries(entries: Entry[], terms: CommitTerms): Promise<void> {
    const { restamped } = await this.write(entries, terms);
    // To keep parsed XML or to publish ahead pays only while many records are being rendered.
    const isRendering = !this.isDryRun && restamped > entries.length / 10;
    this.pending.keepsTrees = isRendering;
    if (this.workers) this.workers.publishesAhead = isRendering;
  }
}
