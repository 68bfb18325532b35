import type { Cause } from '../../model/quarantine.js';
import { noCounts, OUTCOMES, type Counts, type RunStatus } from '../../model/run.js';

/** What a run reports, and what `--json` prints. */
export interface Summary extends Counts {
  status: Exclude<RunStatus, 'running'>;
  source: string;
  dryRun: boolean;
  /** The source is a draft, so nothing of this is public. */
  draft?: true;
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

/** Several sources' runs as one, whose `source` is `*`. */
export interface Summaries extends Summary {
  sources: Summary[];
}

export function emptySummary(source: string, dryRun: boolean): Summary {
  const nothing = { causes: {}, vanished: 0, held: 0, withheldMedia: 0, unrecognisedDois: 0 };
  return { status: 'complete', source, dryRun, ...noCounts(), ...nothing, warnings: [] };
}

/** For a run that could not begin. */
export function failedSummary(source: string, dryRun: boolean, error: string): Summary {
  return { ...emptySummary(source, dryRun), status: 'failed', error };
}

const SUMMED = [
  'received',
  ...OUTCOMES,
  'vanished',
  'held',
  'withheldMedia',
  'unrecognisedDois',
] as const;

/** The worst status and the summed counts. Of several sources, each warning and error names its own. */
export function combine(sources: Summary[], dryRun: boolean): Summaries {
  const total = emptySummary('*', dryRun);
  const errors: string[] = [];
  for (const each of sources) {
    const named = (text: string): string => (sources.length > 1 ? `${each.source}: ${text}` : text);
    for (const key of SUMMED) total[key] += each[key];
    for (const [cause, count] of Object.entries(each.causes) as [Cause, number][]) {
      total.causes[cause] = (total.causes[cause] ?? 0) + count;
    }
    total.warnings.push(...each.warnings.map(named));
    if (each.error !== undefined) errors.push(named(each.error));
    if (each.status !== 'complete' && total.status !== 'failed') total.status = each.status;
  }
  return { ...total, error: errors.join('; ') || undefined, sources };
}
