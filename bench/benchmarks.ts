import type { Benchmark } from './frame.js';
import { exportMemory, search } from './search.js';
import { startUp } from './start-up.js';

/** By the name that picks one on the command line, in the order of the table. */
export const BENCHMARKS: Record<string, Benchmark> = {
  'start-up': startUp,
  search,
  export: exportMemory,
};
