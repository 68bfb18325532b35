import type { HoldingKey } from '../model/holding.js';
import type { KeptRun } from '../model/kept-run.js';
import type { NewLogEntry, Signed } from '../model/log.js';
import type { QuarantineStatus } from '../model/quarantine.js';
import type { Ruling } from '../model/ruling.js';
import type { Checkpoint, Outcome, Run } from '../model/run.js';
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
import type { Batch, BatchResult } from './batch.js';
import { commitWithRun } from './commit-with-run.js';
import { commitCopies, type Copy } from './copy/documents.js';
import { beginCopy, restoreSlice, WHOLE_STORE } from './copy/whole-store.js';
import { publishDraft } from './drafts/publish-draft.js';
import type { Arrival } from './holdings/identity.js';
import { rekeyHoldings, type IdentifierPair } from './holdings/rekey.js';
import { withdrawUnlisted } from './holdings/withdraw.js';
import { addToLog, logRuling } from './log.js';
import { setStatus, unlist } from './quarantine/entries.js';
import { republishDue } from './records/due.js';
import { Publisher } from './records/publisher.js';
import { liftRuling } from './rulings/lift.js';
import { makeRuling, reserveRecord } from './rulings/make.js';
import {
  amendCheckpoint,
  presentSource,
  putSource,
  removeSource,
  renameSource,
} from './sources.js';
import { addToken, revokeToken, type TokenOrder } from './tokens.js';
import { recording } from './undo/recorder.js';
import { settleKeptRuns } from './undo/retention.js';
import { undoRun, type UndoneRun, type UndoOptions } from './undo/undo.js';
import { UnitOfWork } from './unit-of-work.js';

// `commit.ts` applies a batch. The folders beside it hold the rules that it follows:
//
// holdings/    what a source's version, deletion or refused update does to what is stored
// records/     the public record that holdings and rulings give, its renderings and its datestamp
// quarantine/  the entries of refused records
// rulings/     takedowns, embargoes and a curator's rights statements
// drafts/      sources that are not public yet
// undo/        what a run replaced, and putting that back
// copy/        filling a new store

export type { Copy };

/**
 * Every change to one of our own stores starts here. Each method is safe to repeat, and is
 * explained in the module that does its work.
 */
export class WriteStore {
  readonly tables: Tables;

  constructor(private readonly backend: Backend) {
    this.tables = backend.tables;
  }

  commit(sent: Batch): Promise<BatchResult> {
    return commitWithRun(this.backend, sent);
  }

  withdraw(keys: readonly HoldingKey[], run?: Run): Promise<void> {
    return withdrawUnlisted(this.backend, keys, run);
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
      await new Publisher(await UnitOfWork.open(tx)).republish([ruling.recordId]);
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

  putSource(name: string, settings: SourceSettings, asDraft = false): Promise<Source> {
    return putSource(this.backend, name, settings, asDraft);
  }

  present(name: string, presentation: Presentation): Promise<void> {
    return presentSource(this.backend, name, presentation);
  }

  publishSource(sourceId: number): Promise<void> {
    return publishDraft(this.backend, sourceId);
  }

  amendCheckpoint(sourceId: number, change: (stored: Checkpoint) => Checkpoint): Promise<void> {
    return amendCheckpoint(this.backend, sourceId, change);
  }

  renameSource(sourceId: number, name: string): Promise<void> {
    return renameSource(this.backend, sourceId, name);
  }

  removeSource(sourceId: number): Promise<void> {
    return removeSource(this.backend, sourceId);
  }

  putRun(run: Unsaved<Run>): Promise<Run> {
    return this.backend.transact((tx) => tx.putRun(run));
  }

  /** Keeps a source to one run. Undefined while another has it. */
  lease(sourceId: number, peek?: boolean): Promise<Lease | undefined> {
    return this.backend.lease(sourceId, peek);
  }

  beginCopy(): Promise<() => Promise<void>> {
    return beginCopy(this.backend);
  }

  commitCopies(copies: readonly Copy[]): Promise<Outcome[]> {
    return this.backend.transact((tx) => commitCopies(tx, copies), { sourceId: WHOLE_STORE });
  }

  dump(): AsyncIterable<Slice> {
    return this.backend.dump();
  }

  restore(slice: Slice): Promise<void> {
    return restoreSlice(this.backend, slice);
  }

  /** Also releases its leases. */
  close(): Promise<void> {
    return this.backend.close();
  }
}
