import type { Interpretation, Interpreted } from '../formats/interpret.js';
import type { Holding } from '../model/holding.js';
import type { Signed } from '../model/log.js';
import type { Provenance } from '../model/provenance.js';
import type { Inheritance } from '../model/publish.js';
import type { QuarantineEntry, Rejection } from '../model/quarantine.js';
import type { Change } from '../model/rules/rule.js';
import type { Cursor, Outcome, Run } from '../model/run.js';
import type { Seconds } from '../model/time.js';
import type { Rendered } from './records/rendered.js';

/** What is known of a record's arrival. */
export interface Sent {
  identifier: string;
  provenance: Provenance;
  /** These two are from the partner's header. */
  datestamp?: Seconds;
  setSpecs?: string[];
  /** What the response called its own base URL, where that differs. A DocStore copy has this one. */
  statedUrl?: string;
}

/** What a finding aid and its components carry beside their content. */
export type Structure = Pick<
  Holding,
  'part' | 'componentsDigest' | 'internalDigest' | 'internalMarks' | 'elsewhere'
>;

/** A curator's rights statement, which becomes a ruling on the record. */
export interface GivenRights {
  statement: string;
  reason: string;
  author?: string;
}

/** A record as a worker thread has published it. See `records/ahead.ts`. */
export interface PublishedAhead {
  /** These three are what the worker went by. */
  sourceName: string;
  policyDigest: string;
  at: Seconds;
  rendered: Rendered;
  inheritance: Inheritance;
  nextChange?: Seconds;
}

/** What a worker thread has made of an accepted record, so that the commit need not. */
export interface Prepared {
  originalHash?: string;
  published?: PublishedAhead;
}

export interface RecordEntry extends Sent, Interpreted, Structure {
  type: 'record';
  /** The file and line, or the request, that it came from. */
  place: string;
  /** It lacks only a rights statement. It is accepted if a curator has given one. */
  refusal?: Rejection;
  ruling?: GivenRights;
  /** A rule skips a unit above this component, which is then left out with that. */
  isBelowSkipped?: boolean;
  /** A curator corrected it, which resolves the quarantine entry with this id. */
  corrects?: string;
  /** Who corrected its text. */
  correctedBy?: Signed;
  /** It waited in the quarantine, and this is when it came. */
  arrived?: Pick<QuarantineEntry, 'runId' | 'seen'>;
  /** With this, to ask for `reading` or `decision` may cost a new interpretation. */
  prepared?: Prepared;
}

/** A holding's own original, interpreted again under today's policy. */
export interface StoredEntry {
  type: 'stored';
  identifier: string;
  interpretation: Interpretation;
  refusal?: Rejection;
  ruling?: GivenRights;
}

export interface DeletedEntry extends Sent {
  type: 'deleted';
}

export interface RejectedEntry {
  type: 'rejected';
  /** What selectors and rules did to it, which may be why it is refused. */
  changes?: Change[];
  rejection: Rejection;
  /** What it says about rights, if it could be read. */
  wordings?: string[];
  /** For a finding aid: what it marks as internal. */
  internalMarks?: Structure['internalMarks'];
}

/** A rule skips it, and it has no identifier under which it could be kept. */
export interface SkippedEntry extends Interpreted {
  type: 'skipped';
  place: string;
  /** The id of the quarantine entry that it waited in. */
  waitedIn?: string;
}

/** Follows a finding aid's components, and withdraws those that it no longer has. */
export interface EndOfPartsEntry {
  type: 'end-of-parts';
  root: string;
  componentsDigest: string;
  /** How many components this version has. */
  count: number;
}

export type Entry =
  RecordEntry | StoredEntry | DeletedEntry | RejectedEntry | SkippedEntry | EndOfPartsEntry;

export function identifierOf(entry: Entry): string | undefined {
  if (entry.type === 'rejected') return entry.rejection.identifier;
  if (entry.type === 'skipped') return undefined;
  return entry.type === 'end-of-parts' ? entry.root : entry.identifier;
}

export function rejectionOf(entry: Entry): Rejection | undefined {
  if (entry.type === 'rejected') return entry.rejection;
  return entry.type === 'record' || entry.type === 'stored' ? entry.refusal : undefined;
}

/** The pass of work that reads no list of a partner's. No holding was seen in it. */
export const NO_PASS = -1;

/** What holds for every batch of one run. */
export interface RunTerms {
  /** Names one pass over the partner's list: the id of the run that began it. */
  pass: number;
  /** The partner's word is current, so a version with an older datestamp replaces the stored one. */
  acceptOlder?: boolean;
  /** The operator has confirmed large deletions. */
  acceptDeletions?: boolean;
  /**
   * What becomes of a published record that a rule now skips. `undecided` defers it, since only the
   * whole run shows whether the drop is large. By default it is held, and stays public.
   */
  newSkips?: 'undecided' | 'accepted' | 'held';
  /** Versions and deletions that were undone are taken after all. */
  acceptUndone?: boolean;
  /** The entries come from the store, so what is known of their arrival stays as it is. */
  reprocess?: boolean;
  /** The entries are a curator's corrections. */
  correction?: boolean;
}

/** Records, their quarantine entries and the cursor commit together or not at all. */
export interface Batch extends RunTerms {
  sourceId: number;
  entries: Entry[];
  /** Saved with this batch's outcomes added to its counts. */
  run?: Run;
  cursor?: Cursor;
  /** These were deferred earlier in the pass, and must be settled now. */
  settle?: boolean;
}

export interface Verdict {
  /** Absent for what is not counted, or not yet. */
  outcome?: Outcome;
  /** Why it is quarantined, where that showed only as it was published. */
  rejection?: Rejection;
  /** It lost to the stored version in an earlier pass. Offer it again when this pass ends. */
  deferred?: true;
  /** A rule now skips what was published until this run. */
  isNewSkip?: true;
  /** It was skipped before too. */
  wasSkipped?: boolean;
  note?: 'conflict' | 'same-identifier' | 'older' | 'rights-conflict' | 'undone';
  /** At the end of a finding aid: missing components whose deletion must be confirmed. */
  held?: number;
}

export interface BatchResult {
  /** One for each entry, in order. */
  verdicts: Verdict[];
  /** Records whose datestamp moved, those changed through a parent included. */
  restamped: number;
  /** Components that their finding aid no longer has. */
  withdrawn: number;
}
