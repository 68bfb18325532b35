import { escapeAttribute, escapeText } from './escape.js';
import type { XmlElement, XmlNode } from './tree.js';

export const XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace';
export const XLINK_NAMESPACE = 'http://www.w3.org/1999/xlink';
export const XSI_NAMESPACE = 'http://www.w3.org/2001/XMLSchema-instance';

/** An undefined value leaves its attribute out. */
export type Attributes = Readonly<Record<string, string | undefined>>;

/** As they stand in a start tag, each after a space. */
export function attributeList(attributes: Attributes | undefined): string {
  let written = '';
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined) written += ` ${name}="${escapeAttribute(value)}"`;
  }
  return written;
}

/** An element around markup that these functions wrote. */
export function element(name: string, markup: string, attributes?: Attributes): string {
  const start = `<${name}${attributeList(attributes)}`;
  return markup === '' ? `${start}/>` : `${start}>${markup}</${name}>`;
}

/** The same, or nothing when it would be empty. */
export function wrapper(name: string, markup: string, attributes?: Attributes): string {
  return markup === '' ? '' : element(name, markup, attributes);
}

/** An element around users' text, or nothing when there is none. */
export function leaf(name: string, value: string | undefined, attributes?: Attributes): string {
  return wrapper(name, escapeText(value ?? ''), attributes);
}

/** The markup of each item, one after another. */
export function writeAll<Item>(items: readonly Item[], write: (item: Item) => string): string {
  let markup = '';
  for (const item of items) markup += write(item);
  return markup;
}

/** A tag that `xml:lang` accepts, or undefined: partners write `en_US` and `Deutsch (alt)`. */
export function languageTag(tag: string | undefined): string | undefined {
  const hyphenated = tag?.replaceAll('_', '-');
  return hyphenated && /^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/i.test(hyphenated) ? hyphenated : undefined;
}

function serializeNode(node: XmlNode): string {
  if (typeof node === 'string') return escapeText(node);
  return element(node.name, node.children.map(serializeNode).join(''), node.attributes);
}

/** What an element inherits from its ancestors, as the attributes that would declare it. */
function inherited(root: XmlElement): Attributes {
  const declarations: Record<string, string | undefined> = {};
  for (const prefix in root.scope) {
    const name = prefix === '' ? 'xmlns' : `xmlns:${prefix}`;
    if (prefix !== 'xml' && !(name in root.attributes)) declarations[name] = root.scope[prefix];
  }
  return declarations;
}

/** An element as a document of its own, with every namespace that was in scope. */
export function serialize(root: XmlElement): string {
  const markup = root.children.map(serializeNode).join('');
  return element(root.name, markup, Object.assign(inherited(root), root.attributes));
}

/** The same from the element's own text, which is faster and keeps it as written. */
export function withNamespaces(root: XmlElement, written: string): string {
  const afterName = root.name.length + 1;
  return written.slice(0, afterName) + attributeList(inherited(root)) + written.slice(afterName);
}
