import { SheafError } from '../../model/errors.js';
import { isStore, storeName } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Progress, Summary } from '../run/summary.js';
import type { Copier, SourceNamer } from './copier.js';
import { openDocStoreOrigin, type DocStoreSettings } from './docstore.js';
import { openDump } from './dump.js';
import { CopyReport } from './report.js';
import { storeCopier } from './store.js';
import { studyCopier } from './studies.js';

interface CopyOptions {
  /** A store, a dump's path, `-` for standard input, or a DocStore's URL. */
  from: string;
  /** The store to fill. It must be new, empty, or left by a copy that did not finish. */
  store: string;
  docStore?: DocStoreSettings;
  sourceNameOf?: SourceNamer;
  onProgress?: (progress: Progress) => void;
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
  const report = new CopyReport(storeName(options.store), options.onProgress);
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
