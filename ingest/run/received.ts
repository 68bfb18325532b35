import type { Interpretation } from '../../formats/interpret.js';
import type { Original } from '../../formats/original.js';
import type { InternalMark, Part } from '../../model/holding.js';
import type { Provenance } from '../../model/provenance.js';
import type { Fault, Rejection } from '../../model/quarantine.js';
import type { Entry } from '../../publishing/batch.js';
import type { Remarks } from './remarks.js';

// What an adapter hands to a run.

/** What a protocol says about a record, beside its metadata. */
export interface RecordHeader {
  identifier?: string;
  /** In the spelling of OAI-PMH; undefined when it cannot be read. */
  datestamp?: string;
  setSpecs?: string[];
  deleted: boolean;
  /** The provenance that came with the record. */
  upstream: Provenance;
}

/** Where and when one record came from. */
export interface Delivery {
  /** The file and line, or the request, for messages. */
  place: string;
  baseUrl?: string;
  /** What the response called its own base URL, where that differs. */
  statedUrl?: string;
  harvestDate: string;
  header?: RecordHeader;
}

/** What the quarantine keeps of a refused record. */
export type Evidence = Pick<Rejection, 'raw' | 'rawIsCut' | 'reader'>;

export interface Component extends Omit<Part, 'root'> {
  text: string;
}

/** The components of a finding aid, each parent before its children. */
export interface Components extends Iterable<Component> {
  readonly count: number;
  /** Names this set of components. */
  readonly digest: string;
  /** Names those that were left out as internal, if there were any. */
  readonly internalDigest: string | undefined;
  /** Says which units those are, and which others have an internal element, if any do. */
  readonly internalMarks: InternalMark[] | undefined;
  /** The format failed on one. Its media are then unknown, so none of the whole may show. */
  readonly fault: Fault | undefined;
  addMediaOf(unit: Interpretation): void;
  /** The addresses in one unit's text that are media of other units only. */
  elsewhere(unit: Interpretation): string[] | undefined;
}

export interface ReceivedOriginal {
  type: 'original';
  delivery: Delivery;
  original: Original;
  components?: Components;
  /** Why the adapter refuses it. It is still read, since it may withdraw a licence. */
  fault?: Fault;
  /** Asked only of a refused record. Without it, the quarantine keeps the original. */
  evidence?: (faults: Fault[]) => Evidence;
}

interface ReceivedDeletion {
  type: 'deleted';
  delivery: Delivery;
  identifier: string;
}

/** Something that should have been a record, and cannot even be given to a reader. */
export interface ReceivedUnreadable extends Evidence {
  type: 'unreadable';
  delivery: Delivery;
  identifier?: string;
  fault: Fault;
}

export type Received = ReceivedOriginal | ReceivedDeletion | ReceivedUnreadable;

/** An original that a worker thread has received, and has interpreted too. */
interface ReceivedInterpreted {
  type: 'interpreted';
  original: Original;
  entries: Entry[];
  /** Present for an entry that is `prepared`, which then is the only one. */
  remarks?: Remarks;
}

/** Files alone are read in worker threads. */
export type FromFile = Received | ReceivedInterpreted;
