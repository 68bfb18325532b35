import { Sources } from '../curation/sources.js';
import type { Report } from '../model/report.js';
import { noCounts } from '../model/run.js';
import { recordsAsPublished } from '../publishing/drafts/as-published.js';
import { makeReport } from '../reports/report.js';
import type { Context } from './context.js';
import type { ProgressDisplay } from './runs/controls.js';
import { withStore } from './stores.js';

export { reportAsPage } from '../reports/page/page.js';
export { reportAsText } from '../reports/text.js';

async function* withProgress<Item>(
  pages: AsyncIterable<Item[]>,
  total: number,
  display: ProgressDisplay,
): AsyncGenerator<Item[]> {
  let received = 0;
  try {
    for await (const page of pages) {
      received += page.length;
      display.show({
        counts: { ...noCounts(), received },
        fraction: Math.min(received / total, 1),
      });
      yield page;
    }
  } finally {
    display.clear();
  }
}

/** Reads without writing. */
export function reportOn(
  name: string,
  { options }: Context<'store' | 'for'>,
  display: ProgressDisplay,
): Promise<Report> {
  return withStore(options.store, 'read', async ({ tables }) => {
    const source = (await Sources.of(tables)).named(name);
    const total = await tables.countHoldings({ sourceId: source.id, live: true });
    const records = withProgress(recordsAsPublished(tables, source), total, display);
    return makeReport({ tables, source, records }, options.for);
  });
}
