import type { RunReport } from '../../ingest/run/status.js';
import type { Inheritance } from '../../model/publish.js';
import type { Tier } from '../../model/rights/tier.js';
import { noCounts } from '../../model/run.js';
import { formatTime } from '../../model/time.js';
import type { SignatureView } from '../log.js';
import type { EntryView } from '../quarantine/entries.js';
import type { RulingView } from '../ruling-log.js';

// What `explain` finds out about a record.

export type State =
  | 'public'
  | 'draft'
  | 'quarantined'
  | 'discarded'
  | 'unlisted'
  | 'internal'
  | 'undone'
  | NonNullable<Inheritance['hidden']>;

export interface Standing {
  state: State;
  /** Present where the state alone would mislead. With `finding-aid`, the state is that one's. */
  cause?:
    | 'finding-aid'
    | 'unit-above'
    | 'removed-component'
    | 'removed-or-internal'
    | 'corrected-again'
    | 'source-removed'
    | 'no-holding';
}

type RunView = Omit<RunReport, 'startedAt' | 'updatedAt'> &
  Record<'startedAt' | 'updatedAt', string>;

export function viewOfRun(run: RunReport): RunView {
  const { id, kind, status, counts, expected, warnings, error } = run;
  const times = { startedAt: formatTime(run.startedAt), updatedAt: formatTime(run.updatedAt) };
  return {
    id,
    kind,
    status,
    ...times,
    counts: { ...noCounts(), ...counts },
    expected,
    warnings,
    error,
  };
}

/** What one source sent. */
export interface Delivery {
  source: string;
  sourceIdentifier: string;
  /** The run that brought this version. */
  run?: RunView;
  /** It came from a DocStore, with `sheaf copy`. */
  copied: boolean;
  deleted: boolean;
  /** The stored text is a curator's correction. Store format 1 did not record whose. */
  corrected: boolean;
  correctedBy?: SignatureView;
  /** The gate would refuse it as it stands, over its rights or under a later policy. */
  refused: boolean;
  /** One of its source's rules skips it. `held`: that waits for confirmation. */
  skipped?: 'yes' | 'held';
  /** The partner no longer has it, and its deletion waits for a curator. */
  deletionHeld: boolean;
  /** The run whose change to it was undone. */
  undoneRun?: number;
  /** That run's version restricted it, so its media stay withheld. */
  restrictedByUndone?: true;
  /** The length of its provenance chain. */
  hops: number;
  wins: boolean;
}

export interface Facts extends Standing, Partial<Omit<Tier, 'tierChanged'>> {
  /** Ours, without a namespace. Absent until it has one. */
  identifier?: string;
  title?: string;
  /** The identifier in the record by which it was found, if it was not by its own. */
  foundBy?: string;
  /** The partner's identifier by which it was found, if it no longer has that. */
  firstSentAs?: string;
  /** Stands for what the partners have sent. */
  version: string;
  /** Absent if it has never been public. */
  datestamp?: string;
  /** Its time to change has come, and no writer has run since. */
  overdue: boolean;
  /** The run that first brought it from a source, if that was undone. */
  undoneCreation?: number;
  /** The winner first. */
  deliveries: Delivery[];
  quarantine: EntryView[];
  /** Its own, oldest first, lifted ones too. */
  rulings: RulingView[];
  /** Those in force on the units above a component. */
  inheritedRulings: RulingView[];
  /** For a component: our identifier of its finding aid. */
  findingAid?: string;
  tierChanged: boolean;
  withheldMedia: number;
  /** The end of the partner's embargo on the media. */
  embargoEnd?: string;
  sets: string[];
  formats: string[];
}
