import { create } from 'xmlbuilder2';
import { escapeAttribute, escapeText } from './escape.js';
import type { Attributes } from './write.js';

/** XML that is already written, in pieces. Stored bytes stay bytes. */
export type Markup = (string | Buffer)[];

export interface DocumentElement {
  name: string;
  attributes: Attributes;
  content: Content[];
}

/** A string is text. Markup is spliced in as it is. */
export type Content = DocumentElement | string | Markup | undefined;

type Builder = ReturnType<typeof create>;

/** Text cannot hold it, since `<` is always escaped. */
const SLOT = '<!--slot-->';

export function node(
  name: string,
  content: Content[],
  attributes: Attributes = {},
): DocumentElement {
  return { name, attributes, content };
}

// xmlbuilder2 passes control characters, and leaves alone whatever looks like a reference
// (`R&D;`). So it gets text that is escaped already, which it then has no reason to change.
function build(parent: Builder, element: DocumentElement, slots: Markup[]): Builder {
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries(element.attributes)) {
    if (value !== undefined) attributes[name] = escapeAttribute(value);
  }
  const builder = parent.ele(element.name, attributes);
  for (const content of element.content) {
    if (typeof content === 'string') {
      builder.txt(escapeText(content));
    } else if (Array.isArray(content)) {
      builder.com('slot');
      slots.push(content);
    } else if (content) {
      build(builder, content, slots);
    }
  }
  return builder;
}

/** One element, which keeps all its namespace declarations wherever it is spliced in. */
export function writeElement(root: DocumentElement): Markup {
  const slots: Markup[] = [];
  const written = build(create(), root, slots).end({ headless: true });
  const markup: Markup = [];
  written.split(SLOT).forEach((piece, at) => {
    markup.push(piece);
    for (const part of slots[at] ?? []) markup.push(part);
  });
  return markup;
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
  return bytesOf([prolog, ...writeElement(root), '\n']);
}

function bytesOf(markup: Markup): Buffer {
  let size = 0;
  for (const part of markup)
    size += typeof part === 'string' ? Buffer.byteLength(part) : part.length;
  const bytes = Buffer.allocUnsafe(size);
  let at = 0;
  for (const part of markup) {
    if (typeof part === 'string') {
      at += bytes.write(part, at);
    } else {
      bytes.set(part, at);
      at += part.length;
    }
  }
  return bytes;
}
