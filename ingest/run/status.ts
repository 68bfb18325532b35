import { publicUrl } from '../../model/public-url.js';
import type { Cause } from '../../model/quarantine.js';
import { DIED, noCounts, type Run, type RunStatus } from '../../model/run.js';
import {
  awaitsPublication,
  type Presentation,
  type Source,
  type SourceSettings,
} from '../../model/source.js';
import { currentTime, type Seconds } from '../../model/time.js';
import type { WriteStore } from '../../publishing/write-store.js';
import { countHeldDeletions } from './deletions/held.js';

export interface RunReport extends Omit<Run, 'status' | 'sourceId'> {
  /** `died`: it is stored as running, but its process is gone. */
  status: RunStatus | 'died';
}

/** How a source's runs have gone. Cheap enough for every scrape of the metrics. */
export interface SourceHealth {
  name: string;
  /** Newest first. */
  runs: RunReport[];
  /** The end of the last import or harvest that reached its end. */
  lastSuccess?: Seconds;
  /** Open quarantine entries, in all and by cause. */
  quarantined: number;
  causes: Partial<Record<Cause, number>>;
}

export interface SourceStatus
  extends
    SourceHealth,
    Presentation,
    Pick<SourceSettings, 'url' | 'protocol' | 'prefix' | 'set' | 'paths' | 'every' | 'fullEvery'> {
  formerUrls: string[];
  /** It is not public yet, or not all of it. */
  draft: boolean;
  /** Live holdings that no rule skips, components included. */
  records: number;
  /** Deletions that wait for a curator. */
  held: number;
  /** How far an unfinished list has been read. The next harvest goes on from there. */
  resumesAfter?: number;
  /** The partner has asked for no requests before then. */
  pausedUntil?: Seconds;
  /** Why the run that a server last started could not begin. */
  startError?: string;
}

/** A lease ends with its process. Where it cannot be tried, as on a read-only disk, we cannot tell. */
async function isAbandoned(store: WriteStore, { id, sourceId }: Run): Promise<boolean> {
  const lease = await store.lease(sourceId, true).catch(() => undefined);
  if (!lease) return false;
  try {
    const [run] = await store.tables.runs({ id, limit: 1 });
    return run?.status === 'running';
  } finally {
    await lease.release();
  }
}

async function reportOf(store: WriteStore, run: Run): Promise<RunReport> {
  const hasDied =
    run.error === DIED || (run.status === 'running' && (await isAbandoned(store, run)));
  const { id, kind, status, startedAt, updatedAt, expected, warnings, error } = run;
  const counts = { ...noCounts(), ...run.counts };
  const report = { id, kind, status, startedAt, updatedAt, counts, expected, warnings, error };
  if (hasDied) return { ...report, status: 'died', error: DIED };
  return run.shortfalls ? { ...report, shortfalls: run.shortfalls } : report;
}

export async function gatherHealth(
  store: WriteStore,
  { id: sourceId, name }: Source,
  mostRuns = 1,
): Promise<SourceHealth> {
  const { tables } = store;
  const runs: RunReport[] = [];
  for (const run of await tables.runs({ sourceId, limit: mostRuns }))
    runs.push(await reportOf(store, run));
  const ended = await tables.runs({ sourceId, statuses: ['complete', 'partial'], limit: 20 });
  const groups = await tables.quarantineGroups({ sourceId, status: 'open' });
  return {
    name,
    runs,
    lastSuccess: ended.find(({ kind }) => kind !== 'reprocess')?.updatedAt,
    quarantined: groups.reduce((sum, { count }) => sum + count, 0),
    causes: Object.fromEntries(groups.map(({ cause, count }) => [cause, count])),
  };
}

function shownOf(settings: SourceSettings): Partial<SourceStatus> {
  const { url, protocol, prefix, set, paths, every, fullEvery } = settings;
  const { label, homepage, contact, keepSets } = settings;
  const address = { url: publicUrl(url), protocol, prefix, set, paths };
  return { ...address, every, fullEvery, label, homepage, contact, keepSets };
}

/** Every source, in plain data and without credentials. Those `declared` may not have run yet. */
export async function gatherStatus(
  store: WriteStore | undefined,
  declared: ReadonlyMap<string, SourceSettings> = new Map(),
  mostRuns = 5,
): Promise<SourceStatus[]> {
  const found = new Map<string, SourceStatus>();
  for (const source of (await store?.tables.sources()) ?? []) {
    if (!store || source.removed) continue;
    const { cursor, pause } = source.checkpoint ?? {};
    found.set(source.name, {
      ...(await gatherHealth(store, source, mostRuns)),
      ...shownOf({ ...declared.get(source.name), ...source.settings }),
      draft: awaitsPublication(source),
      formerUrls: source.formerUrls.map(publicUrl),
      records: await store.tables.countHoldings({
        sourceId: source.id,
        live: true,
        unskipped: source.settings.rules && true,
      }),
      held: await countHeldDeletions(store.tables, source),
      resumesAfter: cursor?.resumesAfter,
      pausedUntil: pause && pause.until > currentTime() ? Math.ceil(pause.until) : undefined,
    });
  }
  for (const [name, settings] of declared) {
    const nothing = { runs: [], quarantined: 0, causes: {}, formerUrls: [], records: 0, held: 0 };
    const draft = settings.draft ?? false;
    if (!found.has(name)) found.set(name, { name, draft, ...nothing, ...shownOf(settings) });
  }
  return [...found.values()];
}
