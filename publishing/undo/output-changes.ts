import { distinct } from '../../model/lists.js';
import type { BatchChanges } from '../batch-changes.js';

/**
 * A record whose content came as it was stored can still change: with the source's settings, or
 * with the unit above it. Only its public body shows how. Call this before the batch is published,
 * and what it gives after.
 */
export async function watchOutput({
  work,
  batch: { sourceId },
  provisional,
}: BatchChanges): Promise<(restamped: ReadonlySet<string>) => Promise<void>> {
  const { tx, recorder } = work;
  if (!recorder || provisional.length === 0) return () => Promise.resolve();
  const ids = distinct(provisional.map(([, id]) => id));
  const bodies = await tx.bodies(ids);
  const watched = ids.flatMap((id, at) => {
    const holding = work.holdingsOf(id).find((each) => each.sourceId === sourceId);
    const stored = holding && work.storedVersionOf(holding);
    // The recorder counts one that comes back when its holding is written.
    if (!holding || stored?.deleted !== false) return [];
    const isReinterpreted = stored.policyDigest !== holding.policyDigest;
    return { id, identifier: holding.identifier, before: bodies[at], isReinterpreted };
  });
  return async (restamped) => {
    const changed = watched.filter(({ id }) => restamped.has(id));
    const after = changed.length > 0 ? await tx.bodies(changed.map(({ id }) => id)) : [];
    for (const [at, { identifier, before, isReinterpreted }] of changed.entries()) {
      await recorder.outputChanged(identifier, [before, after[at]], isReinterpreted);
    }
  };
}
