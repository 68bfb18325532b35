import { gather } from '../../model/lists.js';
import { restrictingOnly, type Claim } from '../../model/rights/claims.js';
import { validityOf } from '../../model/rights/validity.js';
import { addressIn, statementsOf, valueIn, type RdfNode, type Statement } from './rdf.js';

export const RIGHTS_TEXT = ['dc:rights', 'dcterms:rights', 'dcterms:license'];

/** A `cc:License` in the record stands for the statement that it inherits from, until it ends. */
export function claimsIn(statement: Statement): Claim[] {
  const { text, target } = statement;
  const uri = valueIn(target, 'odrl:inheritfrom') ?? addressIn(statement);
  const label = text ?? valueIn(target, 'skos:preflabel', 'rdfs:label', 'rdf:value');
  const end = statementsOf(target, 'cc:deprecatedon')[0]?.text;
  const said = label ?? uri;
  if (said === undefined) return [];
  const validity = validityOf(undefined, end);
  return [validity || (uri ?? said) !== said ? { text: said, uri, validity } : said];
}

export const claimsOf = (node: RdfNode | undefined, ...properties: string[]): Claim[] =>
  gather(statementsOf(node, ...properties), claimsIn);

/** Only `edm:rights` states a web resource's terms. Its other notes can still restrict. */
export const rightsOfResource = (node: RdfNode): Claim[] => [
  ...claimsOf(node, 'edm:rights'),
  ...claimsOf(node, ...RIGHTS_TEXT, 'dcterms:accessrights').map(restrictingOnly),
];
