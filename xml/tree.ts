import { interned } from './strings.js';

/** Prefix to namespace; `''` is the default namespace. */
export type Scope = Readonly<Record<string, string>>;

export interface XmlElement {
  /** As written, with its prefix. */
  name: string;
  local: string;
  /** The empty string for none. */
  namespace: string;
  /** By name as written, namespace declarations included. Elements with the same tag share them. */
  attributes: Readonly<Record<string, string>>;
  children: XmlNode[];
  parent: XmlElement | undefined;
  scope: Scope;
  line: number;
  /** Offsets in the document's text: just past the start tag, and past the element once it ends. */
  contentStart: number;
  end: number;
}

export type XmlNode = XmlElement | string;

// Look-ups go by local name along anchored paths: real files use every prefix, and none.

export function children(element: XmlElement | undefined, local?: string): XmlElement[] {
  const found: XmlElement[] = [];
  if (!element) return found;
  for (const node of element.children) {
    if (typeof node !== 'string' && (local === undefined || node.local === local)) found.push(node);
  }
  return found;
}

const steps = new Map<string, string[]>();

function stepsOf(path: string): string[] {
  let found = steps.get(path);
  if (!found) steps.set(path, (found = path.split('/').map(interned)));
  return found;
}

function collect(element: XmlElement, path: string[], depth: number, into: XmlElement[]): void {
  const step = path[depth];
  for (const node of element.children) {
    if (typeof node === 'string' || (node.local !== step && step !== '*')) continue;
    if (depth === path.length - 1) into.push(node);
    else collect(node, path, depth + 1, into);
  }
}

/** The elements at a path such as `citation/titlStmt/titl`, in order. A step may be `*`. */
export function select(element: XmlElement | undefined, path: string): XmlElement[] {
  const found: XmlElement[] = [];
  if (element) collect(element, stepsOf(path), 0, found);
  return found;
}

/** The same below each of several elements. */
export function selectAll(elements: XmlElement[], path: string): XmlElement[] {
  const found: XmlElement[] = [];
  for (const element of elements) collect(element, stepsOf(path), 0, found);
  return found;
}

function find(element: XmlElement, path: string[], depth: number): XmlElement | undefined {
  const step = path[depth];
  for (const node of element.children) {
    if (typeof node === 'string' || (node.local !== step && step !== '*')) continue;
    const found = depth === path.length - 1 ? node : find(node, path, depth + 1);
    if (found) return found;
  }
  return undefined;
}

export function first(element: XmlElement | undefined, path: string): XmlElement | undefined {
  return element && find(element, stepsOf(path), 0);
}

/** Every element below this one that passes the test, without looking inside those that do. */
export function outermost(
  element: XmlElement,
  test: (candidate: XmlElement) => boolean,
): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (parent: XmlElement): void => {
    for (const child of parent.children) {
      if (typeof child === 'string') continue;
      if (test(child)) found.push(child);
      else visit(child);
    }
  };
  visit(element);
  return found;
}

const UNTIDY = /[\t\n\r]| {2}/;

/** White space collapsed, so that indentation and line ends never change a record. */
export function collapse(value: string): string {
  return (UNTIDY.test(value) ? value.replace(/[ \t\n\r]+/g, ' ') : value).trim();
}

/** Text that is more than white space. */
export const isText = (node: XmlNode): boolean => typeof node === 'string' && node.trim() !== '';

/** All descendant text, as written. */
export function rawText(node: XmlNode): string {
  if (typeof node === 'string') return node;
  let joined = '';
  for (const child of node.children) joined += rawText(child);
  return joined;
}

/** All descendant text, collapsed; undefined when there is none. */
export function text(element: XmlElement | undefined): string | undefined {
  return (element && collapse(rawText(element))) || undefined;
}

/** An attribute by local name, under any prefix, collapsed; undefined when absent or empty. */
export function attribute(element: XmlElement | undefined, local: string): string | undefined {
  if (!element) return undefined;
  const { attributes } = element;
  let value = attributes[local];
  if (value === undefined) {
    for (const name in attributes) {
      const isPrefixed = name.endsWith(local) && name[name.length - local.length - 1] === ':';
      if (!isPrefixed || name.startsWith('xmlns:')) continue;
      value = attributes[name];
      break;
    }
  }
  return (value && collapse(value)) || undefined;
}

/** The nearest `xml:lang`. An empty one says that the language is unknown. */
export function language(element: XmlElement | undefined): string | undefined {
  for (let at = element; at; at = at.parent) {
    const tag = at.attributes['xml:lang'];
    if (tag !== undefined) return tag.trim() || undefined;
  }
  return undefined;
}

/** A new element in its parent's namespace and under its prefix. The caller places it. */
export function createElement(
  parent: XmlElement,
  local: string,
  content: XmlNode[] = [],
): XmlElement {
  const name = parent.name.slice(0, -parent.local.length) + local;
  return { ...parent, name, local, attributes: {}, children: content, parent };
}
