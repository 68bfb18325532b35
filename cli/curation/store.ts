import { redactValue } from '../../telemetry/secrets.js';
import type { Reviews } from '../../curation/review.js';
import { SheafError } from '../../model/errors.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Outcome } from '../command.js';
import { print } from '../print.js';
import { printSummary } from '../summary.js';

// What the curator's commands share.

const MOST_CHANGES_SHOWN = 50;

/** None of them makes a store. */
export async function withStore<Result>(
  location: string,
  access: 'read' | 'write',
  work: (store: WriteStore) => Promise<Result>,
): Promise<Result> {
  if (/^https?:/i.test(location)) {
    throw new SheafError(
      'UNSUPPORTED',
      `a DocStore cannot be curated: move to a store of your own with "sheaf copy ${redactValue(location)} --store FILE"`,
    );
  }
  const { openWriteStore } = await import('../../publishing/open.js');
  const store = await openWriteStore(location, { readonly: access === 'read' });
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function printReviews(reviews: Reviews, json: boolean): Outcome {
  const { changes, sources, status, dryRun } = reviews;
  if (json) {
    printSummary(reviews, true);
    return status;
  }
  for (const summary of sources) printSummary(summary, false);
  if (sources.length === 0) print(['The store has no sources.']);
  if (!dryRun) return status;
  const shown = changes.slice(0, MOST_CHANGES_SHOWN);
  print(shown.map((each) => `would be ${each.outcome}: ${each.source}  ${each.identifier}`));
  if (changes.length > shown.length) print(['and more, of which --json lists the first thousand']);
  return status;
}
