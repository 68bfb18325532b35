import { SheafError } from '../../model/errors.js';
import type { Destination } from '../destination.js';
import { listFiles, type InputFile } from '../files.js';
import { importFiles } from '../import.js';
import { Intake } from '../intake.js';
import type { Summary } from '../summary.js';
import { amendCheckpoint } from './checkpoint.js';
import { harvestEndpoint, type HarvestOptions } from './harvest.js';

/** Notes, while the lease is still held, when the whole collection was last read. */
function notingFullRuns(destination: Destination, isFull: boolean): Destination {
  return {
    ...destination,
    async finish(run): Promise<void> {
      try {
        if (!run || run.status === 'failed') return;
        await amendCheckpoint(destination, (stored) => ({
          ...stored,
          fullAt: isFull ? run.startedAt : (stored.fullAt ?? run.startedAt),
        }));
      } finally {
        await destination.finish(run);
      }
    },
  };
}

/** Runs a source through the door that its settings name: its folders, or else its endpoint. */
export async function harvestSource(
  opened: Destination,
  options: HarvestOptions,
): Promise<Summary> {
  const hasWindow = options.from !== undefined || options.until !== undefined;
  const destination = notingFullRuns(opened, options.full === true && !hasWindow);
  const { paths, url, prefix, set } = destination.settings;
  if (!paths && url !== undefined && prefix !== undefined) {
    return harvestEndpoint(destination, { url, prefix, set }, options);
  }
  let files: InputFile[];
  try {
    if (!paths) {
      const missing = url === undefined ? 'url or path' : 'prefix';
      throw new SheafError(
        'BAD_INPUT',
        `the source "${destination.name}" has no ${missing} to harvest`,
      );
    }
    files = await listFiles(paths);
  } catch (error) {
    // As a failed run, so that `sheaf status` and the metrics show it.
    return new Intake(destination).conduct(async () => {
      throw error;
    });
  }
  return importFiles(destination, files, { ...options, full: options.full && !hasWindow });
}
