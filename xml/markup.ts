import type { Position } from './events.js';
import type { Scope, XmlElement } from './tree.js';

export interface Attribute {
  name: string;
  value: string;
}

/** What a start tag means inside the scope that it inherits. */
export type Resolved = Pick<XmlElement, 'name' | 'local' | 'namespace' | 'attributes' | 'scope'> & {
  inherited: Scope;
};

export interface StartTag {
  name: string;
  attributes: readonly Attribute[];
  /** What it meant when it was last met. */
  resolved: Resolved | undefined;
}

/** Where a parser stands in a document's text. */
export interface Cursor extends Position {
  offset: number;
}

/** Receives what a parser reads. The cursor is then just past it, unless it is text. */
export interface MarkupHandler {
  open(tag: StartTag): void;
  /** The innermost element ends. If another's end tag has ended it, the parser fails next. */
  close(isOwnEndTag: boolean): void;
  text(content: string): void;
  cdata(content: string): void;
  comment(): void;
}
