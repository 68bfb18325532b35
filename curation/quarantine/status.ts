import { SheafError } from '../../model/errors.js';
import { slicesOf } from '../../model/lists.js';
import { counted, signedBy, type Signed } from '../../model/log.js';
import type { QuarantineStatus } from '../../model/quarantine.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Tables } from '../../store/backend.js';
import { Sources } from '../sources.js';
import { entriesWhere, selectEntries, showEntry, type EntryFilter } from './entries.js';

// Discarding entries, and opening them again.

export type EntryOrder = EntryFilter & Signed;

const STEP = 50;

const CHANGES = {
  discarded: { action: 'discard', verb: 'Discarded' },
  open: { action: 'reopening', verb: 'Reopened' },
} as const;

/** Gives entries a status, logs that for each of their sources, and says how many they were. */
async function changeStatus(
  store: WriteStore,
  order: EntryOrder,
  status: keyof typeof CHANGES,
): Promise<number> {
  const { tables } = store;
  const query = await selectEntries(tables, await Sources.of(tables), order);
  const bySource = new Map<number, { first: string; ids: string[] }>();
  for await (const { id, sourceId, identifier } of entriesWhere(tables, query, order.match)) {
    const chosen = bySource.get(sourceId) ?? { first: identifier ?? id, ids: [] };
    bySource.set(sourceId, chosen);
    chosen.ids.push(id);
  }
  const { action, verb } = CHANGES[status];
  let total = 0;
  for (const [sourceId, { first, ids }] of bySource) {
    let count = 0;
    for (const some of slicesOf(ids, STEP)) {
      const step = { ...query, ids: some };
      count += await store.setQuarantineStatus(step, status, signedBy(order));
    }
    const what = ids.length === 1 ? `the entry of "${first}"` : counted(count, 'entry', 'entries');
    const summary = `${verb} ${what} in the quarantine`;
    if (count > 0) await store.log({ action, summary, sourceId, ...signedBy(order) });
    total += count;
  }
  return total;
}

/** Says how many it closed. */
export function discard(store: WriteStore, order: EntryOrder): Promise<number> {
  return changeStatus(store, order, 'discarded');
}

/**
 * Makes discarded or corrected entries wait for a curator again, and says how many. A correction
 * stays public until it is corrected again.
 */
export async function reopen(store: WriteStore, order: EntryOrder): Promise<number> {
  if (order.status === 'open') {
    throw new SheafError('USAGE', 'only entries that are discarded or resolved can be reopened');
  }
  // Entries that are named need no status. A group is of discarded ones by default.
  const status =
    order.status ?? (order.ids ? await closedStatusOf(store.tables, order) : undefined);
  return changeStatus(store, { ...order, status: status ?? 'discarded' }, 'open');
}

async function closedStatusOf(
  tables: Tables,
  { ids = [], source }: EntryFilter,
): Promise<QuarantineStatus | undefined> {
  const statuses = new Set<QuarantineStatus>();
  for (const id of ids) statuses.add((await showEntry(tables, id, source)).status);
  statuses.delete('open');
  if (statuses.size < 2) return [...statuses][0];
  throw new SheafError('USAGE', 'reopen discarded and corrected entries in two steps');
}
