import type { Sets } from '../sets/sets.js';
import { openSets } from '../sets/open-sets.js';
import { openReadStore } from '../store/open.js';
import type { ReadStore } from '../store/read-store.js';
import type { Context } from './context.js';

/** Works with the store and the sets as a server would read them, and closes both afterwards. */
export async function withPublicView<Result>(
  { options, logger }: Context<'store' | 'oaiSetSourcesPath' | 'oaiSetConfigurablePath'>,
  work: (view: { store: ReadStore; sets: Sets }) => Promise<Result>,
): Promise<Result> {
  const sets = await openSets({
    sourcesPath: options.oaiSetSourcesPath,
    configurablePath: options.oaiSetConfigurablePath,
    logger,
  });
  const store = await openReadStore(options.store);
  try {
    return await work({ store, sets });
  } finally {
    sets.close();
    await store.close();
  }
}
