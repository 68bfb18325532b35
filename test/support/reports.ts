import { recordsAsPublished } from '../../publishing/drafts/as-published.js';
import { makeReport } from '../../reports/report.js';

/** The report on a source of a store from `newStore`, or the report for a portal. */
export async function reportOf({ writer: { tables } }, name = 'partner', portal?) {
  const source = (await tables.sources()).find((each) => each.name === name);
  return makeReport({ tables, source, records: recordsAsPublished(tables, source) }, portal);
}
