import { explain, type Explanation } from '../../curation/explain/explain.js';
import type { Context } from '../context.js';
import { withPublicView } from '../public-view.js';
import { withStore } from '../stores.js';

export function explainRecord(
  identifier: string,
  context: Context<'store' | 'source' | 'oaiSetSourcesPath' | 'oaiSetConfigurablePath'>,
): Promise<Explanation> {
  const { store, source } = context.options;
  return withStore(store, 'read', ({ tables }) =>
    withPublicView(context, (view) => explain(tables, view, { identifier, source })),
  );
}
