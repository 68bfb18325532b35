import type { Tables, Transaction } from '../../store/backend.js';

/** While it stays the same, a preview of the draft is still true. */
export async function draftRevisionOf(tables: Tables, sourceId: number): Promise<number> {
  return (await tables.settings()).draftRevisions?.[sourceId] ?? 0;
}

export async function raiseDraftRevisions(
  tx: Transaction,
  sourceIds: ReadonlySet<number>,
): Promise<void> {
  if (sourceIds.size === 0) return;
  const settings = await tx.settings();
  const draftRevisions = { ...settings.draftRevisions };
  for (const id of sourceIds) draftRevisions[id] = (draftRevisions[id] ?? 0) + 1;
  await tx.putSettings({ ...settings, draftRevisions });
}
