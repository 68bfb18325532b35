import type { GivenSettings } from '../../model/merge-settings.js';
import type { Entry, Verdict } from '../../publishing/batch.js';
import { harvestSource } from '../adapters.js';
import type { PartnerOptions } from '../http/client.js';
import { openDryRun, type BatchWriter } from '../run/batch-writer.js';
import { RecordPreviewer, type PreviewEntry, type RecordPreview } from './record.js';

/** What `sheaf preview --json` prints. */
export interface Preview {
  source: string;
  records: RecordPreview[];
  /** They are about all that was read, which may be more than the records shown. */
  warnings: string[];
  /** Why the reading stopped too soon. */
  error?: string;
}

const isShown = (entry: Entry): entry is PreviewEntry =>
  entry.type === 'record' || entry.type === 'rejected' || entry.type === 'skipped';

/** Runs a source's own adapter until it has given enough records, and keeps nothing. */
export async function preview(
  name: string,
  given: GivenSettings,
  options: PartnerOptions & { limit: number },
): Promise<Preview> {
  const unsaved = await openDryRun(undefined, name, given);
  const previewer = new RecordPreviewer(name, unsaved.settings);
  const records: RecordPreview[] = [];
  const enough = new AbortController();
  const commit: BatchWriter['commit'] = async ({ entries }) => {
    for (const entry of entries.filter(isShown).slice(0, options.limit - records.length)) {
      records.push(previewer.previewOf(entry));
    }
    if (records.length === options.limit) enough.abort();
    return {
      verdicts: entries.map((): Verdict => ({ outcome: 'unchanged' })),
      restamped: 0,
      withdrawn: 0,
    };
  };
  const { signal } = enough;
  const { warnings, error } = await harvestSource(
    { ...unsaved, commit },
    { ...options, signal, workers: 0 },
  );
  return { source: name, records, warnings, error: signal.aborted ? undefined : error };
}
