import type * as Fontoxpath from 'fontoxpath';
import type { Text } from '../../model/description.js';
import { messageOf } from '../../model/errors.js';
import { memoize } from '../../model/memoize.js';
import { suggestion } from '../../model/nearest.js';
import { collapse } from '../../xml/tree.js';
import { withOwnOrder } from './document-order.js';
import { fontoxpath, parseXPath, type Syntax } from './syntax-tree.js';
import { NODE_TYPE, stringValue, type View, type ViewNode } from './view.js';

type Namespaces = Record<string, string>;

const sibling = ({ nodeType, parent, position }: ViewNode, step: number): ViewNode | null =>
  nodeType === NODE_TYPE.attribute ? null : (parent?.children[position + step] ?? null);

const FACADE = {
  getAllAttributes: (node: ViewNode) => node.attributes,
  getAttribute: (node: ViewNode, name: string) =>
    node.attributes.find((each) => each.name === name)?.value ?? null,
  getChildNodes: (node: ViewNode) => node.children,
  getData: (node: ViewNode) => node.value,
  getFirstChild: (node: ViewNode) => node.children[0] ?? null,
  getLastChild: (node: ViewNode) => node.children.at(-1) ?? null,
  getNextSibling: (node: ViewNode) => sibling(node, 1),
  getPreviousSibling: (node: ViewNode) => sibling(node, -1),
  getParentNode: (node: ViewNode) => node.parent,
} as unknown as Fontoxpath.IDomFacade;

/** Gives nodes and values, in the library's own way. */
export function evaluate(
  expression: string | Syntax,
  view: View | undefined,
  namespaces: Namespaces,
): unknown[] {
  const { evaluateXPath } = fontoxpath();
  const known = new Map(Object.entries({ '': view?.defaultNamespace ?? '', ...namespaces }));
  return evaluateXPath(
    expression as Fontoxpath.EvaluableExpression,
    view?.record ?? null,
    FACADE,
    null,
    evaluateXPath.ALL_RESULTS_TYPE,
    {
      namespaceResolver: (prefix) =>
        known.get(prefix) === '' ? null : (known.get(prefix) ?? null),
      logger: { trace: () => undefined },
    },
  );
}

export interface Selected extends Text {
  /** The selector made it, so it may not be the partner's word. */
  isComputed?: true;
}

/** The library compiles a tree once, so each is kept. */
const treeOf = memoize((expression) => withOwnOrder(parseXPath(expression)), {
  most: 2000,
  longest: Infinity,
});

/** The texts that a selector gives, without empty ones. Throws if it fails on this record. */
export function select(selector: string, view: View, namespaces: Namespaces = {}): Selected[] {
  // The library caches an expression by its tree, and overlooks a default namespace that was empty.
  const comment = `(: ${encodeURIComponent(view.defaultNamespace)} :)`;
  const items = `array:flatten((${selector})) ! (if (. instance of node()) then . else string(.))`;
  const found = evaluate(treeOf(`${comment} ${items}`), view, namespaces) as (ViewNode | string)[];
  return found
    .map((item): Selected =>
      typeof item === 'string'
        ? { value: collapse(item), isComputed: true }
        : { value: collapse(stringValue(item)), language: item.language },
    )
    .filter(({ value }) => value !== '');
}

/** The line of the library's message that has the error's code. */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  return (/\b[A-Z]{4}\d{4}\b.*/.exec(message)?.[0] ?? message).slice(0, 200);
}

const problems = new Map<string, string | undefined>();

function findProblem(selector: string, namespaces: Namespaces): string | undefined {
  try {
    // The whole expression is compiled, and none of it is run.
    evaluate(`if (true()) then () else (${selector})`, undefined, namespaces);
    return undefined;
  } catch (error) {
    const cause = causeOf(error);
    if (cause.startsWith('XPST0003')) return 'it is not valid XPath';
    const prefix = /XPST0081.*?prefix "?([^\s"]+)/.exec(cause)?.[1];
    if (prefix === undefined) return cause;
    return `the prefix "${prefix}" is not among the source's namespaces.${suggestion(prefix, Object.keys(namespaces))}`;
  }
}

/** Why a selector can work on no record, if that is so. */
export function problemOf(selector: string, namespaces: Namespaces = {}): string | undefined {
  const key = JSON.stringify([selector, namespaces]);
  if (!problems.has(key)) problems.set(key, findProblem(selector, namespaces));
  return problems.get(key);
}
