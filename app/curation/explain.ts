import { explain, type Explanation } from '../../curation/explain/explain.js';
import { openSets } from '../../sets/open-sets.js';
import { openReadStore } from '../../store/open.js';
import type { Context } from '../context.js';
import { withStore } from '../stores.js';

export function explainRecord(
  identifier: string,
  { options, logger }: Context<'store' | 'source' | 'oaiSetSourcesPath' | 'oaiSetConfigurablePath'>,
): Promise<Explanation> {
  return withStore(options.store, 'read', async ({ tables }) => {
    const sets = await openSets({
      sourcesPath: options.oaiSetSourcesPath,
      configurablePath: options.oaiSetConfigurablePath,
      namedSources: true,
      logger,
    });
    const store = await openReadStore(options.store);
    try {
      return await explain(tables, { store, sets }, { identifier, source: options.source });
    } finally {
      sets.close();
      await store.close();
    }
  });
}
