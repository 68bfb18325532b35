import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with memory to spare, V8 lets the heap grow to four times what is alive before it
 * collects. Little stays alive here, so collecting sooner is cheap. V8 reads this flag anew after
 * each collection, which is why it still works in a running process.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=60');
}
