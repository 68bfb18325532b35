import type { Reviews } from '../../curation/review.js';
import type { Outcome } from '../command.js';
import { print } from '../print.js';
import { printSummary } from '../summary.js';

const MOST_CHANGES_SHOWN = 50;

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
