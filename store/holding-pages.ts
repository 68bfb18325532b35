import type { Holding } from '../model/holding.js';
import type { HoldingQuery, Tables } from './backend.js';

/** All that a query finds in one source, `limit` holdings at a time. No page is empty. */
export async function* holdingPages(
  tables: Pick<Tables, 'holdings'>,
  query: Omit<HoldingQuery, 'after' | 'limit'>,
  limit: number,
): AsyncGenerator<Holding[]> {
  for (let after: string | undefined; ;) {
    const page = await tables.holdings({ ...query, after, limit });
    if (page.length === 0) return;
    after = page.at(-1)?.identifier;
    yield page;
  }
}
