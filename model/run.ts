import type { Seconds } from './time.js';

export const OUTCOMES = ['created', 'updated', 'unchanged', 'deleted', 'quarantined'] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** The five outcomes add up to `received`. */
export type Counts = Record<'received' | Outcome, number>;

export function noCounts(): Counts {
  return { received: 0, created: 0, updated: 0, unchanged: 0, deleted: 0, quarantined: 0 };
}

export function addOutcomes(counts: Counts, outcomes: readonly (Outcome | undefined)[]): Counts {
  const sum = { ...counts };
  for (const outcome of outcomes) {
    if (!outcome) continue;
    sum.received++;
    sum[outcome]++;
  }
  return sum;
}

/** `partial` reached the end, but something was quarantined, held or unreadable. */
export type RunStatus = 'running' | 'complete' | 'partial' | 'failed';

export interface Run {
  id: number;
  sourceId: number;
  kind: 'import' | 'harvest' | 'reprocess';
  status: RunStatus;
  startedAt: Seconds;
  /** The last commit, or the end. */
  updatedAt: Seconds;
  counts: Counts;
  /** The partner's advertised total. */
  expected?: number;
  warnings: string[];
  error?: string;
}

/** Where a source's harvesting stands. It is committed together with each page. */
export interface Checkpoint {
  /** The `from` of the next incremental run. */
  nextFrom?: string;
}
