import type { SourceSettings } from '../../model/source.js';
import type { Ingestion } from '../run/ingestion.js';
import type { Received } from '../run/received.js';

/** What is known of a file, or of an entry of a zip, before it is read. */
export interface InputStart {
  /** The path, which may end in `.gz`. */
  name: string;
  /** Found in a folder or a zip, under a name that does not promise XML. */
  incidental: boolean;
  /** The run also has files that are named as XML. */
  isBesideXml?: boolean;
  /** Its first bytes, decompressed: 32 or more, if it has so many. */
  head: Buffer;
}

export interface Input extends InputStart {
  /** All of it, head included. If the disk or gzip fails it just ends, and the import reports that. */
  chunks: AsyncIterable<Buffer>;
  /** A curator wrote it, so the source's `encoding` and `records` do not apply. */
  isCorrection?: boolean;
}

/** How the reading of one input went. It was whole if only `records` is set. */
export interface Outcome {
  /** Records found, good or not. */
  records: number;
  /** Where and why it ended too soon. */
  truncated?: string;
  /** The error that stopped the reading. */
  failure?: unknown;
  /** Anything else that it lacks, as a clause such as "it has no heading row". */
  problem?: string;
  /** It is no file of records. If it is incidental, it is passed over with only a warning. */
  holdsNone?: boolean;
}

/** One way in which a file can hold records. */
export interface FileKind {
  /** The name of its records' reader, if that is not for XML. Their corrections are read as this kind. */
  reader?: string;
  /**
   * Folders hold stray files, such as a list of contents. So claim an incidental input only if its
   * bytes or the source's settings show that it is meant. A zip that is claimed is not unpacked.
   */
  matches(input: InputStart, settings: SourceSettings): boolean;
  /** Each step is used up before the next is asked for. A `BAD_INPUT` error costs only this input. */
  read(input: Input, ingestion: Ingestion): AsyncGenerator<Iterable<Received>, Outcome>;
}
