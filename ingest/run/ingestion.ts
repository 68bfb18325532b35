import { needsTree } from '../../formats/original.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { addOutcomes, noCounts, STOPPED, type Checkpoint, type Run } from '../../model/run.js';
import { currentTime } from '../../model/time.js';
import { policyOf } from '../../model/source.js';
import {
  identifierOf,
  rejectionOf,
  type Batch,
  type Entry,
  type Verdict,
} from '../../publishing/batch.js';
import type { BatchWriter } from './batch-writer.js';
import { Gate } from '../gate.js';
import { Notes } from './notes.js';
import { Spool } from './spool.js';
import type { Progress, Summary } from './summary.js';
import { refuseUnwritable } from '../unprocessable.js';

/** A batch is committed at either size. Trees take some ten times the memory of their text. */
const BATCH = { entries: 500, characters: 1_200_000 } as const;

/** With no commit to pay for, a batch can be so small that it is gone before the collector copies it. */
const PREVIEW_BATCH = { entries: 500, characters: 60_000 } as const;

const NOTES: Record<NonNullable<Verdict['note']>, string> = {
  conflict:
    'this identifier came more than once with different content; the later datestamp was kept, or else the same one in any order',
  'same-identifier':
    'different refused records came under this identifier, and each waits in the quarantine',
  older: 'the record is older than the stored one, which was kept; use --full to replace it',
  'rights-conflict': "the partner now asserts other rights, and the curator's ruling stays",
};

export interface IngestionOptions {
  /** Stops the run at its next checkpoint. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

function sizeOf(entry: Entry): number {
  if (entry.type === 'rejected') return entry.rejection.raw.length;
  return entry.type === 'record' ? entry.original.text.length : 0;
}

/** One run over one source: takes entries, commits them in batches, and accounts for each. */
export class Ingestion {
  readonly notes = new Notes();
  readonly gate: Gate;
  /** Applies to every batch. A resumed harvest sets `pass` to that of the run which began its list. */
  readonly terms: Pick<Batch, 'pass' | 'acceptOlder' | 'reprocess' | 'correction'>;
  readonly tally: Pick<Summary, 'causes' | 'vanished' | 'held' | 'expected'> = {
    causes: {},
    vanished: 0,
    held: 0,
  };
  counts = noCounts();
  /** Created records that are not components. */
  newRecords = 0;
  /** Records whose datestamp has moved. */
  restamped = 0;
  /** How much of the input has been read, from 0 to 1. */
  fraction: number | undefined;
  /** Part of the partner's list could not be read, so nothing may be inferred from an absence. */
  hasGaps = false;
  /** A broken record hid its identifier, and may be any of those that seem to be gone. */
  hasUnknown = false;
  private batch: Entry[] = [];
  private batchSize = 0;
  /** Trees are dear to keep until the commit. After a batch that needed few, they are parsed on demand. */
  private isWriting: boolean;
  private readonly deferred = new Spool<Entry>();

  constructor(
    readonly writer: BatchWriter,
    private readonly options: IngestionOptions = {},
  ) {
    this.gate = new Gate(policyOf(writer.settings), this.notes);
    this.isWriting = !writer.dryRun;
    this.terms = { pass: writer.run?.id ?? 0 };
  }

  /** Throws once a stop has been asked for. */
  checkSignal(): void {
    if (!this.options.signal?.aborted) return;
    throw new SheafError('INTERRUPTED', STOPPED);
  }

  /** Something could not be read, and the run goes on without it. */
  miss(message: string, place?: string): void {
    this.hasGaps = true;
    this.notes.miss(place === undefined ? message : `${place}: ${message}`);
  }

  /** Commits whenever a batch is full. */
  async add(entries: Iterable<Entry>, settle = false): Promise<void> {
    const most = this.writer.dryRun ? PREVIEW_BATCH : BATCH;
    for (const entry of entries) {
      // Only then, so that a page which just fills a batch commits together with its checkpoint.
      if (this.batch.length >= most.entries || this.batchSize >= most.characters) {
        await this.commit({ settle });
        this.checkSignal();
      }
      if (
        entry.type === 'record' &&
        !(this.isWriting && needsTree(entry.original, entry.reading))
      ) {
        entry.original.tree = undefined;
      }
      this.batch.push(entry);
      this.batchSize += sizeOf(entry);
    }
  }

