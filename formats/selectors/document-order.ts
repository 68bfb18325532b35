// The XPath library compares two nodes by searching their siblings, which takes four seconds for
// `tag/@name` on 10,000 elements. So each operator that sorts is replaced by one that does not,
// inside a function of ours that sorts by the nodes' numbers. `distinct-values` searches too.
import { compareText, distinct } from '../../model/lists.js';
import {
  firstNamed,
  fontoxpath,
  parseXPath,
  textIn,
  transformed,
  type Syntax,
} from './syntax-tree.js';
import { NODE_TYPE, stringValue, type ViewNode } from './view.js';

/** As in the library, the attributes of one element go by their names. */
function compare(a: ViewNode, b: ViewNode): number {
  const areAttributes = a.nodeType === NODE_TYPE.attribute && b.nodeType === a.nodeType;
  if (areAttributes && a.parent === b.parent)
    return compareText(a.localName ?? '', b.localName ?? '');
  return a.order - b.order;
}

const sorted = (nodes: ViewNode[]): ViewNode[] => [...new Set(nodes)].sort(compare);

/** Those of `nodes` that are among `others`, or those that are not. */
function among(nodes: ViewNode[], others: ViewNode[], isWanted: boolean): ViewNode[] {
  const known = new Set(others);
  return sorted(nodes.filter((node) => known.has(node) === isWanted));
}

const NAMESPACE = 'urn:sheaf:document-order';
const [SORTED, AMONG] = [`Q{${NAMESPACE}}sorted`, `Q{${NAMESPACE}}among`];

let isRegistered = false;

function registerFunctions(): void {
  const { registerCustomXPathFunction: register } = fontoxpath();
  // Attributes can be handed to a function only in an array.
  const [list, nodes] = ['array(*)', 'node()*'];
  register({ namespaceURI: NAMESPACE, localName: 'sorted' }, [list], nodes, (_, all: ViewNode[]) =>
    sorted(all),
  );
  register(
    { namespaceURI: NAMESPACE, localName: 'among' },
    [list, list, 'xs:boolean'],
    nodes,
    (_, ...given: Parameters<typeof among>) => among(...given),
  );
  register(
    { namespaceURI: NAMESPACE, localName: 'distinct' },
    [list],
    nodes,
    (_, all: ViewNode[]) => distinct(all, stringValue),
  );
  isRegistered = true;
}

/** What stands for each operator, by its name in XQueryX. */
const OPERATORS = new Map([
  ['unionOp', `${SORTED}(array { $left, $right })`],
  ['intersectOp', `${AMONG}(array { $left }, array { $right }, true())`],
  ['exceptOp', `${AMONG}(array { $left }, array { $right }, false())`],
]);
const AXIS_STEP = `${SORTED}(array { $left ! $right })`;
/** A step such as `string()` gives values, which keep their order. */
const OTHER_STEP = `array { $left ! $right } ! (if ((.?*) instance of node()*) then ${SORTED}(.) else (.?*))`;
const DISTINCT_VALUES = `array { $left } ! (if (.?* instance of node()*) then data(Q{${NAMESPACE}}distinct(.)) else distinct-values(.?*))`;

/** The expression of a template, with these in the place of `$left` and `$right`. */
function filled(template: string, left: Syntax, right?: Syntax): Syntax {
  const operands = new Map(Object.entries({ left, right }));
  const tree = transformed(parseXPath(template), (node) =>
    node.localName === 'varRef' ? (operands.get(textIn(node)) ?? node) : node,
  );
  return firstNamed(tree, 'queryBody')?.childNodes[0] ?? tree;
}

/** Undefined for a step that is an expression, such as `(a | b)`. */
function axisOf({ localName, childNodes: [first] }: Syntax): string | undefined {
  if (localName === 'rootExpr') return 'root';
  if (first?.localName === 'xpathAxis') return textIn(first);
  return first?.childNodes[0]?.localName === 'contextItemExpr' ? 'self' : undefined;
}

/** The library takes these first steps without sorting, and faster than through our function. */
const NEVER_SORTED = /^(?:root |self |parent )*(?:child )*(?:descendant\S* )?/;

function pathWithOwnOrder(path: Syntax): Syntax {
  const steps = path.childNodes;
  const axes = steps.map((step) => `${axisOf(step) ?? 'other'} `).join('');
  const kept = NEVER_SORTED.exec(axes)?.[0].match(/ /g)?.length ?? 1;
  const pathOf = (childNodes: Syntax[]): Syntax => ({ ...path, childNodes });
  return steps
    .slice(kept)
    .reduce(
      (left, step) => filled(axisOf(step) ? AXIS_STEP : OTHER_STEP, left, pathOf([step])),
      pathOf(steps.slice(0, kept)),
    );
}

function callWithOwnSearch(call: Syntax): Syntax {
  const [name, given] = call.childNodes;
  const [only, second] = given?.childNodes ?? [];
  const isPlain = name?.attributes.every(({ value }) => value === '' || value === 'fn');
  const isCalled = name && isPlain && textIn(name) === 'distinct-values';
  return isCalled && only && !second && only.localName !== 'argumentPlaceholder'
    ? filled(DISTINCT_VALUES, only)
    : call;
}

/**
 * An expression that sorts in time that grows with the number of nodes. As XPath 3.1 asks, and unlike
 * the library, `(b, a)/string()` keeps the order as written. A step may also mix nodes and values.
 */
export function withOwnOrder(expression: Syntax): Syntax {
  if (!isRegistered) registerFunctions();
  return transformed(expression, (node) => {
    if (node.localName === 'pathExpr') return pathWithOwnOrder(node);
    if (node.localName === 'functionCallExpr') return callWithOwnSearch(node);
    const template = OPERATORS.get(node.localName ?? '');
    const [left, right] = node.childNodes.map((operand) => operand.childNodes[0]);
    return template && left && right ? filled(template, left, right) : node;
  });
}
