import { SheafError } from '../model/errors.js';
import type { Rejection } from '../model/quarantine.js';
import { addOutcomes, noCounts, type Outcome } from '../model/run.js';
import { isStore, openWriteStore, storeName } from '../store/open.js';
import type { WriteStore } from '../store/write-store.js';
import { openDocStoreOrigin, type DocStoreSettings } from './copy-docstore.js';
import { openDump } from './copy-dump.js';
import { storeCopier } from './copy-store.js';
import { studyCopier } from './copy-studies.js';
import { Notes } from './notes.js';
import { failedSummary, type Progress, type Summary } from './summary.js';

export interface CopyOptions {
  /** A store, a dump's path, `-` for standard input, or a DocStore's URL. */
  from: string;
  /** The store to fill. It must be new, empty, or left by a copy that did not finish. */
  store: string;
  docStore?: DocStoreSettings;
  /** The name that a sources file gives a base URL. */
  sourceNameOf?: (baseUrl: string) => string | undefined;
  onProgress?: (progress: Progress) => void;
}

/** What a copy has done so far. */
export class CopyReport {
  /** How many documents there are, where that is known. */
  expected?: number;
  /** About single documents. */
  readonly notes = new Notes();
  /** About the whole, so no number of notes pushes them out. */
  readonly warnings: string[] = [];
  private counts = noCounts();
  private readonly causes: Summary['causes'] = {};

  constructor(private readonly options: CopyOptions) {}

  committed(outcomes: readonly Outcome[]): void {
    const counts = (this.counts = addOutcomes(this.counts, outcomes));
    const fraction = this.expected ? Math.min(counts.received / this.expected, 1) : undefined;
    this.options.onProgress?.({ counts, fraction });
  }

  quarantined({ faults: [{ cause, message }], place }: Rejection): void {
    this.causes[cause] = (this.causes[cause] ?? 0) + 1;
    this.notes.warn(`quarantined: ${message}`, place);
    this.committed(['quarantined']);
  }

  summary(error?: string): Summary {
    const { counts, causes, expected } = this;
    const ending = counts.quarantined > 0 ? 'partial' : 'complete';
    return {
      ...failedSummary(storeName(this.options.store), false, ''),
      ...counts,
      status: error === undefined ? ending : 'failed',
      expected,
      causes,
      warnings: [...this.warnings, ...this.notes.lines()],
      error,
    };
  }
}

/** Copies from one kind of origin. Making one proves that there is something to copy. */
export interface Copier {
  /** Throws unless it has copied everything. */
  copyInto(store: WriteStore): Promise<void>;
  close(): Promise<void>;
}

/** A further kind of origin is one more branch here. */
async function openCopier(options: CopyOptions, report: CopyReport): Promise<Copier> {
  const { from, docStore, sourceNameOf } = options;
  if (/^https?:\/\//i.test(from)) {
    return studyCopier(openDocStoreOrigin(from, docStore, report), sourceNameOf, report);
  }
  if (await isStore(from)) return storeCopier(from, report);
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(from)?.[1];
  if (scheme !== undefined) {
    throw new SheafError(
      'USAGE',
      `cannot copy from a ${scheme}:// URL; give a store, a DocStore or its dump`,
    );
  }
  return studyCopier(openDump(from), sourceNameOf, report);
}

/** The store counts as incomplete, and nothing else opens it, until the last record is in. */
export async function copy(options: CopyOptions): Promise<Summary> {
  const report = new CopyReport(options);
  let copier: Copier | undefined;
  let store: WriteStore | undefined;
  try {
    copier = await openCopier(options, report);
    store = await openWriteStore(options.store, { create: 'for-copy' });
    const finish = await store.beginCopy();
    await copier.copyInto(store);
    await finish();
    return report.summary();
  } catch (error) {
    if (!(error instanceof SheafError) || error.code === 'USAGE') throw error;
    return report.summary(error.message);
  } finally {
    await copier?.close();
    await store?.close();
  }
}
