import type { Outcome } from '../../model/run.js';
import { identifierOf, type Entry } from '../../store/entries.js';
import type { Destination } from '../destination.js';
import { Intake, type IntakeOptions } from '../intake.js';
import { combine, type Summaries, type Summary } from '../summary.js';

const MOST_CHANGES = 1000;

/** No list of a partner's is read, so this pass is none that a holding was seen in. */
const NO_PASS = -1;

export interface Change {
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
export type Reviews = Review & Summaries;

const hasWaited = (entry: Entry): boolean => entry.type !== 'record' || entry.arrived !== undefined;

/** A run over what the store already has, which notes the records that it changes. */
export async function review(
  destination: Destination,
  options: IntakeOptions,
  work: (intake: Intake) => Promise<void>,
): Promise<Review> {
  const changes: Change[] = [];
  const commit: Destination['commit'] = async (batch) => {
    const result = await destination.commit(batch);
    batch.entries.forEach((entry, index) => {
      const { outcome = 'unchanged' } = result.verdicts[index] ?? {};
      if (outcome === 'unchanged' || (outcome === 'quarantined' && hasWaited(entry))) return;
      if (changes.length === MOST_CHANGES) return;
      changes.push({ source: destination.name, identifier: identifierOf(entry) ?? '', outcome });
    });
    return result;
  };
  const intake = new Intake({ ...destination, commit }, options);
  Object.assign(intake.terms, { pass: NO_PASS, reprocess: true });
  const summary = await intake.conduct(async () => {
    await work(intake);
    await intake.settle();
  });
  return { ...summary, changes };
}

export function combineReviews(reviews: (Summary & Partial<Review>)[], dryRun: boolean): Reviews {
  const changes = reviews.flatMap((each) => each.changes ?? []).slice(0, MOST_CHANGES);
  const sources = reviews.map((each) => ({ ...each, changes: undefined }));
  return { ...combine(sources, dryRun), changes };
}
