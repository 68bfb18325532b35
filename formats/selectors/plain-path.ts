// The XPath library sorts the nodes of a path or a union by searching their siblings, which takes
// four seconds for `tag/@name` on 10,000 elements. So it is asked for a plain path's nodes in any
// order, and they are sorted here.
import { compareText } from '../../model/lists.js';
import { memoize } from '../../model/memoize.js';
import { NODE_TYPE, type ViewNode } from './view.js';

const NAME = String.raw`[\p{L}_][\p{L}\d_.-]*(?::[\p{L}_][\p{L}\d_.-]*)?`;
const PREDICATE = String.raw`\[(?:[^\[\]'"]|'[^']*'|"[^"]*")*\]`;
const STEP = String.raw`(?:\.|(?:text\(\)|\*|@?${NAME})(?:${PREDICATE})*)`;
const PATH = `/{0,2}${STEP}(?://?${STEP})*`;

/** Paths that only lead downwards, with `|` between them. */
const PLAIN = new RegExp(`^${PATH}(?: *\\| *${PATH})*$`, 'u');
/** A predicate is matched whole, so that the operators inside it stay. */
const PIECES = new RegExp(String.raw`${PREDICATE}|//?|\|`, 'gu');

/** `!` and `,` select what `/` and `|` do, but neither sort nor remove repeats. */
const OPERATORS = new Map([
  ['/', ' ! '],
  ['//', ' ! descendant-or-self::node() ! '],
  ['|', ','],
]);

/** An expression for the same nodes in any order. Undefined unless the selector is a plain path. */
export const unordered = memoize((selector): string | undefined => {
  if (!PLAIN.test(selector)) return undefined;
  return selector.replace(PIECES, (piece, at: number) => {
    const startsAtRoot = piece.startsWith('/') && /(?:^|\|) *$/.test(selector.slice(0, at));
    return (startsAtRoot ? 'root()' : '') + (OPERATORS.get(piece) ?? piece);
  });
});

/** As in the library, the attributes of one element go by their names. */
function compare(a: ViewNode, b: ViewNode): number {
  const areAttributes = a.nodeType === NODE_TYPE.attribute && b.nodeType === a.nodeType;
  if (areAttributes && a.parent === b.parent)
    return compareText(a.localName ?? '', b.localName ?? '');
  return a.order - b.order;
}

export const inDocumentOrder = (nodes: ViewNode[]): ViewNode[] => [...new Set(nodes)].sort(compare);
