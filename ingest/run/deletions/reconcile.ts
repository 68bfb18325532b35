import { hasParts, type Holding } from '../../../model/holding.js';
import { entryIdFor } from '../../../publishing/quarantine/ids.js';
import { staysUnlisted } from '../../../publishing/undo/undone-versions.js';
import type { WriteStore } from '../../../publishing/write-store.js';
import { holdingPages } from '../../../store/holding-pages.js';
import { amendCheckpoint, type BatchWriter } from '../batch-writer.js';
import type { Ingestion } from '../ingestion.js';
import { STAYS_UNDONE } from '../tally.js';
import { isLargeDrop, isOverAFifth } from './large-drop.js';

const STEP = 500;

/** Live holdings that the pass did not include. A quarantined record counts as seen. */
async function* vanished(
  ingestion: Ingestion,
  store: WriteStore,
  sourceId: number,
  onUndone?: (holding: Holding) => void,
): AsyncGenerator<Holding[]> {
  const { pass, acceptUndone } = ingestion.terms;
  const { arrived } = ingestion.writer;
  const notSeenIn = arrived ? undefined : pass;
  const query = { sourceId, root: null, live: true, notSeenIn } as const;
  for await (const unseen of holdingPages(store.tables, query, STEP)) {
    const ids = unseen.map(({ identifier }) => entryIdFor(sourceId, identifier));
    const entries = arrived ? [] : await store.tables.quarantine({ ids });
    const seen =
      arrived ??
      new Set(entries.filter((each) => each.seen === pass).map((each) => each.identifier));
    const gone = unseen.filter(({ identifier }) => !seen.has(identifier));
    const isUndone = (holding: Holding): boolean => !acceptUndone && staysUnlisted(holding);
    for (const holding of gone.filter(isUndone)) onUndone?.(holding);
    yield gone.filter((holding) => !isUndone(holding));
  }
}

/** After a pass over a partner's whole list: deletes what it no longer has. A `doubt` holds that back. */
export async function reconcile(ingestion: Ingestion, doubt?: string): Promise<void> {
  const { store, source, dryRun, run } = ingestion.writer;
  if (!store || !source) return;
  const { tally, terms } = ingestion;
  const sourceId = source.id;
  let [gone, components] = [0, 0];
  const onUndone = ({ identifier }: Holding): void => tally.notes.warn(STAYS_UNDONE, identifier);
  for await (const holdings of vanished(ingestion, store, sourceId, onUndone)) {
    gone += holdings.length;
    for (const { identifier: root } of holdings.filter(hasParts)) {
      components += await store.tables.countHoldings({ sourceId, root, live: true });
    }
  }
  const were = `${gone} of the stored records ${gone === 1 ? 'was' : 'were'} not in the list`;
  if (tally.hasGaps) {
    if (gone > 0) tally.notes.warn(`${were}, but it was not read whole, so none was deleted`);
    return;
  }
  // Measured against what there was, so that a list under all new identifiers is held too.
  const live = await store.tables.countHoldings({ sourceId, root: null, live: true });
  const before = Math.max(live - (dryRun ? 0 : tally.newRecords), gone);
  const allLive = await store.tables.countHoldings({ sourceId, live: true });
  const allBefore = allLive - (dryRun ? 0 : tally.newRecords + tally.newComponents);
  const isLarge = isLargeDrop(gone, before);
  const isLargeWithComponents = isOverAFifth(gone + components, allBefore);
  if (
    gone > 0 &&
    !terms.acceptDeletions &&
    (doubt !== undefined || tally.hasUnknown || isLarge || isLargeWithComponents)
  ) {
    let why = `that is a large drop from ${before}`;
    if (tally.hasUnknown) why = 'a broken record hid its identifier';
    else if (doubt !== undefined) why = doubt;
    else if (!isLarge)
      why = `with ${components} components, that is a large drop from ${allBefore}`;
    tally.held += gone + components;
    tally.notes.warn(
      `${were}; ${why}, so they are held. Run again with --accept-deletions to delete them`,
    );
    await amendCheckpoint(ingestion.writer, (stored) => ({ ...stored, heldPass: terms.pass }));
    return;
  }
  tally.vanished += gone + components;
  if (dryRun) return;
  for await (const holdings of vanished(ingestion, store, sourceId)) {
    if (holdings.length > 0) await store.withdraw(holdings, run);
  }
  await unlistEntries(ingestion.writer, terms.pass, (seen) => seen !== terms.pass);
  if (source.checkpoint?.heldPass === undefined) return;
  await amendCheckpoint(ingestion.writer, (stored) => ({ ...stored, heldPass: undefined }));
}

/** What is no longer in the list no longer needs a curator. */
export async function unlistEntries(
  { store, source, run }: BatchWriter,
  pass: number,
  isMissing: (seen: number) => boolean,
): Promise<void> {
  if (!store || !source) return;
  for (const status of ['open', 'resolved', 'discarded'] as const) {
    const query = { sourceId: source.id, status, notSeenIn: pass, limit: 100 };
    for (let after: string | undefined; ;) {
      const page = await store.tables.quarantine({ ...query, after });
      if (page.length === 0) break;
      after = page.at(-1)?.id;
      const ids = page.filter(({ seen }) => isMissing(seen)).map(({ id }) => id);
      if (ids.length > 0) await store.unlist(ids, run);
    }
  }
}
