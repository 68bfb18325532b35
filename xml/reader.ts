import type { EncodingHints } from '../text/decode.js';
import type { Chunks } from '../text/peek.js';
import { decodeXml } from './decode.js';
import type { Gap, Layout, Position, XmlEvent } from './events.js';
import { XmlError } from './limits.js';
import { Repairer } from './repair.js';
import { Splitter } from './splitter.js';
import type { XmlElement } from './tree.js';

/** Text in, records and damage out, in order. */
export class XmlStream {
  private readonly splitter: Splitter;
  private readonly repairer: Repairer;

  constructor(layout: Layout) {
    this.splitter = new Splitter(layout);
    this.repairer = new Repairer(this.splitter);
  }

  /** Throws `XmlError` when the input as a whole cannot be read any further. */
  write(text: string, isLast = false): XmlEvent[] {
    const { splitter, repairer } = this;
    for (let fresh = text; ; fresh = '') {
      repairer.write(fresh, isLast);
      if (isLast) splitter.write('', true);
      const unmended = splitter.takeUnmended();
      if (unmended === undefined) break;
      repairer.retake(unmended);
    }
    if (isLast) splitter.end();
    return splitter.take();
  }

  /**
   * Present when all that was written has been read, and nothing of it but the open elements bears
   * on what follows. Another stream can then read the next records in place of this one.
   */
  get gap(): Gap | undefined {
    return this.repairer.isIdle ? this.splitter.gap : undefined;
  }

  /** In a gap: goes on at a later gap inside the same elements. */
  skipTo(position: Position): void {
    this.splitter.skipTo(position);
  }
}

/** The one streaming reader: bytes in, a few events at a time out. Throws `XmlError`. */
export async function* readXml(
  chunks: Chunks,
  layout: Layout,
  hints: EncodingHints = {},
): AsyncGenerator<XmlEvent[]> {
  const stream = new XmlStream(layout);
  for await (const text of decodeXml(chunks, hints)) yield stream.write(text);
  yield stream.write('', true);
}

const WHOLE_DOCUMENT: Layout = {
  isRecord: () => true,
  interrupts: () => false,
  treat: () => 'keep',
  detached: () => undefined,
  boundary: () => '(?!)',
};

function rootIn(events: XmlEvent[]): XmlElement | undefined {
  for (const event of events) {
    if (event.type === 'record') return event.element;
    if (event.type === 'broken') throw new XmlError(`line ${event.line}: ${event.message}`);
  }
  return undefined;
}

/** One document that comes in pieces, as a tree. Throws `XmlError` if ill-formed. */
export async function readDocument(chunks: Chunks): Promise<XmlElement> {
  for await (const events of readXml(chunks, WHOLE_DOCUMENT)) {
    const root = rootIn(events);
    if (root) return root;
  }
  throw new XmlError('it has no root element');
}

/** One small document as a tree, such as a stored original. Throws `XmlError` if ill-formed. */
export function parseXml(text: string): XmlElement {
  const splitter = new Splitter(WHOLE_DOCUMENT);
  new Repairer(splitter).write(text, true);
  splitter.write('', true);
  splitter.end();
  const root = rootIn(splitter.take());
  if (root) return root;
  throw new XmlError('it has no root element');
}
