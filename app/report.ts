import { Sources } from '../curation/find.js';
import type { Report } from '../model/report.js';
import { recordsAsPublished } from '../publishing/drafts/as-published.js';
import { makeReport } from '../reports/report.js';
import type { Context } from './context.js';
import { withStore } from './stores.js';

export { reportAsPage } from '../reports/page/page.js';
export { reportAsText } from '../reports/text.js';

/** Reads without writing. */
export function reportOn(name: string, { options }: Context<'store' | 'for'>): Promise<Report> {
  return withStore(options.store, 'read', async ({ tables }) => {
    const source = (await Sources.of(tables)).named(name);
    return makeReport({ tables, source, records: recordsAsPublished(tables, source) }, options.for);
  });
}
