import type { MessagePort } from 'node:worker_threads';
import type { Original } from '../../formats/original.js';
import type { SourceSettings } from '../../model/source.js';
import type { Prepared, Sent } from '../../publishing/batch.js';
import type { BareEntry } from './prepare.js';
import type { FromFile, ReceivedOriginal } from '../run/received.js';
import type { Remarks } from '../run/remarks.js';
import type { Advance, StartingPoint } from '../xml/starting-point.js';

// What passes between a run and its worker threads. All of it is plain data.

/** What a worker is told once. */
export interface WorkerSettings {
  sourceName: string;
  settings: SourceSettings;
  isDryRun: boolean;
}

export interface WorkerData extends WorkerSettings {
  results: MessagePort;
}

/** Read and interpret a piece of an XML file. */
export interface PieceJob {
  file: { name: string; baseUrl: string | undefined };
  startingPoint: StartingPoint;
  /** Valid UTF-8. */
  chunks: Uint8Array[];
  publishesAhead: boolean;
}

interface AcceptedRecord {
  type: 'accepted';
  entry: BareEntry;
  remarks: Remarks;
}

interface Warning {
  type: 'warning';
  message: string;
  place: string | undefined;
}

export type PieceItem = AcceptedRecord | Warning | Exclude<FromFile, ReceivedOriginal>;

export interface PieceResult {
  /** In the order of the text. */
  items: PieceItem[];
  advance: Advance;
}

/** Publish records that the run has interpreted itself. The result has one item for each. */
export type PublishJob = (Sent & { original: Original })[];
export type PublishResult = (Prepared | undefined)[];
