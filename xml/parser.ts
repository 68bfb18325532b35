import { createRequire } from 'node:module';
import type * as Saxes from 'saxes';
import type { SaxesAttributePlain, SaxesTagPlain } from 'saxes';
import type { BrokenEvent } from './events.js';

// To import CommonJS, Node 20 scans it for exports. For this large file that costs 0.06 CPU s and 12 MB.
export const { SaxesParser } = createRequire(import.meta.url)('saxes') as typeof Saxes;

/**
 * Thrown at ill-formed XML or at a limit. The parser is then discarded, and a new one starts at the
 * next record.
 */
export class Damage extends Error {
  constructor(
    message: string,
    readonly kind: BrokenEvent['cause'] = 'ill-formed',
    /** Where it is, if that is not where the parser stands. */
    readonly place?: { line: number; column: number },
  ) {
    super(message);
  }
}

export type Parser = Saxes.SaxesParser<{ fragment: true; xmlns: false }>;

interface Handlers {
  open: (name: string, attributes: readonly SaxesAttributePlain[]) => void;
  close: (tag: SaxesTagPlain) => void;
  text: (content: string) => void;
  cdata: (content: string) => void;
  comment: () => void;
}

/** A parser that stands inside the `open` elements, and throws `Damage` at its first error. */
export function createParser(open: string[], handlers: Handlers): Parser {
  // As a fragment, so that responses saved one after another in a file are all read.
  const parser = new SaxesParser({ fragment: true, xmlns: false } as const);
  parser.write(open.map((name) => `<${name}>`).join(''));
  let attributes: SaxesAttributePlain[] = [];
  let lastClosed = '';
  parser.on('attribute', (attribute) => attributes.push(attribute));
  parser.on('opentag', ({ name }) => {
    handlers.open(name, attributes);
    if (attributes.length > 0) attributes = [];
  });
  parser.on('closetag', (tag) => {
    lastClosed = tag.name;
    handlers.close(tag);
  });
  parser.on('text', handlers.text);
  parser.on('cdata', handlers.cdata);
  parser.on('comment', handlers.comment);
  parser.on('error', (error) => {
    const message = error.message.replace(/^\d+:\d+: |\.$/g, '');
    throw new Damage(message === 'unexpected close tag' ? `expected </${lastClosed}>` : message);
  });
  return parser;
}
