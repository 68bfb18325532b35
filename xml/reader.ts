import type { EncodingHints } from '../text/decode.js';
import type { Chunks } from '../text/peek.js';
import { decodeXml } from './decode.js';
import type { Layout, XmlEvent } from './events.js';
import { XmlError } from './limits.js';
import { Repairer } from './repair.js';
import { Splitter } from './splitter.js';
import type { XmlElement } from './tree.js';

/**
 * The one streaming reader: bytes in, records and damage out, a few at a time and in order.
 * Throws `XmlError` when the input as a whole cannot be read any further.
 */
export async function* readXml(
  chunks: Chunks,
  layout: Layout,
  hints: EncodingHints = {},
): AsyncGenerator<XmlEvent[]> {
  const splitter = new Splitter(layout);
  const repairer = new Repairer(splitter);
  const write = (text: string, isLast: boolean): void => {
    for (let fresh = text; ; fresh = '') {
      repairer.write(fresh, isLast);
      if (isLast) splitter.write('', true);
      const unmended = splitter.takeUnmended();
      if (unmended === undefined) return;
      repairer.retake(unmended);
    }
  };
  for await (const text of decodeXml(chunks, hints)) {
    write(text, false);
    yield splitter.take();
  }
  write('', true);
  splitter.end();
  yield splitter.take();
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
