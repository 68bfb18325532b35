import type { Part } from '../model/holding.js';
import { SheafError } from '../model/errors.js';
import { cleanContent } from '../model/values/clean.js';
import { parseXml } from '../xml/reader.js';
import type { XmlElement } from '../xml/tree.js';
import type { Reading, Renderable } from './format.js';
import { READERS, WRITERS } from './registry.js';

/** A record as its source sent it, with its namespaces in scope. */
export interface Original {
  reader: string;
  text: string;
  /** The parsed form, if it is still at hand. Whoever changes the tree takes it from here. */
  tree?: XmlElement;
}

export function readOriginal(original: Original, defaultLanguage?: string, part?: Part): Reading {
  const reader = READERS.find(({ name }) => name === original.reader);
  if (!reader) {
    throw new SheafError('UNSUPPORTED', `this release has no reader for "${original.reader}"`);
  }
  original.tree ??= parseXml(original.text);
  const reading = reader.read(original.tree, { defaultLanguage, part: part?.context });
  reading.content = cleanContent(reading.content);
  return reading;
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
