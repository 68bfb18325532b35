import { amendCheckpoint, openSource } from '../ingest/run/batch-writer.js';
import { countHeldDeletions, heldDeletions } from '../ingest/run/deletions/held.js';
import { unlistEntries } from '../ingest/run/deletions/reconcile.js';
import { SheafError } from '../model/errors.js';
import { sha256 } from '../model/hash.js';
import { counted, signedBy, type Signed } from '../model/log.js';
import type { Source } from '../model/source.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Tables } from '../store/backend.js';
import { review } from './review.js';
import { Sources } from './sources.js';
import { interpretHolding } from './stored.js';

// Reviewing and accepting the deletions that a run has held.

export interface HeldRecord {
  /** Ours. */
  identifier: string;
  sourceIdentifier: string;
  title?: string;
}

export interface HeldDeletions {
  source: string;
  count: number;
  /** Changes when other deletions are held. */
  version: string;
  records: HeldRecord[];
}

export interface DeletionOrder extends Signed {
  source: string;
  /** Fail unless the held deletions still have this version. */
  ifVersion?: string;
}

async function standingOf(
  tables: Tables,
  source: Source,
): Promise<Pick<HeldDeletions, 'count' | 'version'>> {
  const count = await countHeldDeletions(tables, source);
  const { heldPass, heldRoots } = source.checkpoint ?? {};
  return { count, version: sha256(JSON.stringify([heldPass, heldRoots, count])).slice(0, 12) };
}

export async function listHeldDeletions(
  tables: Tables,
  name: string,
  { skip = 0, most = Infinity } = {},
): Promise<HeldDeletions> {
  const sources = await Sources.of(tables);
  const source = sources.named(name);
  const standing = await standingOf(tables, source);
  const records: HeldRecord[] = [];
  let passed = 0;
  for await (const page of heldDeletions(tables, source)) {
    const start = Math.max(skip - passed, 0);
    for (const holding of page.slice(start, start + most - records.length)) {
      const { recordId: identifier, identifier: sourceIdentifier } = holding;
      const title = (await interpretHolding(tables, sources, holding))?.title;
      records.push({ identifier, sourceIdentifier, title });
    }
    passed += page.length;
    if (records.length === most) break;
  }
  return { source: name, ...standing, records };
}

async function checkOrder(tables: Tables, source: Source, order: DeletionOrder): Promise<void> {
  const { count, version } = await standingOf(tables, source);
  if (count === 0) throw new SheafError('CONFLICT', `no deletions of "${source.name}" are held`);
  if ((order.ifVersion ?? version) === version) return;
  throw new SheafError(
    'CONFLICT',
    'nothing was done: the held deletions have changed since you saw them. Look at them again',
  );
}

/** Deletes them with no new harvest, and says how many. It is a run, so it can be undone. */
export async function acceptDeletions(store: WriteStore, order: DeletionOrder): Promise<number> {
  const { tables } = store;
  const named = (await Sources.of(tables)).named(order.source);
  // Before the run too, so that a refusal leaves no failed run behind.
  await checkOrder(tables, named, order);
  const writer = await openSource(store, named.name, { flags: {} }, 'reprocess');
  const { source = named, run } = writer;
  let count = 0;
  const { error } = await review(writer, {}, async ({ tally }) => {
    await checkOrder(tables, source, order);
    for await (const holdings of heldDeletions(tables, source)) {
      if (holdings.length > 0) await store.withdraw(holdings, run);
      count += holdings.length;
    }
    const pass = source.checkpoint?.heldPass;
    if (pass !== undefined) await unlistEntries(writer, pass, (seen) => seen < pass);
    await amendCheckpoint(writer, (each) => ({
      ...each,
      heldPass: undefined,
      heldRoots: undefined,
    }));
    tally.notes.warn(`a curator accepted ${counted(count, 'held deletion')}`);
  });
  if (count > 0) {
    const summary = `Accepted ${counted(count, 'held deletion')}`;
    await store.log({ action: 'deletions', summary, sourceId: source.id, ...signedBy(order) });
  }
  if (error !== undefined) throw new SheafError('CONFLICT', error);
  return count;
}
