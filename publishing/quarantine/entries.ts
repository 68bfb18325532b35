import type { Signed } from '../../model/log.js';
import type { QuarantineEntry, QuarantineStatus } from '../../model/quarantine.js';
import type { QuarantineQuery, Tables, Transaction } from '../../store/backend.js';
import type { Recorder } from '../unit-of-work.js';

export const currentRevision = async (tables: Tables): Promise<number> =>
  (await tables.settings()).quarantineRevision ?? 0;

/** Saves entries, and keeps the quarantine's revision at or above each of theirs. */
export async function putEntries(tx: Transaction, entries: QuarantineEntry[]): Promise<void> {
  await tx.putQuarantine(entries);
  const settings = await tx.settings();
  const highest = entries.reduce((most, { revision }) => Math.max(most, revision), 0);
  if (highest > (settings.quarantineRevision ?? 0)) {
    await tx.putSettings({ ...settings, quarantineRevision: highest });
  }
}

/** Gives this status to the entries that the query finds now, and says how many they were. */
export async function setStatus(
  tx: Transaction,
  query: QuarantineQuery,
  status: QuarantineStatus,
  signed?: Signed,
): Promise<number> {
  const closedBy = status === 'open' ? undefined : { ...signed, at: tx.now };
  const revision = (await currentRevision(tx)) + 1;
  const entries = await tx.quarantine(query);
  await putEntries(
    tx,
    entries.map((entry) => ({ ...entry, status, revision, closedBy })),
  );
  return entries.length;
}

/** Closes entries whose records the partner no longer lists. One that nothing could find is removed. */
export async function unlist(
  tx: Transaction,
  ids: readonly string[],
  recorder: Recorder | undefined,
): Promise<void> {
  const revision = (await currentRevision(tx)) + 1;
  const kept: QuarantineEntry[] = [];
  const removed: string[] = [];
  for (const entry of await tx.quarantine({ ids })) {
    const isKept = entry.identifier !== undefined;
    const after = isKept ? ({ ...entry, status: 'unlisted', revision } as const) : undefined;
    await recorder?.entryReplaced(entry.id, entry, after);
    if (after) kept.push(after);
    else removed.push(entry.id);
  }
  await tx.removeQuarantine(removed);
  await putEntries(tx, kept);
}
