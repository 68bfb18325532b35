import type { Holding, HoldingKey } from '../model/holding.js';
import type { LogEntry } from '../model/log.js';
import type { KeptRun, RunStep } from '../model/kept-run.js';
import type { Inheritance } from '../model/publish.js';
import type { Cause, QuarantineEntry, QuarantineStatus } from '../model/quarantine.js';
import type { Body, PublicRecord, Rendering, StoredPart } from '../model/record.js';
import type { Ruling } from '../model/ruling.js';
import type { Run, RunStatus } from '../model/run.js';
import type { Source } from '../model/source.js';
import type { Seconds } from '../model/time.js';
import type { StoredToken } from '../model/token.js';

// What a database must provide to be one of our own stores: tables and transactions. What is
// written to them is decided in `publishing/`.

/** All that is stored of a record beside its body and renderings. */
export interface RecordHead extends Omit<PublicRecord, 'body' | 'source'> {
  /** False while it has never been public: then no public read may find it. */
  published: boolean;
  sourceId: number;
  /** The base URL that it counts for in the gauges. */
  publisher?: string;
  /** Formats that it has lost, and is a deleted header in. */
  formerFormats: string[];
  /** A component's place among its siblings. */
  position?: number;
  /** Of everything public. The datestamp moves when this does. */
  digest: string;
  /** Of a component's fragment and place. Its finding aid's datestamp moves when this does. */
  partDigest?: string;
  /** Present when only its source's being a draft hides it: of all that would be public. */
  draftDigest?: string;
  /** Stands for the versions of the reader and the writers that made its output. */
  renderer: number;
  nextChange?: Seconds;
  inheritance: Inheritance;
  /** A finding aid whose components have not all come yet. It has no rendering of its own XML. */
  incomplete?: { since: Seconds; keepsEarlierXml: boolean };
}

/** A component's share of its finding aid's XML. */
export type Fragment = Pick<StoredPart, 'slot' | 'xml'>;

export interface Output {
  body: Body;
  /** The body's JSON, where it has been made already. Bytes cost the garbage collector nothing. */
  json?: Buffer;
  renderings: Map<string, Rendering>;
  fragment?: Fragment;
}

/** An output as it is stored and indexed. */
export interface EncodedOutput {
  body: Uint8Array;
  renderings: [prefix: string, containers: Uint8Array, ids: string | null][];
  /** The text to index for each field, and the values that are filtered, sorted and counted by. */
  words: string[];
  facts: (string | number | null)[];
}

/**
 * What `encodeRecord(original, output, head.sourceIdentifier)` gives: the JSON, compression and
 * search terms of one record. That function, in `encode-record.ts`, is pure and loads no driver, and
 * this is plain data, so another thread can do the work ahead of the transaction.
 *
 * Pass it as `encoded` with the very original or output that it was made from. The store then reads
 * nothing of the original, and of the output only its `fragment`. Without it, the store does the work.
 */
export interface EncodedRecord {
  original?: Uint8Array;
  output?: EncodedOutput;
}

export interface RecordChange {
  head: RecordHead;
  previous: RecordHead | undefined;
  /** Replaces the body, renderings and fragment; null removes them; undefined keeps them. */
  output: Output | null | undefined;
  /** Counts only beside an output. */
  encoded?: EncodedRecord;
}

export interface HoldingChange {
  holding: Holding;
  /** Undefined keeps the stored one. */
  original?: string;
  /** Counts only beside an original. */
  encoded?: EncodedRecord;
}

export interface HoldingQuery {
  sourceId?: number;
  identifiers?: readonly string[];
  /** Only components of the finding aid with this identifier; null for no components at all. */
  root?: string | null;
  otherThanDigest?: string;
  notSeenIn?: number;
  /** Only those that neither this pass nor a later one has included. */
  seenBefore?: number;
  live?: true;
  /** Not those that a rule skips. */
  unskipped?: true;
  /** In the store's own stable order, after this holding of the same source. */
  after?: string;
  limit?: number;
}

/** A few thousand holdings are looked at for each, so that no search holds up other work. */
export interface Mentions {
  holdings: Holding[];
  /** Where to go on. Absent at the end of the store. */
  next?: number;
}

export const MENTIONS_STEP = 2000;

export interface QuarantineQuery {
  ids?: readonly string[];
  sourceId?: number;
  identifier?: string;
  /** That of the first fault. */
  cause?: Cause;
  status?: QuarantineStatus;
  /** Only entries that have not changed since this revision. */
  revision?: number;
  notSeenIn?: number;
  /** In order of id, after this one. */
  after?: string;
  limit?: number;
}

export interface QuarantineGroup {
  sourceId: number;
  cause: Cause;
  count: number;
}

export interface RunQuery {
  id?: number;
  sourceId?: number;
  statuses?: RunStatus[];
  limit: number;
}

export interface LogQuery {
  sourceId?: number;
  /** Only entries with a lower id. */
  before?: number;
  limit: number;
}

export interface RunTally {
  sourceId: number;
  status: RunStatus;
  count: number;
}

export type NumberRange = [from: number, below: number];

export interface StoreSettings {
  /** A copy into this store has begun and not finished. */
  incomplete: boolean;
  /** The curators' tokens that are valid. */
  tokens?: StoredToken[];
  /** Rises with each transaction that adds or changes quarantine entries. Absent before the first. */
  quarantineRevision?: number;
  /** By source. Each rises when a record of that draft changes, so that its preview is made again. */
  draftRevisions?: Record<number, number>;
}

