import { copy } from '../../ingest/copy/copy.js';
import type { Progress, Summary } from '../../ingest/run/summary.js';
import { readSourcesFile } from '../../sets/sources-file.js';
import { storeName } from '../../store/open.js';
import type { Context } from '../context.js';
import type { RunControls } from './controls.js';
import type { CopyOption } from './options.js';
import { runWithProgress } from './run.js';

interface CopyControls extends RunControls {
  /** A copy may take hours, so its first estimate is worth showing at once. */
  onFirstProgress(name: string, progress: Progress): void;
}

export function runCopy(
  from: string,
  { options, logger }: Context<CopyOption>,
  controls: CopyControls,
): Promise<Summary> {
  const name = storeName(options.store);
  const path = options.oaiSetSourcesPath;
  let hasBegun = false;
  return runWithProgress(name, { dryRun: false }, controls, (show) => {
    const sources = path ? readSourcesFile(path, false, logger) : undefined;
    return copy({
      from,
      store: options.store,
      docStore: {
        connectTimeout: options.documentStoreClientConnectTimeout,
        requestTimeout: options.documentStoreClientRequestTimeout,
        onAttempt({ failure }) {
          // Until then a failure ends the command at once, with a line of its own.
          if (hasBegun && failure !== undefined)
            logger.warn({ failure }, 'DocStore request failed');
        },
      },
      sourceNameOf: (baseUrl) => sources?.sourceNameOf(baseUrl),
      onProgress(progress) {
        if (!hasBegun) controls.onFirstProgress(name, progress);
        hasBegun = true;
        show(progress);
      },
    });
  });
}
