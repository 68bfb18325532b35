// An XPath expression as a tree in XQueryX (https://www.w3.org/TR/xqueryx-31/), which the library
// can both write and evaluate.
import type * as Fontoxpath from 'fontoxpath';
import { lazyRequire } from '../../model/lazy-require.js';
import { NODE_TYPE } from './view.js';

/** It is large, so only a source with XPath selectors loads it. */
export const fontoxpath = lazyRequire('fontoxpath') as () => typeof Fontoxpath;

/** As much of a DOM node as the library needs. */
export interface Syntax {
  nodeType: number;
  namespaceURI?: string;
  localName?: string;
  data?: string;
  attributes: { localName: string; value: string }[];
  childNodes: Syntax[];
}

const COMMENT = 8;

const localNameOf = (name: string): string => name.slice(name.indexOf(':') + 1);

const node = (nodeType: number, details: Partial<Syntax>): Syntax => ({
  nodeType,
  attributes: [],
  childNodes: [],
  ...details,
});

const FACTORY = {
  createElementNS: (namespaceURI: string, name: string) =>
    node(NODE_TYPE.element, { namespaceURI, localName: localNameOf(name) }),
  createTextNode: (data: string) => node(NODE_TYPE.text, { data }),
  createComment: (data: string) => node(COMMENT, { data }),
} as unknown as Fontoxpath.ISimpleNodesFactory;

const WRITER = {
  insertBefore: (parent: Syntax, child: Syntax) => parent.childNodes.push(child),
  setAttributeNS: (element: Syntax, _: string, name: string, value: string) =>
    element.attributes.push({ localName: localNameOf(name), value }),
} as unknown as Fontoxpath.IDocumentWriter;

/** Throws if it is not valid XPath. */
export function parseXPath(expression: string): Syntax {
  const options = { annotateAst: false };
  return fontoxpath().parseScript(expression, options, FACTORY, WRITER) as unknown as Syntax;
}

/** The first node of this name, at any depth. */
export function firstNamed(tree: Syntax, name: string): Syntax | undefined {
  if (tree.localName === name) return tree;
  for (const child of tree.childNodes) {
    const found = firstNamed(child, name);
    if (found) return found;
  }
  return undefined;
}

export const textIn = ({ data, childNodes }: Syntax): string =>
  data ?? childNodes.map(textIn).join('');

/** A copy in which `change` has had each node, after those inside it. */
export const transformed = (tree: Syntax, change: (node: Syntax) => Syntax): Syntax =>
  change({ ...tree, childNodes: tree.childNodes.map((child) => transformed(child, change)) });
