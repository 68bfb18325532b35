import type { Seconds } from './time.js';

export const ACTIONS = [
  'takedown',
  'media-takedown',
  'embargo',
  'rights',
  'lift',
  'release',
  'correction',
  'discard',
  'reopening',
  'deletions',
  'publication',
  'undo',
  'rekey',
  'token',
] as const;

export type Action = (typeof ACTIONS)[number];

/** The authors of what is done without a curator's own token. No curator can have these names. */
export const COMMAND_LINE = 'command line';
export const ADMIN_TOKEN = 'admin token';

/** Who asks for a change, and why. The public sees neither. */
export interface Signed {
  author?: string;
  reason?: string;
}

/** Who made a change, why and when. */
export interface Signature extends Signed {
  at: Seconds;
}

/** One thing that a curator or the operator did. The log is only ever added to. */
export interface LogEntry extends Signature {
  id: number;
  action: Action;
  /** What was done, in one sentence without a full stop. */
  summary: string;
  /** Absent when it was about no source, or about several. */
  sourceId?: number;
  /** Present when it was about one record. */
  recordId?: string;
}

export type NewLogEntry = Omit<LogEntry, 'id' | 'at'>;

/** Only these two keys of an order, so that nothing else of it is stored. */
export const signedBy = ({ author, reason }: Signed): Signed => ({ author, reason });

/** For a summary: `1 record`, `2 records`. */
export const counted = (count: number, one: string, several = `${one}s`): string =>
  `${count} ${count === 1 ? one : several}`;
