// What is kept of a run that changed something, for `sheaf diff` and `sheaf undo`.
import type { Field } from './fields.js';
import type { Holding, HoldingKey } from './holding.js';
import type { QuarantineEntry } from './quarantine.js';
import type { Seconds } from './time.js';

export interface FieldExample {
  /** The partner's. */
  identifier: string;
  before: string[];
  after: string[];
}

export interface FieldChanges {
  /** Records in which the field changed. */
  changed: number;
  /** Those of them in which it lost all its values. */
  emptied: number;
  examples: FieldExample[];
}

export interface RecordExample {
  identifier: string;
  title?: string;
}

/** A run's changes in figures. Their size does not grow with the run. */
export interface RunChanges {
  created: number;
  updated: number;
  deleted: number;
  /** Quarantine entries that were opened or got another version. */
  quarantined: number;
  /** Stored records whose new version the gate refused. */
  refusedUpdates: number;
  /** Updated records that came as they were stored, and changed with the source's settings. */
  reinterpreted: number;
  fields: Partial<Record<Field, FieldChanges>>;
  examples: Record<'created' | 'deleted', RecordExample[]>;
  /** The commonest titles that replaced others, each with at least how many it replaced. */
  newTitles: [title: string, count: number][];
}

export const noChanges = (): RunChanges => ({
  created: 0,
  updated: 0,
  deleted: 0,
  quarantined: 0,
  refusedUpdates: 0,
  reinterpreted: 0,
  fields: {},
  examples: { created: [], deleted: [] },
  newTitles: [],
});

/** How many records something happened to, and the partner's identifiers of the first few. */
export interface Named {
  count: number;
  identifiers: string[];
}

export interface UndoProgress {
  startedAt: Seconds;
  /** Absent until it has reached its end. */
  endedAt?: Seconds;
  /** How many of its transactions have been committed. */
  done: number;
  /** Records that have their earlier version again. */
  restored: number;
  /** Records that the run created, and that are gone again. */
  removed: number;
  /** Quarantine entries that are as they were. */
  entries: number;
  /** Left alone, since a later run, a curator or a rekey has changed them. */
  changedSince: Named;
  /** Left alone, since the partner has marked something in them as internal. */
  internal: Named;
  /** Restored with their media withheld, since the partner has restricted them. */
  restricted: Named;
}

export interface KeptRun {
  /** The run's. */
  id: number;
  sourceId: number;
  /** As in `Run`. */
  continues?: number;
  /** The time of its last change. */
  changedAt: Seconds;
  changes: RunChanges;
  /** Why it looks like an accident. Absent until the run has been assessed. */
  warnings?: string[];
  /** How many steps are stored. They are numbered from 0. */
  steps: number;
  /** These two let an undo skip the passes that would find nothing to do. */
  hasFindingAids?: true;
  hasEntriesOrMerges?: true;
  /** Its steps are being removed, so it can no longer be undone. */
  isExpired?: true;
  undo?: UndoProgress;
}

/** A holding as it was before the run first changed it. */
export interface EarlierHolding {
  holding: Holding;
  original?: string;
}

export interface EntryChange {
  id: string;
  before?: QuarantineEntry;
  /** Stands for the entry that the run left. Absent where it left none. */
  after?: string;
}

/** Two records that became one, because a holding that arrived linked them. */
export interface Merge {
  /** The identifier of that holding. */
  by: string;
  from: string;
  into: string;
  at: Seconds;
  /** Those that moved. */
  holdings: HoldingKey[];
  rulings: number[];
}

/** What a part of a run replaced. One transaction can take it back. */
export interface RunStep {
  runId: number;
  number: number;
  /** Holdings that were not there before need only their identifiers. */
  created: string[];
  replaced: EarlierHolding[];
  entries: EntryChange[];
  merges: Merge[];
}
