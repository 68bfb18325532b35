import { SheafError } from '../model/errors.js';
import { hasParts, type HoldingKey } from '../model/holding.js';
import type { KeptRun } from '../model/kept-run.js';
import { distinct, isDefined } from '../model/lists.js';
import type { NewLogEntry, Signed } from '../model/log.js';
import { withPresentation } from '../model/merge-settings.js';
import { publicUrl } from '../model/public-url.js';
import type { QuarantineStatus } from '../model/quarantine.js';
import type { Ruling } from '../model/ruling.js';
import { addOutcomes, type Checkpoint, type Outcome, type Run } from '../model/run.js';
import type { Presentation, Source, SourceSettings } from '../model/source.js';
import type {
  Backend,
  Lease,
  QuarantineQuery,
  Slice,
  Tables,
  Transaction,
  Unsaved,
} from '../store/backend.js';
import { commitCopies, type Copy } from './copies.js';
import type { Arrival } from './identity.js';
import { commitBatch } from './commit.js';
import { publishSome } from './drafts/publish-draft.js';
import { republishDue } from './due.js';
import { liftRuling } from './lift.js';
import { addToLog, logRuling } from './log.js';
import { putEntries, setStatus, unlist } from './quarantine.js';
import { addToken, restoreTokens, revokeToken, type TokenOrder } from './tokens.js';
import { withoutUnwritable } from './unwritable.js';
import { rekeyHoldings, type IdentifierPair } from './rekey.js';
import { Publisher, STEP } from './republish.js';
import { makeRuling, reserveRecord } from './rulings.js';
import { alter, asDeleted, withdraw } from './withdraw.js';
import { recording } from './undo/recorder.js';
import { forgetRun, settleKeptRuns } from './undo/retention.js';
import { undoRun, type UndoneRun, type UndoOptions } from './undo/undo.js';
import { UnitOfWork, type Recorder } from './unit-of-work.js';
import type { Batch, BatchResult } from './batch.js';

export type { Copy };

/** No source has this id, so its lease can stand for the whole store during a copy. */
const WHOLE_STORE = 0;

async function sourceIn(tx: Tables, id: number): Promise<Source> {
  const source = (await tx.sources()).find((each) => each.id === id && !each.removed);
  if (!source) throw new SheafError('NOT_FOUND', 'the source has been removed');
  return source;
}

async function republish(tx: Transaction, ids: readonly string[]): Promise<number> {
  return (await new Publisher(await UnitOfWork.open(tx)).republish(ids)).size;
}

/** Everything that changes one of our own stores. Its methods are safe to repeat. */
export class WriteStore {
  readonly tables: Tables;

  constructor(private readonly backend: Backend) {
    this.tables = backend.tables;
  }

  /** The batch's records, its quarantine entries, its cursor and its run, in one transaction. */
  commit(sent: Batch): Promise<BatchResult> {
    const { sourceId, run, cursor } = sent;
    const step = async (tx: Transaction, batch: Batch): Promise<BatchResult> => {
      const source = await sourceIn(tx, sourceId);
      const result = await recording(tx, run, (recorder) =>
        commitBatch(tx, batch, false, recorder),
      );
      // A run that resumed from there would never see what was deferred.
      if (cursor && !result.verdicts.some((verdict) => verdict.deferred)) {
        const checkpoint = { ...source.checkpoint, cursor, pause: undefined };
        await tx.putSource({ ...source, checkpoint });
      }
      const outcomes = result.verdicts.map((verdict) => verdict.outcome);
      if (run)
        await tx.putRun({ ...run, counts: addOutcomes(run.counts, outcomes), updatedAt: tx.now });
      return result;
    };
    return withoutUnwritable(sent, (batch) =>
      this.backend.transact((tx) => step(tx, batch), { stamps: true, sourceId }),
    );
  }

  /** Deletes holdings that a complete list did not include. */
  async withdraw(keys: readonly HoldingKey[], run?: Run): Promise<void> {
    const step = async (tx: Transaction, recorder?: Recorder): Promise<void> => {
      const work = await UnitOfWork.open(tx, recorder);
      await work.loadHoldings(keys);
      const holdings = keys.map((key) => work.holding(key)).filter(isDefined);
      await alter(work, holdings, asDeleted);
      for (const { sourceId, identifier: root } of holdings.filter(hasParts)) {
        await withdraw(work, { sourceId, root }, new Set());
      }
    };
    await this.backend.transact((tx) => recording(tx, run, (recorder) => step(tx, recorder)), {
      stamps: true,
      sourceId: keys[0]?.sourceId,
    });
  }

