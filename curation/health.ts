import type { RunReport, SourceStatus } from '../ingest/run/status.js';
import { distinct } from '../model/lists.js';
import { counted } from '../model/log.js';
import { isInForce } from '../model/ruling.js';
import type { Shortfall } from '../model/run.js';
import { currentTime } from '../model/time.js';
import type { Tables } from '../store/backend.js';
import { Sources } from './sources.js';

// How a source stands now, and why.

export interface Health {
  health: 'never-run' | 'running' | 'healthy' | 'partial' | 'failing';
  /** What makes it partial, in plain words. */
  reasons: string[];
}

function shortfallsOf({ status, shortfalls, counts }: RunReport): Shortfall[] {
  if (status !== 'partial') return [];
  return shortfalls ?? [counts.quarantined > 0 ? 'quarantine' : 'gaps'];
}

/** A partial run counts only for as long as what it left is unsettled. */
export function healthOf({ runs, held, quarantined, startError }: SourceStatus): Health {
  const latest = runs.find(({ kind }) => kind !== 'reprocess');
  const shortfalls = latest ? shortfallsOf(latest) : [];
  const reasons = [
    held > 0 && `${counted(held, 'deletion is', 'deletions are')} held.`,
    shortfalls.includes('quarantine') &&
      quarantined > 0 &&
      `${counted(quarantined, 'record waits', 'records wait')} in the quarantine.`,
    shortfalls.includes('gaps') && 'The last run could not take everything in: see its warnings.',
    runs[0]?.shortfalls?.includes('skips') === true &&
      'Its rules would skip many published records, which is held: see the last run’s warnings.',
  ].filter((reason) => reason !== false);
  if (latest?.status === 'running') return { health: 'running', reasons };
  if (startError !== undefined || latest?.status === 'failed' || latest?.status === 'died') {
    return { health: 'failing', reasons };
  }
  if (reasons.length > 0) return { health: 'partial', reasons };
  return { health: latest ? 'healthy' : 'never-run', reasons };
}

/** By source name: its live records that have a takedown or an embargo of their own in force. */
export async function countHiddenByRulings(tables: Tables): Promise<Map<string, number>> {
  const sources = await Sources.of(tables);
  const now = currentTime();
  const hiding = (await tables.rulings()).filter(
    (ruling) => ['takedown', 'embargo'].includes(ruling.kind) && isInForce(ruling, now),
  );
  const counts = new Map<string, number>();
  for (const holding of await tables.holdingsOf(distinct(hiding.map((each) => each.recordId)))) {
    const { name } = sources.numbered(holding.sourceId);
    if (!holding.deleted && !holding.isSkipped) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}
