import { createRequire } from 'node:module';

/**
 * Gives a function that loads a package on its first call, so that only those who use it wait for
 * it.
 */
export function lazyRequire(name: string): () => unknown {
  let loaded: unknown;
  return () => (loaded ??= createRequire(import.meta.url)(name) as unknown);
}
