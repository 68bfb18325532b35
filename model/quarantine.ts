import type { Signature } from './log.js';
import type { Provenance } from './provenance.js';
import type { Seconds } from './time.js';

export const CAUSES = [
  'missing-identifier',
  'repeated-identifier',
  'missing-title',
  'missing-metadata',
  'rights',
  'ill-formed',
  'limit',
  'unsupported-format',
  'changed-format',
  'internal',
  'unprocessable',
] as const;

export type Cause = (typeof CAUSES)[number];

export interface Fault {
  cause: Cause;
  message: string;
  /** Counted from 1, within the raw record. */
  line?: number;
  column?: number;
}

/** Thrown by a reader that can say why a text is no record of its format. */
export class UnreadableRecord extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** A format's code should never throw. Where it does, that costs one record and not the run. */
export function faultFor(error: unknown): Fault {
  if (error instanceof UnreadableRecord) return error.fault;
  return { cause: 'unprocessable', message: `Sheaf failed on this record (${String(error)})` };
}

/** What the gate refused, with all that is needed to offer it again. */
export interface Rejection {
  identifier?: string;
  title?: string;
  faults: [Fault, ...Fault[]];
  raw: string;
  /** Present when `raw` is an original for this reader. Otherwise it is XML as it came. */
  reader?: string;
  /** `raw` is only a part of something too large to keep. */
  rawIsCut?: boolean;
  /** Its recognised statements that gate. One that the stored version lacks puts that in doubt. */
  restrictions?: string[];
  /** It is the stored version itself, which a later policy or mapping refuses. */
  isStored?: true;
  /** The file and line, or the request, that it came from. */
  place: string;
  provenance: Provenance;
  /** These two are from the partner's header. */
  datestamp?: Seconds;
  setSpecs?: string[];
}

/** `unlisted`: the partner no longer lists its record. It is kept only to tell what became of that. */
export const STATUSES = ['open', 'resolved', 'discarded', 'unlisted'] as const;

export type QuarantineStatus = (typeof STATUSES)[number];

/** One for each failing record, however often it comes. */
export interface QuarantineEntry extends Rejection {
  id: string;
  sourceId: number;
  /** A closed entry stays, so that the same record does not open it again. */
  status: QuarantineStatus;
  rawHash: string;
  /** The quarantine's revision when its text, faults or status last changed. */
  revision: number;
  firstSeenAt: Seconds;
  lastSeenAt: Seconds;
  runId?: number;
  /** The identifier under which a curator's correction of it was stored. */
  correctedAs?: string;
  /** Who discarded or corrected it. */
  closedBy?: Signature;
  /** The last pass that included it. */
  seen: number;
}
