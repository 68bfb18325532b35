import type { RunControls } from '../app/runs/controls.js';
import { progressDisplay } from './progress.js';
import { compileLess, keepHeapSmallWhenNeeded } from './runtime-tuning.js';

/** The first Ctrl-C or SIGTERM asks for a stop at a checkpoint. A second ends the process at once. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  // A child of `sheaf serve` loses its channel when the server ends, also by being killed.
  process.once('disconnect', () => controller.abort());
  if (process.send && !process.connected) controller.abort();
  return controller.signal;
}

/** Makes this process ready for a run: progress goes to standard error, and signals stop it. */
export function prepareRun(): RunControls {
  keepHeapSmallWhenNeeded();
  compileLess();
  return { stopSignal, progressDisplay };
}
