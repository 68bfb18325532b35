import { declaredSettings, type Configuration } from '../../config/configuration.js';
import type { Options } from '../../config/options.js';
import { openSource, openDryRun, type BatchWriter } from '../../ingest/run/batch-writer.js';
import { failedSummary, type Summary } from '../../ingest/run/summary.js';
import { SheafError } from '../../model/errors.js';
import type { GivenSettings } from '../../model/merge-settings.js';
import type { Run } from '../../model/run.js';
import type { SourceSettings } from '../../model/source.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { ProgressDisplay, RunControls } from './controls.js';
import type { RunOptionKey } from './options.js';

// What all runs share.

type RunOptions = Pick<Options, RunOptionKey>;

export function givenSettings(
  configuration: Configuration<Exclude<RunOptionKey, 'dryRun'>>,
  name: string,
  flags: SourceSettings = {},
): GivenSettings {
  const { defaultRights, requireRights, defaultLanguage, recogniseDois } = configuration.options;
  return {
    flags: { defaultRights, requireRights, defaultLanguage, recogniseDois, ...flags },
    declared: configuration.hasFile ? declaredSettings(configuration, name) : undefined,
  };
}

export function writerFor(
  store: WriteStore | undefined,
  { dryRun }: RunOptions,
  name: string,
  given: GivenSettings,
  kind: Run['kind'],
): Promise<BatchWriter> {
  return store && !dryRun ? openSource(store, name, given, kind) : openDryRun(store, name, given);
}

/** Shows a run's progress, and gives a summary also for a run that could not begin. */
export async function runWithProgress(
  name: string,
  { dryRun }: Pick<RunOptions, 'dryRun'>,
  controls: RunControls,
  work: (onProgress: ProgressDisplay['show']) => Promise<Summary>,
): Promise<Summary> {
  const display = controls.progressDisplay(name);
  try {
    return await work(display.show);
  } catch (error) {
    if (!(error instanceof SheafError) || error.code === 'USAGE') throw error;
    return failedSummary(name, dryRun, error.message);
  } finally {
    display.clear();
  }
}
