import { fingerprint } from '../model/hash.js';
import type { Holding } from '../model/holding.js';
import { parseXml } from '../xml/reader.js';
import type { XmlElement } from '../xml/tree.js';
import type { PartContext, Reading, Renderable } from './format.js';
import { readerNamed, WRITERS } from './registry.js';

export const XML = 'application/xml';

/** One record as its source sent it. */
export interface Original {
  mediaType: string;
  /** The name of the reader for its format. */
  reader: string;
  /** XML has the namespaces in scope that it had in its document. */
  text: string;
  /** Present when it came under a header, whose identifier then counts and not the record's own. */
  header?: { identifier?: string };
  /** Present for a component: what it inherits from the elements around it. */
  context?: PartContext;
  /** Parsed XML, if it is still at hand. Whoever changes the tree takes it from here. */
  tree?: XmlElement;
  /** Kept by `digestOf`. */
  digest?: string;
  /** It has been accepted before, perhaps by a release with fewer limits. */
  isStored?: true;
}

/** The empty second value is where a part's structure would go. Stores hold this digest, so it stays. */
export const digestOf = (original: Original): string =>
  (original.digest ??= fingerprint(original.text, undefined));

function mediaTypeOf(readerName: string | undefined): string {
  const reader = readerName === undefined ? undefined : readerNamed(readerName);
  return reader && 'mediaType' in reader ? reader.mediaType : XML;
}

export function originalFor(
  reader: string,
  text: string,
  { header, context, tree }: Pick<Original, 'header' | 'context' | 'tree'> = {},
): Original {
  return { mediaType: mediaTypeOf(reader), reader, text, header, context, tree, digest: undefined };
}

/** The original of a holding, from the text that is stored beside it. */
export function storedOriginal({ reader = '', identifier, part }: Holding, text = ''): Original {
  const original = originalFor(reader, text, { header: { identifier }, context: part?.context });
  original.isStored = true;
  return original;
}

const FROM_ORIGINAL = WRITERS.filter((writer) => writer.fromOriginal);

/** Whether publishing it takes the tree, and not only what was read from that. */
export function needsTree(original: Original, reading: Reading): boolean {
  const { content } = reading;
  const record = { content, withheld: [], original: forWriters(original, reading, false) };
  return FROM_ORIGINAL.some((writer) => writer.offers(record));
}

export function forWriters(
  original: Original,
  { namespace }: Reading,
  isPart: boolean,
): Renderable['original'] {
  const root = (): XmlElement => {
    const tree = original.tree ?? parseXml(original.text);
    original.tree = undefined;
    return tree;
  };
  return { reader: original.reader, namespace, isPart, root };
}