  /** Publishes again what is due, such as an embargo's end, or stale. Says how many it restamped. */
  republishDue(): Promise<number> {
    return republishDue(this.backend);
  }

  /** Settles our identifier for a record that has not passed the gate, so that it can be ruled on. */
  reserve(arrival: Arrival): Promise<string> {
    const step = async (tx: Transaction): Promise<string> =>
      reserveRecord(await UnitOfWork.open(tx), arrival);
    return this.backend.transact(step, { stamps: true });
  }

  /** Logs a ruling and applies it. It replaces one of the same kind that is in force. */
  rule(ruling: Omit<Ruling, 'id' | 'madeAt'>): Promise<Ruling> {
    const step = async (tx: Transaction): Promise<Ruling> => {
      const saved = await makeRuling(await UnitOfWork.open(tx), ruling);
      await republish(tx, [ruling.recordId]);
      await logRuling(tx, saved);
      return saved;
    };
    return this.backend.transact(step, { stamps: true });
  }

  lift(ruling: Ruling, reason: string, author?: string): Promise<Ruling> {
    const step = (tx: Transaction): Promise<Ruling> => liftRuling(tx, ruling, reason, author);
    return this.backend.transact(step, { stamps: true });
  }

  /** Adds one entry to the log of who did what. Rulings and tokens log themselves. */
  log(entry: NewLogEntry): Promise<void> {
    return this.backend.transact((tx) => addToLog(tx, entry));
  }

  addToken(order: TokenOrder, hash: string): Promise<void> {
    return this.backend.transact((tx) => addToken(tx, order, hash));
  }

  revokeToken(order: TokenOrder): Promise<void> {
    return this.backend.transact((tx) => revokeToken(tx, order));
  }

  /** Discards or reopens the entries that the query finds, and says how many. */
  setQuarantineStatus(
    query: QuarantineQuery,
    status: QuarantineStatus,
    signed?: Signed,
  ): Promise<number> {
    return this.backend.transact((tx) => setStatus(tx, query, status, signed));
  }

  /** Closes entries whose records a complete list did not include. */
  async unlist(ids: readonly string[], run?: Run): Promise<void> {
    await this.backend.transact((tx) =>
      recording(tx, run, (recorder) => unlist(tx, ids, recorder)),
    );
  }

  /** After a run: says why it looks like an accident, and forgets the runs that are past the bounds. */
  settleKeptRuns({ sourceId, id }: Run): Promise<string[]> {
    return settleKeptRuns(this.backend, sourceId, id);
  }

  /** One transaction, so the caller passes a few pairs, or one finding aid. */
  rekey(sourceId: number, pairs: readonly IdentifierPair[]): Promise<void> {
    const options = { stamps: true, sourceId };
    return this.backend.transact((tx) => rekeyHoldings(tx, sourceId, pairs), options);
  }

  undo(run: KeptRun, options: UndoOptions): Promise<UndoneRun> {
    return undoRun(this.backend, run, options);
  }

  /** Creates the source, or revives it, and gives it these settings. A former URL is remembered. */
  putSource(name: string, settings: SourceSettings, asDraft = false): Promise<Source> {
    return this.changeSource(name, (stored) => {
      const urls = [...(stored?.formerUrls ?? []), publicUrl(stored?.settings.url)].filter(
        isDefined,
      );
      const formerUrls = distinct(urls).filter((url) => url !== publicUrl(settings.url));
      const draft = asDraft && ({ isDraft: true } as const);
      return { ...stored, ...draft, name, settings, formerUrls, removed: false };
    });
  }

  /** Changes only how a source is presented, so it needs no lease. */
  async present(name: string, presentation: Presentation): Promise<void> {
    await this.changeSource(name, (stored) => {
      if (!stored || stored.removed)
        throw new SheafError('NOT_FOUND', `"${name}" has been removed`);
      return { ...stored, settings: withPresentation(stored.settings, presentation) };
    });
  }

  /** If the source begins or ceases to keep its partner's sets, its records are published again. */
  private async changeSource(
    name: string,
    change: (stored: Source | undefined) => Unsaved<Source>,
  ): Promise<Source> {
    const { source, isDue } = await this.backend.transact(async (tx) => {
      const stored = (await tx.sources()).find((each) => each.name === name);
      const saved = await tx.putSource(change(stored));
      const differs = stored && !stored.settings.keepSets !== !saved.settings.keepSets;
      if (differs) await tx.markDue(saved.id);
      return { source: saved, isDue: differs };
    });
    if (isDue) await this.republishDue();
    return source;
  }

  /** Makes a draft public, a few records to a transaction. It goes on where it was stopped. */
  async publishSource(sourceId: number): Promise<void> {
    const step = async (tx: Transaction): Promise<boolean> =>
      publishSome(tx, await sourceIn(tx, sourceId));
    while (await this.backend.transact(step, { stamps: true, sourceId }));
  }

