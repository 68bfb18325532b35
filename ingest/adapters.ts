import { SheafError } from '../model/errors.js';
import type { BatchWriter } from './run/batch-writer.js';
import { listFiles, type InputFile } from './files/inputs.js';
import { importFiles } from './files/import.js';
import { Ingestion } from './run/ingestion.js';
import type { Summary } from './run/summary.js';
import { amendCheckpoint } from './oai-pmh/checkpoint.js';
import { harvestEndpoint, type HarvestOptions } from './oai-pmh/harvest.js';

/** Notes, while the lease is still held, when the whole collection was last read. */
function notingFullRuns(writer: BatchWriter, isFull: boolean): BatchWriter {
  return {
    ...writer,
    async finish(run): Promise<void> {
      try {
        if (!run || run.status === 'failed') return;
        await amendCheckpoint(writer, (stored) => ({
          ...stored,
          fullAt: isFull ? run.startedAt : (stored.fullAt ?? run.startedAt),
        }));
      } finally {
        await writer.finish(run);
      }
    },
  };
}

/** Runs a source through the door that its settings name: its folders, or else its endpoint. */
export async function harvestSource(
  opened: BatchWriter,
  options: HarvestOptions,
): Promise<Summary> {
  const hasWindow = options.from !== undefined || options.until !== undefined;
  const writer = notingFullRuns(opened, options.full === true && !hasWindow);
  const { paths, url, prefix, set } = writer.settings;
  if (!paths && url !== undefined && prefix !== undefined) {
    return harvestEndpoint(writer, { url, prefix, set }, options);
  }
  let files: InputFile[];
  try {
    if (!paths) {
      const missing = url === undefined ? 'url or path' : 'prefix';
      throw new SheafError('BAD_INPUT', `the source "${writer.name}" has no ${missing} to harvest`);
    }
    files = await listFiles(paths);
  } catch (error) {
    // As a failed run, so that `sheaf status` and the metrics show it.
    return new Ingestion(writer).run(async () => {
      throw error;
    });
  }
  return importFiles(writer, files, { ...options, full: options.full && !hasWindow });
}
