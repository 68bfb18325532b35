import { gather } from '../../model/lists.js';
import { restrictingOnly, type Claim } from '../../model/rights/claims.js';
import { validityOf } from '../../model/rights/validity.js';
import {
  addressIn,
  statementsOf,
  valueIn,
  type Graph,
  type RdfNode,
  type Statement,
} from './rdf.js';

export const RIGHTS_TEXT = ['dc:rights', 'dcterms:rights', 'dcterms:license'];

/** A `cc:License` in the record stands for the statement that it inherits from, until it ends. */
function claimsIn(graph: Graph, statement: Statement): Claim[] {
  const { text, target } = statement;
  graph.countVisit(target);
  const uri = valueIn(target, 'odrl:inheritfrom') ?? addressIn(statement);
  const label = text ?? valueIn(target, 'skos:preflabel', 'rdfs:label', 'rdf:value');
  const end = statementsOf(target, 'cc:deprecatedon')[0]?.text;
  const said = label ?? uri;
  if (said === undefined) return [];
  const validity = validityOf(undefined, end);
  return [validity || (uri ?? said) !== said ? { text: said, uri, validity } : said];
}

export const claimsOf = (
  graph: Graph,
  node: RdfNode | undefined,
  ...properties: string[]
): Claim[] => gather(statementsOf(node, ...properties), (statement) => claimsIn(graph, statement));

/** Only `edm:rights` states a web resource's terms. Its other notes can still restrict. */
export const rightsOfResource = (graph: Graph, node: RdfNode): Claim[] => [
  ...claimsOf(graph, node, 'edm:rights'),
  ...claimsOf(graph, node, ...RIGHTS_TEXT, 'dcterms:accessrights').map(restrictingOnly),
];
