import { attribute, type XmlElement } from '../../xml/tree.js';
import { adderFor } from '../dc/terms.js';
import type { XmlReader } from '../format.js';
import { ESE, prefixOf } from './namespaces.js';
import { Graph, nodeWith, statementsOf, valueIn, type Statement } from './rdf.js';
import { readObject } from './read.js';
import { isForStaff } from './staff.js';

/** The DDB's variant has no elements of Europeana's, and says with `type` what a value is of. */
const DDB_PROPERTIES = new Map([
  ['dc:identifier binary', 'edm:hasview'],
  ['dc:identifier thumbnail', 'edm:object'],
  ['dc:identifier url', 'edm:isshownat'],
  ['dc:rights metadata', 'dcterms:rights'],
]);

/** The statement as an aggregation would have it, or undefined if it is about the object. */
function ofAggregation(statement: Statement): Statement | undefined {
  const { property, element } = statement;
  const type = attribute(element, 'type')?.toLowerCase() ?? '';
  const renamed = DDB_PROPERTIES.get(`${property} ${type}`);
  if (renamed) return { ...statement, property: renamed };
  const isOfAggregation = /^(?:dc:rights$|edm:(?!type$))/.test(property);
  return isOfAggregation ? statement : undefined;
}

function isEseElement({ namespace, local }: XmlElement): boolean {
  const prefix = prefixOf(namespace);
  return prefix === 'edm' || (prefix.startsWith('dc') && adderFor(local) !== undefined);
}

/** ESE is one flat list of what EDM divides between the object and its aggregation. */
export const eseReader: XmlReader = {
  name: 'ese',
  version: 1,
  kind: 'resource',
  roots: ['record'],
  matches: ({ namespace }) => prefixOf(namespace) === 'edm',
  identifiesParent: isEseElement,
  mayWrap: true,
  isForStaff,
  read(root, options) {
    const graph = new Graph([root]);
    const [record] = graph.nodes;
    const statements: Statement[] = [];
    const aggregation = nodeWith([]);
    for (const statement of record?.statements ?? []) {
      const moved = ofAggregation(statement);
      (moved ? aggregation.statements : statements).push(moved ?? statement);
    }
    const identifier = statementsOf(record, 'dc:identifier')[0]?.text ?? valueIn(record, 'edm:uri');
    return {
      identifier,
      namespace: ESE,
      ...readObject(graph, { statements, aggregation }, options),
    };
  },
};