  /** Commits what has been added. A checkpoint goes with it, unless it would pass a deferred entry. */
  async commit(extra: { checkpoint?: Checkpoint; settle?: boolean } = {}): Promise<void> {
    const { writer } = this;
    let entries = this.batch;
    if (entries.length === 0 && !extra.checkpoint) return;
    this.batch = [];
    this.batchSize = 0;
    const checkpoint = this.deferred.size === 0 ? extra.checkpoint : undefined;
    const batch = {
      ...this.terms,
      entries,
      checkpoint,
      settle: extra.settle,
      run: this.runSoFar(),
    };
    const { verdicts, restamped, withdrawn } = await writer
      .commit(batch)
      .catch((error: unknown) => {
        const isFault = writer.store && !(error instanceof SheafError);
        const spared = isFault && refuseUnwritable(entries, this.gate.policy);
        if (!spared) throw error;
        entries = spared;
        return writer.commit({ ...batch, entries });
      });
    entries.forEach((entry, index) => this.account(entry, verdicts[index] ?? {}));
    this.counts = addOutcomes(
      this.counts,
      verdicts.map((verdict) => verdict.outcome),
    );
    this.isWriting = restamped > entries.length / 10;
    this.restamped += restamped;
    this.tally.vanished += withdrawn;
    this.options.onProgress?.({ counts: this.counts, fraction: this.fraction });
  }

  private account(entry: Entry, { outcome, deferred, note }: Verdict): void {
    if (deferred) {
      const original = entry.type === 'record' && {
        original: { ...entry.original, tree: undefined },
      };
      this.deferred.put({ ...entry, ...original });
    }
    if (note) this.notes.warn(NOTES[note], identifierOf(entry));
    if (outcome === 'created' && entry.type === 'record' && !entry.part) this.newRecords++;
    const rejection = rejectionOf(entry);
    if (!rejection) return;
    const { cause, message } = rejection.faults[0];
    this.hasUnknown ||= rejection.identifier === undefined && cause !== 'missing-identifier';
    if (outcome !== 'quarantined') return;
    this.tally.causes[cause] = (this.tally.causes[cause] ?? 0) + 1;
    this.notes.warn(`quarantined: ${message}`, rejection.place);
  }

  /** Ends the pass: commits the rest, and then what had to wait for the end. */
  async settle(): Promise<void> {
    await this.commit();
    await this.add(this.deferred, true);
    await this.commit({ settle: true });
  }

  private runSoFar(): Run | undefined {
    const { run } = this.writer;
    return run && { ...run, counts: this.counts, expected: this.tally.expected };
  }

  /** Does the work, and reports it whether it reached the end or not. Only a fault is thrown on. */
  async run(work: () => Promise<void>): Promise<Summary> {
    let failure: { error: unknown } | undefined;
    await work().catch((error: unknown) => (failure = { error }));
    this.deferred.close();
    const summary = this.summary(failure && messageOf(failure.error));
    const run = this.runSoFar();
    const { status, warnings, error } = summary;
    await this.writer.finish(run && { ...run, status, warnings, error, updatedAt: currentTime() });
    if (failure && !(failure.error instanceof SheafError)) throw failure.error;
    return summary;
  }

  private summary(error: string | undefined): Summary {
    const { counts, tally, notes, writer } = this;
    const isPartial = this.hasGaps || counts.quarantined > 0 || tally.held > 0;
    const { unrecognisedDois } = notes.figures;
    if (unrecognisedDois > 0) {
      notes.warn(
        `${unrecognisedDois} left out of openaire_data and oai_datacite: their DOI is under another agency's name. --recognise-dois takes them in`,
      );
    }
    return {
      status: error === undefined ? (isPartial ? 'partial' : 'complete') : 'failed',
      source: writer.name,
      dryRun: writer.dryRun,
      ...counts,
      ...tally,
      ...notes.figures,
      warnings: notes.lines(),
      error,
    };
  }
}
