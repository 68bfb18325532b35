import type { Content } from '../xml/document.js';
import type { Arguments, Signature } from './arguments.js';
import type { Execute } from './execute.js';
import type { ListState } from './token.js';

export interface ListSizes {
  default: number;
  byPrefix?: Readonly<Partial<Record<string, number>>>;
}

export interface Settings {
  listSizes: ListSizes;
  /** The content encodings that the transport offers, for Identify. */
  compressions: string[];
}

/** A request whose arguments have passed the verb's signature. */
export interface VerbRequest extends Settings {
  verb: string;
  given: Arguments;
  /** What the request's token holds. */
  resumed?: ListState;
  responseDate: string;
  now: string;
  execute: Execute;
}

export interface Verb extends Signature {
  /** What goes inside the verb's element. Throws `ProtocolError`. */
  answer(request: VerbRequest): Promise<Content[]>;
}
