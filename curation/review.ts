import { observed, type BatchWriter } from '../ingest/run/batch-writer.js';
import { Ingestion, type IngestionOptions } from '../ingest/run/ingestion.js';
import { combine, type Summaries, type Summary } from '../ingest/run/summary.js';
import type { Outcome } from '../model/run.js';
import { identifierOf, NO_PASS } from '../publishing/batch.js';

const MOST_CHANGES = 1000;

interface Change {
  source: string;
  /** The partner's. */
  identifier: string;
  outcome: Outcome;
}

export interface Review extends Summary {
  /** The first thousand records that were released, changed or newly refused. */
  changes: Change[];
}

/** Several sources' reviews as one. */
export interface Reviews extends Review, Summaries {
  /** When entries are resolved: records that have left the quarantine, and are not public. */
  hidden?: number;
}

/** A run over what the store already has, which notes the records that it changes. */
export async function review(
  writer: BatchWriter,
  options: IngestionOptions,
  work: (ingestion: Ingestion) => Promise<void>,
): Promise<Review> {
  const changes: Change[] = [];
  const noting = observed(writer, (entry, { outcome = 'unchanged', wasSkipped }) => {
    if (outcome === 'unchanged' || (outcome === 'quarantined' && entry.type !== 'stored')) return;
    if (wasSkipped || changes.length === MOST_CHANGES) return;
    changes.push({ source: writer.name, identifier: identifierOf(entry) ?? '', outcome });
  });
  const ingestion = new Ingestion(noting, options);
  Object.assign(ingestion.terms, { pass: NO_PASS, reprocess: true });
  const summary = await ingestion.run(async () => {
    await work(ingestion);
    await ingestion.settle();
  });
  return { ...summary, changes };
}

export function combineReviews(reviews: (Summary & Partial<Review>)[], dryRun: boolean): Reviews {
  const changes = reviews.flatMap((each) => each.changes ?? []).slice(0, MOST_CHANGES);
  const sources = reviews.map((each) => ({ ...each, changes: undefined }));
  return { ...combine(sources, dryRun), changes };
}
