import type { Reading } from '../formats/format.js';
import type { Original } from '../formats/original.js';
import type { Part } from '../model/holding.js';
import type { Provenance } from '../model/provenance.js';
import type { QuarantineEntry, Rejection } from '../model/quarantine.js';
import type { Checkpoint, Outcome, Run } from '../model/run.js';
import type { SourceSettings } from '../model/source.js';
import type { Seconds } from '../model/time.js';

export interface Sent {
  identifier: string;
  provenance: Provenance;
  /** The partner's. */
  datestamp?: Seconds;
  /** What the response called its own base URL, where that differs. A DocStore copy has this one. */
  statedUrl?: string;
}

export interface RecordEntry extends Sent {
  type: 'record';
  original: Original;
  reading: Reading;
  part?: Part;
  edition?: string;
  elsewhere?: string[];
  /** The gate refused it over its rights alone. It gets in only if a curator has ruled on them. */
  refusal?: Rejection;
  /** A curator's ruling that comes with it. */
  ruling?: { statement: string; reason: string };
  /**
   * It is the last good version, offered again: a later one in the quarantine stays there. Its
   * `refusal` may have any cause.
   */
  isLastGood?: boolean;
  /** A curator corrected it, which resolves the quarantine entry with this id. */
  corrects?: string;
  /** It waited in the quarantine, and this is when it came. */
  arrived?: Pick<QuarantineEntry, 'runId' | 'seen'>;
}

export interface DeletedEntry extends Sent {
  type: 'deleted';
}

export interface RejectedEntry {
  type: 'rejected';
  rejection: Rejection;
}

/** Follows a finding aid's components, and withdraws those that it no longer has. */
export interface EndOfPartsEntry {
  type: 'end-of-parts';
  root: string;
  edition: string;
}

export type Entry = RecordEntry | DeletedEntry | RejectedEntry | EndOfPartsEntry;

export function identifierOf(entry: Entry): string | undefined {
  if (entry.type === 'rejected') return entry.rejection.identifier;
  return entry.type === 'end-of-parts' ? entry.root : entry.identifier;
}

export function rejectionOf(entry: Entry): Rejection | undefined {
  if (entry.type === 'rejected') return entry.rejection;
  return entry.type === 'record' ? entry.refusal : undefined;
}

/** Records, their quarantine entries and the checkpoint commit together or not at all. */
export interface Batch {
  sourceId: number;
  entries: Entry[];
  /** Names one pass over the partner's list: the id of the run that began it. */
  pass: number;
  /** Saved with this batch's outcomes added to its counts. */
  run?: Run;
  checkpoint?: Checkpoint;
  /** The partner's word is current, so a version with an older datestamp replaces the stored one. */
  acceptOlder?: boolean;
  /** These were deferred earlier in the pass, and must be settled now. */
  settle?: boolean;
  /** Stored originals: publish them again, and leave what is known of their arrival as it is. */
  reprocess?: boolean;
  /** The entries are a curator's corrected XML. */
  correction?: boolean;
  /** Work it all out as if the source had these settings, and keep nothing. */
  rehearse?: SourceSettings;
}

export interface Verdict {
  /** Absent for what is not counted, or not yet. */
  outcome?: Outcome;
  /** It lost to the stored version in an earlier pass. Offer it again when this pass ends. */
  deferred?: true;
  note?: 'conflict' | 'same-identifier' | 'older' | 'rights-conflict';
}

export interface BatchResult {
  /** One for each entry, in order. */
  verdicts: Verdict[];
  /** Records whose datestamp moved, those changed through a parent included. */
  restamped: number;
  /** Components that their finding aid no longer has. */
  withdrawn: number;
}
