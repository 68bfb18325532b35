import { SheafError } from '../model/errors.js';
import { distinct, isDefined } from '../model/lists.js';
import { withPresentation } from '../model/merge-settings.js';
import { publicUrl } from '../model/public-url.js';
import type { Checkpoint } from '../model/run.js';
import type { Presentation, Source, SourceSettings } from '../model/source.js';
import type { Backend, Tables, Transaction, Unsaved } from '../store/backend.js';
import { changeHoldings } from './holdings/withdraw.js';
import { republishDue } from './records/due.js';
import { STEP } from './records/publisher.js';
import { forgetRun } from './undo/retention.js';
import { UnitOfWork } from './unit-of-work.js';

// How a source is made, changed and removed.

export async function sourceIn(tx: Tables, id: number): Promise<Source> {
  const source = (await tx.sources()).find((each) => each.id === id && !each.removed);
  if (!source) throw new SheafError('NOT_FOUND', 'the source has been removed');
  return source;
}

/** If the source begins or ceases to keep its partner's sets, its records are published again. */
async function changeSource(
  backend: Backend,
  name: string,
  change: (stored: Source | undefined) => Unsaved<Source>,
): Promise<Source> {
  const { source, isDue } = await backend.transact(async (tx) => {
    const stored = (await tx.sources()).find((each) => each.name === name);
    const saved = await tx.putSource(change(stored));
    const differs = stored && !stored.settings.keepSets !== !saved.settings.keepSets;
    if (differs) await tx.markDue(saved.id);
    return { source: saved, isDue: differs };
  });
  if (isDue) await republishDue(backend);
  return source;
}

/** Creates the source, or revives it, and gives it these settings. A former URL is remembered. */
export function putSource(
  backend: Backend,
  name: string,
  settings: SourceSettings,
  asDraft: boolean,
): Promise<Source> {
  return changeSource(backend, name, (stored) => {
    const urls = [...(stored?.formerUrls ?? []), publicUrl(stored?.settings.url)].filter(isDefined);
    const formerUrls = distinct(urls).filter((url) => url !== publicUrl(settings.url));
    const draft = asDraft && ({ isDraft: true } as const);
    return { ...stored, ...draft, name, settings, formerUrls, removed: false };
  });
}

/** Changes only how a source is presented, so it needs no lease. */
export async function presentSource(
  backend: Backend,
  name: string,
  presentation: Presentation,
): Promise<void> {
  await changeSource(backend, name, (stored) => {
    if (!stored || stored.removed) throw new SheafError('NOT_FOUND', `"${name}" has been removed`);
    return { ...stored, settings: withPresentation(stored.settings, presentation) };
  });
}

export async function amendCheckpoint(
  backend: Backend,
  sourceId: number,
  change: (stored: Checkpoint) => Checkpoint,
): Promise<void> {
  const step = async (tx: Transaction): Promise<Source> => {
    const source = await sourceIn(tx, sourceId);
    return tx.putSource({ ...source, checkpoint: change(source.checkpoint ?? {}) });
  };
  await backend.transact(step, { sourceId });
}

/** Its records keep their identifiers. Their headers name a new set, so they are restamped. */
export async function renameSource(
  backend: Backend,
  sourceId: number,
  name: string,
): Promise<void> {
  await backend.transact(async (tx) => {
    const taken = (await tx.sources()).find((each) => each.name === name && each.id !== sourceId);
    if (taken) {
      const whose = taken.removed ? "a removed source's deleted records" : 'another source';
      throw new SheafError('CONFLICT', `the name "${name}" belongs to ${whose}`);
    }
    await tx.putSource({ ...(await sourceIn(tx, sourceId)), name });
    await tx.markDue(sourceId);
  });
  await republishDue(backend);
}

/** Another source's holding takes over where there is one; the rest leave deleted headers. */
export async function removeSource(backend: Backend, sourceId: number): Promise<void> {
  for (const run of await backend.tables.keptRuns(sourceId)) await forgetRun(backend, run);
  const step = async (tx: Transaction): Promise<boolean> => {
    const holdings = await tx.holdings({ sourceId, limit: STEP });
    await changeHoldings(await UnitOfWork.open(tx), holdings, () => undefined);
    const entries = await tx.quarantine({ sourceId, limit: STEP });
    await tx.removeQuarantine(entries.map((entry) => entry.id));
    if (holdings.length + entries.length > 0) return true;
    const { id, name } = await sourceIn(tx, sourceId);
    await tx.putSource({ id, name, settings: {}, formerUrls: [], removed: true });
    return false;
  };
  while (await backend.transact(step, { stamps: true, sourceId }));
}