/** The private side of a store. Nothing public may be answered from it. */
export interface Tables {
  settings(): Promise<StoreSettings>;
  /** Removed ones too. */
  sources(): Promise<Source[]>;
  holdings(query: HoldingQuery): Promise<Holding[]>;
  countHoldings(query: HoldingQuery): Promise<number>;
  holdingsOf(recordIds: readonly string[]): Promise<Holding[]>;
  /** At least those that have one of these `originKeys`. */
  holdingsByOrigin(keys: readonly string[]): Promise<Holding[]>;
  /** In the order asked. */
  originals(keys: readonly HoldingKey[]): Promise<(string | undefined)[]>;
  /** At least the holdings whose original has this text, in any case of its ASCII letters. */
  mentions(text: string, after: number): Promise<Mentions>;
  heads(recordIds: readonly string[]): Promise<RecordHead[]>;
  /** The JSON of each record's public body, in the order asked. */
  bodies(recordIds: readonly string[]): Promise<(string | undefined)[]>;
  /** Of all components directly below these, public or not. */
  childIds(parentIds: readonly string[]): Promise<string[]>;
  /** Records whose next change has come, or else whose `renderer` is in one of these ranges. */
  dueIds(now: Seconds, outdated: readonly NumberRange[], limit: number): Promise<string[]>;
  /** Oldest first, lifted ones too; the whole log when no records are named. */
  rulings(recordIds?: readonly string[]): Promise<Ruling[]>;
  /** Newest first. */
  log(query: LogQuery): Promise<LogEntry[]>;
  quarantine(query: QuarantineQuery): Promise<QuarantineEntry[]>;
  quarantineGroups(query: QuarantineQuery): Promise<QuarantineGroup[]>;
  /** Newest first. */
  runs(query: RunQuery): Promise<Run[]>;
  runTallies(): Promise<RunTally[]>;
  /** Newest first. With `id`, only that one. */
  keptRuns(sourceId: number, id?: number): Promise<KeptRun[]>;
}

export type Unsaved<Row extends { id: number }> = Omit<Row, 'id'> & { id?: number };

/** Reads see the transaction's own writes. */
export interface Transaction extends Tables {
  /** The datestamp of everything that it changes, by the store's clock. */
  readonly now: Seconds;
  putSettings(settings: StoreSettings): Promise<void>;
  putSource(source: Unsaved<Source>): Promise<Source>;
  putHoldings(changes: readonly HoldingChange[]): Promise<void>;
  markSeen(keys: readonly HoldingKey[], pass: number): Promise<void>;
  removeHoldings(keys: readonly HoldingKey[]): Promise<void>;
  /** At most one change for each record. */
  putRecords(changes: readonly RecordChange[]): Promise<void>;
  /** In the order asked. */
  fragments(recordIds: readonly string[]): Promise<(Fragment | undefined)[]>;
  rendering(recordId: string, prefix: string): Promise<Rendering | undefined>;
  /** Parts of a finding aid's last whole XML. Where one is there already, it stays. */
  addEarlierParts(rootId: string, parts: readonly StoredPart[]): Promise<void>;
  removeEarlierParts(rootId: string): Promise<void>;
  /** Makes due every record that this source has a holding of. */
  markDue(sourceId: number): Promise<void>;
  putRuling(ruling: Unsaved<Ruling>): Promise<Ruling>;
  putLogEntry(entry: Unsaved<LogEntry>): Promise<void>;
  putQuarantine(entries: readonly QuarantineEntry[]): Promise<void>;
  removeQuarantine(ids: readonly string[]): Promise<void>;
  putRun(run: Unsaved<Run>): Promise<Run>;
  putKeptRun(run: KeptRun): Promise<void>;
  removeKeptRun(run: KeptRun): Promise<void>;
  runStep(runId: number, number: number): Promise<RunStep | undefined>;
  putRunStep(step: RunStep): Promise<void>;
  removeRunSteps(runId: number, numbers: readonly number[]): Promise<void>;
}

export interface Lease {
  release(): Promise<void>;
}

export interface TransactionOptions {
  /** It may move datestamps, so an in-flight marker must be committed first. */
  stamps?: boolean;
  /** It works on this source: refuse to commit if a lease taken here on it has been lost. */
  sourceId?: number;
}

/** A piece of a whole store. Sources come first, and records in the order that they are paged in. */
export interface Slice {
  sources?: Source[];
  holdings?: HoldingChange[];
  records?: { head: RecordHead; output: Output | null }[];
  earlierParts?: { rootId: string; parts: StoredPart[] };
  rulings?: Ruling[];
  log?: LogEntry[];
  tokens?: StoredToken[];
  quarantine?: QuarantineEntry[];
  runs?: Run[];
  keptRuns?: KeptRun[];
  runSteps?: RunStep[];
}

export interface Backend {
  readonly tables: Tables;
  /** Transactions are serial. `work` may be run again, so it changes nothing outside them. */
  transact<Result>(
    work: (transaction: Transaction) => Promise<Result>,
    options?: TransactionOptions,
  ): Promise<Result>;
  /** Undefined while someone else has it. It ends by itself when its holder dies. A `peek` never waits. */
  lease(sourceId: number, peek?: boolean): Promise<Lease | undefined>;
  /** Everything, a little at a time, as it was at one moment. Writers go on meanwhile. */
  dump(): AsyncIterable<Slice>;
  /** Empties an incomplete store, which stays incomplete. */
  clear(): Promise<void>;
  close(): Promise<void>;
}
