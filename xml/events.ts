import type { XmlElement } from './tree.js';

export type Treatment = 'keep' | 'skip' | 'detach';

/** Tells the reader where a document's records are. Only records are ever held in memory. */
export interface Layout {
  /** Asked of each start tag outside a record. */
  isRecord(element: XmlElement): boolean;
  /** This child shows that the record around it has lost its end tag. */
  interrupts(child: XmlElement, record: XmlElement): boolean;
  /**
   * Asked of each start tag inside a record. `skip` checks a subtree and keeps none of it. When an
   * element's first child is skipped, it is asked again of a copy that holds that child.
   */
  treat(element: XmlElement): Treatment;
  /** Receives a `detach` element as it ends. It is not among its parent's children. */
  detached(element: XmlElement): void;
  /** A regular expression for the start tags at which reading can go on after damage. */
  boundary(broken: XmlElement | undefined): string;
}

export interface Position {
  line: number;
  column: number;
}

/** A place between records, just after a tag. */
export interface Gap extends Position {
  /** The innermost open element, if any. */
  parent: XmlElement | undefined;
}

export interface RecordEvent {
  type: 'record';
  element: XmlElement;
  /** The record, or an element in it, as a document of its own. */
  textOf(element: XmlElement): string;
}

export interface BrokenEvent {
  type: 'broken';
  cause: 'ill-formed' | 'limit';
  message: string;
  line: number;
  column: number;
  /** All that was passed over, and the line where it starts. */
  text: string;
  firstLine: number;
  /** `text` lacks a part of it, which was too large to keep. */
  isCut: boolean;
  /** The record as far as it was read; absent when the damage was between records. */
  element?: XmlElement;
  /** Where in `text` the children start that `element` neither has whole nor has handed on. */
  unreadFrom?: number;
  /** The input ended before anything else began. */
  last: boolean;
}

export type XmlEvent =
  | RecordEvent
  | BrokenEvent
  /** The root or a child of it, when that is not a record. Its content is not kept. */
  | { type: 'container'; element: XmlElement }
  | { type: 'warning'; message: string; line: number }
  /** The input ended with elements still open. */
  | { type: 'truncated'; message: string; line: number };
