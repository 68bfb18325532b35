import type { BatchChanges } from '../batch-changes.js';
import type { RecordEntry, StoredEntry, Verdict } from '../batch.js';
import { accept, confirm, copyOf, isKnown } from './accept.js';
import { reconsider } from './reconsider.js';

// How a record that a rule skips is committed. Its holding is stored like any other, and marked.

export function isSkippedByRule(entry: RecordEntry | StoredEntry): boolean {
  // A worker prepares no record that is skipped.
  if (entry.type === 'record' && entry.prepared) return false;
  const { reading } = entry.type === 'stored' ? entry.interpretation : entry;
  return reading?.skippedBy !== undefined;
}

/** `asUsual` commits the entry as if no rule skipped it. */
export async function skip(
  changes: BatchChanges,
  entry: RecordEntry | StoredEntry,
  asUsual: () => Verdict | Promise<Verdict>,
): Promise<Verdict> {
  const { identifier } = entry;
  const isRecord = entry.type === 'record';
  const stored =
    changes.stored(identifier) ?? (isRecord ? copyOf(changes, changes.arrival(entry)) : undefined);
  const wasSkipped = stored?.isSkipped === true;
  const { newSkips = 'held' } = changes.batch;
  if (stored && !stored.deleted && !wasSkipped && newSkips !== 'accepted') {
    if (newSkips === 'held') return asUsual();
    // Without its new version, the end of its finding aid would take a component for gone.
    if (isRecord && entry.part) await asUsual();
    return { deferred: true, isNewSkip: true };
  }
  let verdict: Verdict;
  if (!isRecord) verdict = await reconsider(changes, { ...entry, refusal: undefined }, true);
  else if (isKnown(changes, entry, true)) verdict = confirm(changes, entry);
  else verdict = await accept(changes, entry, true);
  // Another version under its identifier may have won.
  if (!changes.stored(identifier)?.isSkipped) return verdict;
  return { outcome: 'skipped', note: verdict.note, wasSkipped };
}
