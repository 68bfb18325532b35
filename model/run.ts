import type { Seconds } from './time.js';

export const OUTCOMES = [
  'created',
  'updated',
  'unchanged',
  'deleted',
  'quarantined',
  'skipped',
] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** The outcomes add up to `received`. The stored runs of store format 1 lack `skipped`. */
export type Counts = Record<'received' | Outcome, number>;

export function noCounts(): Counts {
  return {
    received: 0,
    created: 0,
    updated: 0,
    unchanged: 0,
    deleted: 0,
    quarantined: 0,
    skipped: 0,
  };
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

/** Why a run was partial: it refused records, missed some, or held deletions or a rule's skips. */
export type Shortfall = 'quarantine' | 'gaps' | 'deletions' | 'skips';

export interface Run {
  id: number;
  sourceId: number;
  kind: 'import' | 'harvest' | 'reprocess';
  status: RunStatus;
  startedAt: Seconds;
  /** The last commit, or the end. */
  updatedAt: Seconds;
  counts: Counts;
  /** The run that began the unfinished list which this one went on with. */
  continues?: number;
  /** The partner's advertised total. */
  expected?: number;
  /** Of a partial run. Store format 1 did not record it. */
  shortfalls?: Shortfall[];
  warnings: string[];
  error?: string;
}

/** The error of a run that was asked to stop. */
export const STOPPED = 'stopped at a checkpoint; run the same command to go on';
/** The error of a run that could not say how it ended. */
export const DIED = 'the process ended in the middle of the run';

/** Where an adapter has got to in a partner's records. */
export interface Cursor {
  /** The name of the adapter that wrote it. No other is given it. */
  adapter: string;
  /** JSON that only this adapter understands. */
  value: unknown;
  /** How many records of an unfinished list have been read. */
  resumesAfter?: number;
}

/** What a source remembers of its runs. */
export interface Checkpoint {
  /** It is committed together with the records before it. */
  cursor?: Cursor;
  /** The partner at this URL has asked to be left alone until then. */
  pause?: { url: string; until: Seconds };
  /** The start of the last full run that reached its end, or else of the first run that did. */
  fullAt?: Seconds;
  /** The pass of a complete list whose deletions are held. */
  heldPass?: number;
  /** The finding aids whose missing components were held. */
  heldRoots?: string[];
  /** It is set as an import begins, and dropped if anything but a run changes the source's holdings. */
  lastImport?: { runId: number; repeat?: RepeatedImport };
}

/** What importing the same files once more would report. It would change nothing. */
export interface RepeatedImport {
  /** Of the files, the source's settings and the versions of the code that reads them. */
  digest: string;
  /** When an embargo or a licence in the files begins or ends. */
  until?: Seconds;
  counts: Counts;
  withheldMedia: number;
  unrecognisedDois: number;
  warnings: string[];
}
