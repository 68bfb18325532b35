import { SheafError } from '../model/errors.js';
import { files } from './files/import.js';
import { jsonApi } from './json/api/harvest.js';
import { oaiPmh, type HarvestOptions } from './oai-pmh/harvest.js';
import type { Adapter } from './run/adapter.js';
import { amendCheckpoint, type BatchWriter } from './run/batch-writer.js';
import { Ingestion } from './run/ingestion.js';
import type { Summary } from './run/summary.js';

/** Every adapter. The first that handles a source reads it. */
const ADAPTERS: Adapter<HarvestOptions>[] = [files, jsonApi, oaiPmh];

/** One run of a source, through the adapter that its settings call for. */
export function harvestSource(writer: BatchWriter, options: HarvestOptions): Promise<Summary> {
  const { name, settings, run } = writer;
  const ingestion = new Ingestion(writer, options);
  // All that can go wrong is inside the run, so that `sheaf status` and the metrics show it.
  return ingestion.run(async () => {
    const adapter = ADAPTERS.find((each) => each.handles(settings));
    if (!adapter) {
      const missing = settings.url === undefined ? 'url or path' : 'prefix';
      throw new SheafError('BAD_INPUT', `the source "${name}" has no ${missing} to harvest`);
    }
    await adapter.read(ingestion, options);
    const isFull = options.full === true && (options.from ?? options.until) === undefined;
    await amendCheckpoint(writer, (stored) => ({
      ...stored,
      fullAt: isFull ? run?.startedAt : (stored.fullAt ?? run?.startedAt),
    }));
  });
}
