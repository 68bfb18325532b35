import { declaredSettings, type Configuration } from '../config/configuration.js';
import type { Options } from '../config/options.js';
import { openSource, previewSource, type BatchWriter } from '../ingest/run/batch-writer.js';
import type { IngestionOptions } from '../ingest/run/ingestion.js';
import { failedSummary, type Summary } from '../ingest/run/summary.js';
import { SheafError } from '../model/errors.js';
import type { Run } from '../model/run.js';
import type { GivenSettings, SourceSettings } from '../model/source.js';
import { openWriteStore } from '../publishing/open.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { RunOptionKey } from './run-options.js';
import { progressDisplay } from './progress.js';
import { compileLess, keepHeapSmall } from './tuning.js';

// What `import`, `harvest` and `reprocess` share.

type RunOptions = Pick<Options, RunOptionKey>;

export function givenSettings(
  configuration: Configuration<RunOptionKey>,
  name: string,
  flags: SourceSettings = {},
): GivenSettings {
  const { defaultRights, requireRights, defaultLanguage, recogniseDois } = configuration.options;
  return {
    flags: { defaultRights, requireRights, defaultLanguage, recogniseDois, ...flags },
    declared: configuration.hasFile ? declaredSettings(configuration, name) : undefined,
  };
}

async function openStoreFor({ store, dryRun }: RunOptions): Promise<WriteStore | undefined> {
  if (!dryRun) return openWriteStore(store, { create: true });
  return openWriteStore(store, { readonly: true }).catch((error: unknown) => {
    if (error instanceof SheafError && error.code === 'NOT_FOUND') return undefined;
    throw error;
  });
}

/** A dry run makes no store, and works without one. */
export async function withRunStore<Result>(
  options: RunOptions,
  work: (store: WriteStore | undefined) => Promise<Result>,
): Promise<Result> {
  const store = await openStoreFor(options);
  try {
    return await work(store);
  } finally {
    await store?.close();
  }
}

export function writerFor(
  store: WriteStore | undefined,
  { dryRun }: RunOptions,
  name: string,
  given: GivenSettings,
  kind: Run['kind'],
): Promise<BatchWriter> {
  return store && !dryRun
    ? openSource(store, name, given, kind)
    : previewSource(store, name, given);
}

/** The first Ctrl-C or SIGTERM asks for a stop at a checkpoint. A second ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  // A child of `sheaf serve` loses its channel when the server ends, also by being killed.
  process.once('disconnect', () => controller.abort());
  if (process.send && !process.connected) controller.abort();
  return controller.signal;
}

/** Shows progress, and gives a summary also for a run that could not begin. */
export async function attend(
  name: string,
  { dryRun }: Pick<RunOptions, 'dryRun'>,
  work: (onProgress: IngestionOptions['onProgress']) => Promise<Summary>,
): Promise<Summary> {
  keepHeapSmall();
  compileLess();
  const display = progressDisplay(name);
  try {
    return await work(display.show);
  } catch (error) {
    if (!(error instanceof SheafError) || error.code === 'USAGE') throw error;
    return failedSummary(name, dryRun, error.message);
  } finally {
    display.clear();
  }
}
