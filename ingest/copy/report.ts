import type { Rejection } from '../../model/quarantine.js';
import { addOutcomes, noCounts, type Outcome } from '../../model/run.js';
import { Notes } from '../run/notes.js';
import { emptySummary, type Progress, type Summary } from '../run/summary.js';

/** What a copy has done so far. */
export class CopyReport {
  /** How many documents there are, where that is known. */
  expected?: number;
  /** About single documents. */
  readonly notes = new Notes();
  /** About the whole, so no number of notes pushes them out. */
  readonly warnings: string[] = [];
  private counts = noCounts();
  private readonly causes: Summary['causes'] = {};

  constructor(
    private readonly name: string,
    private readonly onProgress?: (progress: Progress) => void,
  ) {}

  committed(outcomes: readonly Outcome[]): void {
    const counts = (this.counts = addOutcomes(this.counts, outcomes));
    const fraction = this.expected ? Math.min(counts.received / this.expected, 1) : undefined;
    this.onProgress?.({ counts, fraction });
  }

  quarantined({ faults: [{ cause, message }], place }: Rejection): void {
    this.causes[cause] = (this.causes[cause] ?? 0) + 1;
    this.notes.warn(`quarantined: ${message}`, place);
    this.committed(['quarantined']);
  }

  summary(error?: string): Summary {
    const { counts, causes, expected } = this;
    const ending = counts.quarantined > 0 ? 'partial' : 'complete';
    return {
      ...emptySummary(this.name, false),
      ...counts,
      status: error === undefined ? ending : 'failed',
      expected,
      causes,
      warnings: [...this.warnings, ...this.notes.lines()],
      error,
    };
  }
}
