import type { Holding } from '../../model/holding.js';
import type { EntryChange, KeptRun, UndoProgress } from '../../model/kept-run.js';
import { isDefined } from '../../model/lists.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import { currentRevision, putEntries } from '../quarantine/entries.js';
import type { UnitOfWork } from '../unit-of-work.js';
import { stateOf } from './recorder.js';
import { predates } from './restore.js';
import { latestVersions } from './undone-versions.js';

/**
 * Puts back the entries that one step replaced, after all holdings have been restored. An entry
 * stays if a curator or a later run has changed it, or if it says why its record is kept closed.
 */
export async function restoreQuarantine(
  work: UnitOfWork,
  { id: runId, sourceId }: KeptRun,
  changes: EntryChange[],
  progress: UndoProgress,
): Promise<void> {
  const { tx } = work;
  if (changes.length === 0) return;
  const stored = await tx.quarantine({ ids: changes.map(({ id }) => id) });
  const entries = new Map(stored.map((entry) => [entry.id, entry]));
  const named = [...stored, ...changes.map(({ before }) => before)];
  const identifiers = named.map((entry) => entry?.identifier).filter(isDefined);
  await work.loadHoldings(identifiers.map((identifier) => ({ sourceId, identifier })));
  const holdingOf = (identifier: string | undefined): Holding | undefined =>
    identifier === undefined ? undefined : work.holding({ sourceId, identifier });

  const revision = (await currentRevision(tx)) + 1;
  const restored: QuarantineEntry[] = [];
  const removed: string[] = [];
  for (const { id, before, after } of changes) {
    const current = entries.get(id);
    if (stateOf(current) !== after) continue;
    const holding = holdingOf((current ?? before)?.identifier);
    if (holding && (!predates(holding, runId) || (current && holding.refusedFor))) continue;
    if (before) restored.push({ ...before, revision });
    else removed.push(id);
    progress.entries++;
    if (!holding || !current || current.isStored || current.rawHash === before?.rawHash) continue;
    const versions = latestVersions([current.rawHash], holding.undone?.versions);
    work.put({ ...holding, undone: { runId, ...holding.undone, versions } });
  }
  await tx.removeQuarantine(removed);
  await putEntries(tx, restored);
  await work.flush();
}
