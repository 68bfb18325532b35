import { create } from 'xmlbuilder2';
import { escapeAttribute, escapeText } from './escape.js';
import type { Attributes } from './write.js';

/** A buffer, or what copies itself into one. */
export interface Bytes {
  readonly length: number;
  copy(target: Buffer, at: number): number;
  toString(): string;
}

/** XML that is already written, in pieces. Stored bytes stay bytes. */
export type Markup = (string | Bytes)[];

export interface DocumentElement {
  name: string;
  attributes: Attributes;
  content: Content[];
}

/** A string is text. Markup is spliced in as it is. */
export type Content = DocumentElement | string | Markup | undefined;

type Builder = ReturnType<typeof create>;

/**
 * Marks where a value or stored markup goes. The rest of an outline is our own names and
 * namespaces, which never contain it.
 */
const SLOT = '{}';

/** Responses have few outlines, and building one costs as much as fifty records do. */
const OUTLINES = { most: 200, longestKey: 4000 } as const;
const outlines = new Map<string, string[]>();

export function node(
  name: string,
  content: Content[],
  attributes: Attributes = {},
): DocumentElement {
  return { name, attributes, content };
}

type Outline = [name: string, attributes: Record<string, string>, content: (Outline | string)[]];

// xmlbuilder2 passes control characters, and leaves alone whatever looks like a reference
// (`R&D;`). So it writes the structure around slots, and values are escaped here.
function outlineOf(element: DocumentElement, slots: Markup[]): Outline {
  const slot = (markup: Markup): string => {
    slots.push(markup);
    return SLOT;
  };
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries(element.attributes)) {
    if (value === undefined) continue;
    attributes[name] = name.startsWith('xmlns') ? value : slot([escapeAttribute(value)]);
  }
  const content: Outline[2] = [];
  for (const each of element.content) {
    if (typeof each === 'string') content.push(each && slot([escapeText(each)]));
    else if (Array.isArray(each)) content.push(slot(each));
    else if (each) content.push(outlineOf(each, slots));
  }
  return [element.name, attributes, content];
}

function build(parent: Builder, [name, attributes, content]: Outline): Builder {
  const builder = parent.ele(name, attributes);
  for (const each of content) {
    if (typeof each === 'string') builder.txt(each);
    else build(builder, each);
  }
  return builder;
}

/** What stands between the slots. */
function piecesOf(outline: Outline): string[] {
  const key = JSON.stringify(outline);
  let pieces = outlines.get(key);
  if (!pieces) {
    pieces = build(create(), outline).end({ headless: true }).split(SLOT);
    if (outlines.size >= OUTLINES.most) outlines.clear();
    if (key.length <= OUTLINES.longestKey) outlines.set(key, pieces);
  }
  return pieces;
}

/** The pieces of one element, with what fills its slots between them. */
function partsOf(root: DocumentElement): Markup[] {
  const slots: Markup[] = [];
  return piecesOf(outlineOf(root, slots)).flatMap((piece, at) => [[piece], slots[at] ?? []]);
}

/** One element, which keeps all its namespace declarations wherever it is spliced in. */
export function writeElement(root: DocumentElement): Markup {
  return partsOf(root).flat();
}

export interface Stylesheet {
  type: string;
  href: string;
}

/** A whole document in UTF-8, with the declaration and each stylesheet on a line of its own. */
export function writeDocument(root: DocumentElement, stylesheets: Stylesheet[] = []): Buffer {
  const instructions = stylesheets.map(
    ({ type, href }) => `<?xml-stylesheet type="${type}" href="${escapeAttribute(href)}"?>\n`,
  );
  const prolog = `<?xml version="1.0" encoding="UTF-8"?>\n${instructions.join('')}`;
  return bytesOf([[prolog], ...partsOf(root), ['\n']]);
}

function bytesOf(parts: Markup[]): Buffer {
  // Room for the widest text, since measuring costs as much as writing.
  let size = 0;
  for (const markup of parts) {
    for (const part of markup) size += typeof part === 'string' ? 3 * part.length : part.length;
  }
  const bytes = Buffer.allocUnsafe(size);
  let at = 0;
  for (const markup of parts) {
    for (const part of markup) {
      if (typeof part === 'string') {
        at += bytes.write(part, at);
      } else {
        if (part instanceof Uint8Array) bytes.set(part, at);
        else part.copy(bytes, at);
        at += part.length;
      }
    }
  }
  return bytes.subarray(0, at);
}
