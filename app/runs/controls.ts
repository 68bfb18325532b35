import type { Progress } from '../../ingest/run/summary.js';

export interface ProgressDisplay {
  show: (progress: Progress) => void;
  clear: () => void;
}

/** How the caller of a run follows it and stops it. */
export interface RunControls {
  /** Asked for once, when the run is able to stop at a checkpoint. */
  stopSignal(): AbortSignal;
  progressDisplay(name: string): ProgressDisplay;
}
