import { messageOf, SheafError } from '../model/errors.js';
import { addOutcomes, noCounts, type Counts, type Outcome } from '../model/run.js';
import { openWriteStore } from '../store/open.js';
import type { WriteStore } from '../store/write-store.js';
import { openDocStoreOrigin, type DocStoreSettings } from './copy-docstore.js';
import { openDump } from './copy-dump.js';
import { studyCopier } from './copy-studies.js';

export interface CopyOptions {
  /** A dump's path, `-` for standard input, or a DocStore's URL. */
  from: string;
  /** The store to fill. It must be new, empty, or left by a copy that did not finish. */
  store: string;
  docStore?: DocStoreSettings;
  /** The name that a sources file gives a base URL. */
  sourceNameOf?: (baseUrl: string) => string | undefined;
  onProgress?: (received: number, expected: number | undefined) => void;
}

export interface CopySummary extends Counts {
  status: 'complete' | 'partial' | 'failed';
  warnings: string[];
  error?: string;
}

export interface CopyReport {
  committed(outcomes: readonly (Outcome | undefined)[], expected?: number): void;
  warn(warning: string): void;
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
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(from)?.[1];
  if (scheme !== undefined) {
    throw new SheafError('USAGE', `cannot copy from a ${scheme}:// URL; give a dump or a DocStore`);
  }
  return studyCopier(openDump(from), sourceNameOf, report);
}

/** The store counts as incomplete, and nothing else opens it, until the last record is in. */
export async function copy(options: CopyOptions): Promise<CopySummary> {
  let counts = noCounts();
  const warnings: string[] = [];
  const report: CopyReport = {
    committed(outcomes, expected) {
      counts = addOutcomes(counts, outcomes);
      options.onProgress?.(counts.received, expected);
    },
    warn: (warning) => void warnings.push(warning),
  };

  let copier: Copier | undefined;
  let store: WriteStore | undefined;
  try {
    copier = await openCopier(options, report);
    store = await openWriteStore(options.store, { create: 'for-copy' });
    const finish = await store.beginCopy();
    await copier.copyInto(store);
    await finish();
    return { status: counts.quarantined > 0 ? 'partial' : 'complete', ...counts, warnings };
  } catch (error) {
    if (!(error instanceof SheafError) || error.code === 'USAGE') throw error;
    return { status: 'failed', ...counts, warnings, error: messageOf(error) };
  } finally {
    await copier?.close();
    await store?.close();
  }
}
