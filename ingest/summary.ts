import type { Cause } from '../model/quarantine.js';
import { noCounts, type Counts, type RunStatus } from '../model/run.js';

/** What a run reports, and what `--json` prints. */
export interface Summary extends Counts {
  status: Exclude<RunStatus, 'running'>;
  source: string;
  dryRun: boolean;
  /** The partner's advertised total. */
  expected?: number;
  /** Quarantined records, by the cause of their first fault. */
  causes: Partial<Record<Cause, number>>;
  /** Deleted because the partner no longer lists them. They are not among `received`. */
  vanished: number;
  /** Deletions that wait for `--accept-deletions`. */
  held: number;
  /** Media addresses that their rights keep from the public. */
  withheldMedia: number;
  /** Studies that only `--recognise-dois` would put into `openaire_data`. */
  unrecognisedDois: number;
  warnings: string[];
  /** Why it failed. */
  error?: string;
}

export interface Progress {
  counts: Counts;
  /** From 0 to 1, when the size of the whole is known. */
  fraction?: number;
}

/** For a run that could not begin. */
export function failedSummary(source: string, dryRun: boolean, error: string): Summary {
  const nothing = { causes: {}, vanished: 0, held: 0, withheldMedia: 0, unrecognisedDois: 0 };
  return { status: 'failed', source, dryRun, ...noCounts(), ...nothing, warnings: [], error };
}