  async amendCheckpoint(
    sourceId: number,
    change: (stored: Checkpoint) => Checkpoint,
  ): Promise<void> {
    const step = async (tx: Transaction): Promise<Source> => {
      const source = await sourceIn(tx, sourceId);
      return tx.putSource({ ...source, checkpoint: change(source.checkpoint ?? {}) });
    };
    await this.backend.transact(step, { sourceId });
  }

  /** Its records keep their identifiers. Their headers name a new set, so they are restamped. */
  async renameSource(sourceId: number, name: string): Promise<void> {
    await this.backend.transact(async (tx) => {
      const taken = (await tx.sources()).find((each) => each.name === name && each.id !== sourceId);
      if (taken) {
        const whose = taken.removed ? "a removed source's deleted records" : 'another source';
        throw new SheafError('CONFLICT', `the name "${name}" belongs to ${whose}`);
      }
      await tx.putSource({ ...(await sourceIn(tx, sourceId)), name });
      await tx.markDue(sourceId);
    });
    await this.republishDue();
  }

  /** Another source's holding takes over where there is one; the rest leave deleted headers. */
  async removeSource(sourceId: number): Promise<void> {
    for (const run of await this.tables.keptRuns(sourceId)) await forgetRun(this.backend, run);
    const step = async (tx: Transaction): Promise<boolean> => {
      const holdings = await tx.holdings({ sourceId, limit: STEP });
      await alter(await UnitOfWork.open(tx), holdings, () => undefined);
      const entries = await tx.quarantine({ sourceId, limit: STEP });
      await tx.removeQuarantine(entries.map((entry) => entry.id));
      if (holdings.length + entries.length > 0) return true;
      const { id, name } = await sourceIn(tx, sourceId);
      await tx.putSource({ id, name, settings: {}, formerUrls: [], removed: true });
      return false;
    };
    while (await this.backend.transact(step, { stamps: true, sourceId }));
  }

  putRun(run: Unsaved<Run>): Promise<Run> {
    return this.backend.transact((tx) => tx.putRun(run));
  }

  /** Keeps a source to one run. Undefined while another has it. */
  lease(sourceId: number, peek?: boolean): Promise<Lease | undefined> {
    return this.backend.lease(sourceId, peek);
  }

  /**
   * Readies an empty store, or one that an interrupted copy left, for `commitCopies`. Nothing else
   * opens it until the returned function has been called.
   */
  async beginCopy(): Promise<() => Promise<void>> {
    const lease = await this.backend.lease(WHOLE_STORE);
    if (!lease) throw new SheafError('CONFLICT', 'another copy into this store is running');
    const mark = (incomplete: boolean): Promise<void> =>
      this.backend.transact(async (tx) => {
        const settings = await tx.settings();
        if (incomplete && !settings.incomplete && (await tx.sources()).length > 0) {
          throw new SheafError('CONFLICT', 'the store is not empty; copy into a new one');
        }
        await tx.putSettings({ ...settings, incomplete });
      });
    await mark(true);
    await this.backend.clear();
    return async () => {
      await mark(false);
      await lease.release();
    };
  }

  commitCopies(copies: readonly Copy[]): Promise<Outcome[]> {
    return this.backend.transact((tx) => commitCopies(tx, copies), { sourceId: WHOLE_STORE });
  }

  dump(): AsyncIterable<Slice> {
    return this.backend.dump();
  }

  /** Takes a slice of another store as it is, between `beginCopy` and its end. */
  async restore(slice: Slice): Promise<void> {
    const step = async (tx: Transaction): Promise<void> => {
      for (const source of slice.sources ?? []) await tx.putSource(source);
      await tx.putHoldings(slice.holdings ?? []);
      await tx.putRecords(slice.records?.map((each) => ({ ...each, previous: undefined })) ?? []);
      for (const ruling of slice.rulings ?? []) await tx.putRuling(ruling);
      for (const entry of slice.log ?? []) await tx.putLogEntry(entry);
      if (slice.tokens) await restoreTokens(tx, slice.tokens);
      await putEntries(tx, slice.quarantine ?? []);
      for (const run of slice.runs ?? []) await tx.putRun(run);
      for (const run of slice.keptRuns ?? []) await tx.putKeptRun(run);
      for (const each of slice.runSteps ?? []) await tx.putRunStep(each);
    };
    await this.backend.transact(step, { sourceId: WHOLE_STORE });
  }

  /** Also releases its leases. */
  close(): Promise<void> {
    return this.backend.close();
  }
}
