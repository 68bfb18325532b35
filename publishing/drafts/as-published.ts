import { setImmediate } from 'node:timers/promises';
import { winnerOf } from '../../model/candidate.js';
import { SheafError } from '../../model/errors.js';
import type { Holding } from '../../model/holding.js';
import { distinct } from '../../model/lists.js';
import type { Source } from '../../model/source.js';
import type { Output, RecordHead, Tables } from '../../store/backend.js';
import { holdingPages } from '../../store/holding-pages.js';
import { DryRun } from '../dry-run.js';
import type { NewVersion } from '../records/new-version.js';
import { Publisher } from '../records/publisher.js';
import { UnitOfWork } from '../unit-of-work.js';

/** Few, since each is held with its original, its tree and its renderings. */
const STEP = 100;

/** A source's record as it is published, or would be if the source were no draft. */
export interface AsPublished {
  holding: Holding;
  head: RecordHead;
  output: Output;
  /** The addresses that `output` leaves out. */
  withheld: string[];
  /** Each gives a wording that kept something closed. They may quote a withheld address. */
  rightsWarnings: string[];
  /** The public is given another source's version of it. */
  isDuplicate: boolean;
}

function asPublished(
  work: UnitOfWork,
  publisher: Publisher,
  holding: Holding,
): AsPublished | undefined {
  const { recordId, sourceId, identifier } = holding;
  const own = work.holdingsOf(recordId).filter((each) => each.sourceId === sourceId);
  const held = own.filter(({ reserved }) => !reserved);
  if (winnerOf(held.map((each) => ({ ...each, sourceName: '' })))?.identifier !== identifier) {
    return undefined;
  }
  let version: NewVersion | undefined;
  try {
    version = publisher.newVersion(recordId, own);
  } catch {
    // An original that Sheaf fails on has its entry in the quarantine.
    return undefined;
  }
  if (!version?.output) return undefined;
  const stored = publisher.head(recordId);
  const isShared = work.holdingsOf(recordId).length > own.length;
  return {
    holding,
    head: version.head,
    output: version.output,
    withheld: version.withheld ?? [],
    rightsWarnings: work.interpretation(holding).decision?.warnings ?? [],
    isDuplicate: isShared && (stored?.deleted !== false || stored.sourceId !== sourceId),
  };
}

/**
 * Works out a source's records a few at a time, by the code that publishes them, and writes
 * nothing. A record that a ruling hides is left out.
 */
export async function* recordsAsPublished(
  tables: Tables,
  source: Source,
  signal?: AbortSignal,
): AsyncGenerator<AsPublished[]> {
  const readOnly = new DryRun(tables, { ...source, isDraft: undefined }, true).transaction();
  const empty = await UnitOfWork.open(readOnly);
  for await (const holdings of holdingPages(tables, { sourceId: source.id, live: true }, STEP)) {
    const work = empty.emptied();
    const publisher = new Publisher(work);
    work.adopt(holdings);
    await publisher.load(distinct(holdings.map(({ recordId }) => recordId)));
    yield holdings.flatMap((holding) => asPublished(work, publisher, holding) ?? []);
    // SQLite never yields by itself, and a signal must be heard between steps.
    await setImmediate();
    if (signal?.aborted) throw new SheafError('INTERRUPTED', 'stopped before the end');
  }
}
