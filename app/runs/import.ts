import { importFiles } from '../../ingest/files/import.js';
import { listFiles } from '../../ingest/files/inputs.js';
import type { Summary } from '../../ingest/run/summary.js';
import type { Context } from '../context.js';
import { withRunStore } from '../stores.js';
import type { RunControls } from './controls.js';
import type { ImportOption } from './options.js';
import { givenSettings, runWithProgress, writerFor } from './run.js';

export function runImport(
  paths: string[],
  { options, configuration }: Context<ImportOption, 'source'>,
  controls: RunControls,
): Promise<Summary> {
  const { source, full, acceptDeletions, acceptUndone, workers } = options;
  return runWithProgress(source, options, controls, async (onProgress) => {
    // Before the store is made, so that a mistyped path leaves nothing behind.
    const files = await listFiles(paths);
    return withRunStore(options, async (store) => {
      const given = givenSettings(configuration, source, {
        url: options.baseUrl,
        draft: options.draft || undefined,
      });
      const writer = await writerFor(store, options, source, given, 'import');
      const signal = controls.stopSignal();
      return importFiles(writer, files, {
        full,
        acceptDeletions,
        acceptUndone,
        workers,
        signal,
        onProgress,
      });
    });
  });
}
