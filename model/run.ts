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

/** The error of a run that was asked to stop. */
export const STOPPED = 'stopped at a checkpoint; run the same command to go on';
/** The error of a run that could not say how it ended. */
export const DIED = 'the process ended in the middle of the run';

/** A partner's list, as far as it has been committed. */
export interface ListPosition {
  from?: string;
  until?: string;
  /** The operator chose the window, so it says nothing about the next one. */
  byHand: boolean;
  /** The id of the run that began it. */
  pass: number;
  /** For the next page; absent before the first. */
  token?: string;
  /** The first page's. */
  responseDate?: Seconds;
  pages: number;
  /** Records so far, and the most that the partner has advertised. */
  listed: number;
  expected?: number;
  /** The source's live records when it began, against which a drop is measured. */
  liveBefore: number;
  /** A broken record hid its identifier. */
  hasUnknown: boolean;
}

/** Where a source's harvesting stands. It is committed together with each page. */
export interface Checkpoint {
  /** The URL, prefix and set that `since` and `list` are about. */
  scope?: string;
  /** By the partner's clock, when the last list that was read to its end began. */
  since?: Seconds;
  /** A list that has not been read to its end. */
  list?: ListPosition;
  /** The partner at this URL has asked to be left alone until then. */
  pause?: { url: string; until: Seconds };
  /** The start of the last full run that reached its end, or else of the first run that did. */
  fullAt?: Seconds;
}
