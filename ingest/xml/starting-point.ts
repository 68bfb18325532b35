import type { Position } from '../../xml/events.js';
import type { XmlElement } from '../../xml/tree.js';
import { attributeList } from '../../xml/write.js';

/** A place between two records, with all of the document before it that bears on the next ones. */
export interface StartingPoint {
  /** Of the elements that are open there. */
  startTags: string;
  line: number;
  /** These two are from an OAI-PMH envelope. */
  responseDate: string | undefined;
  baseUrl: string | undefined;
  readAt: string;
}

/** Where reading from a starting point ended. On the starting point's own line, the column counts from there. */
export interface Advance extends Position {
  records: number;
}

export function startTagsTo({ parent, name, attributes }: XmlElement): string {
  return `${parent ? startTagsTo(parent) : ''}<${name}${attributeList(attributes)}>`;
}
