import { publicUrl } from '../../model/public-url.js';
import { STOPPED, type Checkpoint, type Run } from '../../model/run.js';
import type { SourceSettings } from '../../model/source.js';
import type { Seconds } from '../../model/time.js';

/** A source with a longer interval is tried again this soon after a failure. */
const AFTER_FAILURE: Seconds = 3600;

/** A writer takes a moment to start, so it starts this long before an embargo ends. */
export const HEAD_START: Seconds = 2;

interface History {
  /** The last import or harvest. */
  last?: Pick<Run, 'status' | 'startedAt' | 'error'>;
  checkpoint?: Checkpoint;
  /** When this server last started a run of the source, which may have left no trace. */
  triedAt?: Seconds;
}

/** The run that a source is due for, if any. Times come from the store, so a restart changes none. */
export function dueRun(
  { every, fullEvery, url }: SourceSettings,
  { last, checkpoint = {}, triedAt }: History,
  now: Seconds,
): 'full' | 'incremental' | undefined {
  const interval = Math.min(every ?? Infinity, fullEvery ?? Infinity);
  const { pause, fullAt = -Infinity } = checkpoint;
  if (interval === Infinity || (pause && pause.url === publicUrl(url) && now < pause.until))
    return undefined;
  const isFullDue = fullEvery !== undefined && now >= fullAt + fullEvery;
  const kind = isFullDue || every === undefined ? 'full' : 'incremental';
  const wasCutShort = last?.status === 'running' || last?.error === STOPPED;
  if (wasCutShort && triedAt === undefined) return kind;

  const startedAt = last?.startedAt ?? -Infinity;
  const hasSucceeded =
    (last?.status === 'complete' || last?.status === 'partial') && startedAt >= (triedAt ?? 0);
  if (hasSucceeded) return isFullDue || now >= startedAt + interval ? kind : undefined;
  return now >= Math.max(startedAt, triedAt ?? -Infinity) + Math.min(interval, AFTER_FAILURE)
    ? kind
    : undefined;
}
