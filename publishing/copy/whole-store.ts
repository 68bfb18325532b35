import { SheafError } from '../../model/errors.js';
import type { Backend, Slice, Transaction } from '../../store/backend.js';
import { putEntries } from '../quarantine/entries.js';
import { restoreTokens } from '../tokens.js';

// Filling a new store, from another of ours or from a DocStore.

/** No source has this id, so its lease can stand for the whole store during a copy. */
export const WHOLE_STORE = 0;

/**
 * Readies an empty store, or one that an interrupted copy left, for `commitCopies`. Nothing else
 * opens it until the returned function has been called.
 */
export async function beginCopy(backend: Backend): Promise<() => Promise<void>> {
  const lease = await backend.lease(WHOLE_STORE);
  if (!lease) throw new SheafError('CONFLICT', 'another copy into this store is running');
  const mark = (incomplete: boolean): Promise<void> =>
    backend.transact(async (tx) => {
      const settings = await tx.settings();
      if (incomplete && !settings.incomplete && (await tx.sources()).length > 0) {
        throw new SheafError('CONFLICT', 'the store is not empty; copy into a new one');
      }
      await tx.putSettings({ ...settings, incomplete });
    });
  await mark(true);
  await backend.clear();
  return async () => {
    await mark(false);
    await lease.release();
  };
}

/** Takes a slice of another store as it is, between `beginCopy` and its end. */
export async function restoreSlice(backend: Backend, slice: Slice): Promise<void> {
  const step = async (tx: Transaction): Promise<void> => {
    for (const source of slice.sources ?? []) await tx.putSource(source);
    await tx.putHoldings(slice.holdings ?? []);
    await tx.putRecords(slice.records?.map((each) => ({ ...each, previous: undefined })) ?? []);
    const { earlierParts } = slice;
    if (earlierParts) await tx.addEarlierParts(earlierParts.rootId, earlierParts.parts);
    for (const ruling of slice.rulings ?? []) await tx.putRuling(ruling);
    for (const entry of slice.log ?? []) await tx.putLogEntry(entry);
    if (slice.tokens) await restoreTokens(tx, slice.tokens);
    await putEntries(tx, slice.quarantine ?? []);
    for (const run of slice.runs ?? []) await tx.putRun(run);
    for (const run of slice.keptRuns ?? []) await tx.putKeptRun(run);
    for (const each of slice.runSteps ?? []) await tx.putRunStep(each);
  };
  await backend.transact(step, { sourceId: WHOLE_STORE });
}
