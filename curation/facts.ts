import type { RunReport } from '../ingest/run/status.js';
import type { Inheritance } from '../model/publish.js';
import type { Tier } from '../model/rights.js';
import { noCounts } from '../model/run.js';
import { formatTime } from '../model/time.js';
import type { EntryView } from './quarantine.js';
import type { RulingView } from './ruling-log.js';

// What `explain` finds out about a record.

export type State =
  'public' | 'draft' | 'quarantined' | 'discarded' | NonNullable<Inheritance['hidden']>;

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
  /** The length of its provenance chain. */
  hops: number;
  wins: boolean;
}

export interface Facts extends Partial<Omit<Tier, 'tierChanged'>> {
  /** Ours, without a namespace. Absent until it has one. */
  identifier?: string;
  title?: string;
  state: State;
  /** Stands for what the partners have sent. */
  version: string;
  /** Absent if it has never been public. */
  datestamp?: string;
  /** Its time to change has come, and no writer has run since. */
  overdue: boolean;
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
