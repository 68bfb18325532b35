import { distinct, gather, isDefined } from '../../model/lists.js';
import {
  nodeWith,
  statementsOf,
  valueIn,
  type Graph,
  type RdfNode,
  type Statement,
} from './rdf.js';

/** What a record says of its one object. */
export interface ProvidedObject {
  id?: string;
  /** About the object itself, also where a proxy says it. */
  statements: Statement[];
  /** All that its provider's aggregations say, as one node. */
  aggregation: RdfNode;
}

export const isProvidedCho = (node: RdfNode): boolean => node.types.has('edm:providedcho');

const isAggregation = (node: RdfNode): boolean =>
  !node.types.has('edm:europeanaaggregation') &&
  node.statements.some(({ property }) => /^edm:(?:aggregatedcho|isshown(?:at|by))$/.test(property));

/** Europeana's own proxy holds its automatic enrichments, which the provider never said. */
const isProvidersProxy = (node: RdfNode): boolean =>
  statementsOf(node, 'ore:proxyfor').length > 0 && valueIn(node, 'edm:europeanaproxy') !== 'true';

function targetsOf(graph: Graph, node: RdfNode, ...properties: string[]): RdfNode[] {
  return statementsOf(node, ...properties).map(({ target, text }) => target ?? graph.node(text));
}

function aggregatedIn(graph: Graph): RdfNode[] {
  const aggregations = graph.nodes.filter(isAggregation);
  return distinct(gather(aggregations, (each) => targetsOf(graph, each, 'edm:aggregatedcho')));
}

/** The aggregated ones come first. A node that is only named, as in `isPartOf`, is none. */
function objectsIn(graph: Graph): RdfNode[] {
  const isDescribed = (node: RdfNode): boolean => node.statements.length > 0;
  return distinct([
    ...aggregatedIn(graph).filter((node) => isProvidedCho(node) || isDescribed(node)),
    ...graph.nodes.filter((node) => isProvidedCho(node) && isDescribed(node)),
  ]);
}

export function countObjects(graph: Graph): number {
  const isEdm = graph.nodes.some((node) => isProvidedCho(node) || isAggregation(node));
  return Math.max(objectsIn(graph).length, aggregatedIn(graph).length, Number(isEdm));
}

/**
 * The object of a graph that has one. Real records often misspell its address in `aggregatedCHO`
 * or `proxyFor`, so where nothing refers to it exactly, every aggregation or proxy is its own.
 */
export function providedObject(graph: Graph): ProvidedObject {
  const object = objectsIn(graph)[0] ?? graph.nodes.find(isProvidedCho) ?? aggregatedIn(graph)[0];
  const ownAmong = (nodes: RdfNode[], property: string): RdfNode[] => {
    const own = nodes.filter((each) => object && targetsOf(graph, each, property).includes(object));
    return own.length > 0 ? own : nodes;
  };
  const proxies = ownAmong(graph.nodes.filter(isProvidersProxy), 'ore:proxyfor');
  const aggregations = ownAmong(graph.nodes.filter(isAggregation), 'edm:aggregatedcho');
  return {
    id: object?.id,
    statements: gather([object, ...proxies].filter(isDefined), (node) => node.statements),
    aggregation: nodeWith(gather(aggregations, (node) => node.statements)),
  };
}
