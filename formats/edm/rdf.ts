import { Repeats } from '../../model/expansion.js';
import { distinct } from '../../model/lists.js';
import {
  attribute,
  children,
  collapse,
  isText,
  language,
  type XmlElement,
} from '../../xml/tree.js';
import { valueOf } from '../dc/text.js';
import { prefixOf } from './namespaces.js';

// RDF/XML can write one graph in many ways. This module reads them all into the same nodes. It
// works on the tree and forgives mistakes, because real EDM is often not valid RDF: it has
// relative addresses with no base, and properties with both a text and a resource.

export interface Statement {
  /** With our prefix and in lower case, such as `edm:isshownby`. */
  property: string;
  text?: string;
  language?: string;
  target?: RdfNode;
  /** Absent when the property was written as an attribute. */
  element?: XmlElement;
}

export interface RdfNode {
  /** Its address, or `_:` and the name of a blank node. */
  id?: string;
  /** Named as properties are, such as `edm:providedcho`. */
  types: Set<string>;
  statements: Statement[];
}

export const nodeWith = (statements: Statement[]): RdfNode => ({ types: new Set(), statements });

const nameOf = (namespace: string, local: string): string =>
  `${prefixOf(namespace)}:${local.toLowerCase()}`;

const nameOfAddress = (address: string): string => {
  const start = Math.max(address.lastIndexOf('/'), address.lastIndexOf('#')) + 1;
  return nameOf(address.slice(0, start), address.slice(start));
};

export const isBlank = (id: string): boolean => id.startsWith('_:');

export function baseOf(element: XmlElement | undefined): string | undefined {
  return element && (element.attributes['xml:base'] ?? baseOf(element.parent));
}

function resolved(reference: string | undefined, element: XmlElement): string | undefined {
  if (reference === undefined || /^[a-z][\w+.-]*:/i.test(reference)) return reference;
  const base = baseOf(element);
  return base && URL.canParse(reference, base) ? new URL(reference, base).href : reference;
}

function blankId(element: XmlElement): string | undefined {
  const name = attribute(element, 'nodeID');
  return name && `_:${name}`;
}

export function idOf(node: XmlElement): string | undefined {
  const fragment = attribute(node, 'ID');
  const reference = attribute(node, 'about') ?? (fragment && `#${fragment}`);
  return resolved(reference, node) ?? blankId(node);
}

/** The nodes that are written inside a property. Markup in a text, such as `<p>`, is none. */
export function nodesIn(property: XmlElement): XmlElement[] {
  if (property.children.some(isText)) return [];
  if (/^(?:Literal|Resource)$/.test(attribute(property, 'parseType') ?? '')) return [];
  return children(property).filter((each) => /^[A-Z]./.test(each.local) || idOf(each));
}

export const isContainer = ({ namespace, local }: XmlElement): boolean =>
  /^rdf:(?:bag|seq|alt)$/.test(nameOf(namespace, local));

const SYNTAX = /^(?:|rdf:(?:about|id|nodeid|resource|datatype|parsetype))$/;

/** The properties that an element has as attributes. */
function attributeStatements(element: XmlElement): Statement[] {
  const statements: Statement[] = [];
  for (const name in element.attributes) {
    const colon = name.indexOf(':');
    const namespace = colon < 0 ? undefined : element.scope[name.slice(0, colon)];
    if (namespace === undefined || prefixOf(namespace) === '') continue;
    const property = nameOf(namespace, name.slice(colon + 1));
    const text = collapse(element.attributes[name] ?? '');
    if (text && !SYNTAX.test(property)) {
      statements.push({ property, text, language: language(element) });
    }
  }
  return statements;
}

/** Equal for statements that say the same. One about a node with no name equals no other. */
function keyOf(statement: Statement): unknown {
  const { property, text, language: tag, target } = statement;
  if (target && target.id === undefined) return statement;
  return JSON.stringify([property, text, tag, target?.id]);
}

export class Graph {
  /** In the order in which they are first described or referred to. */
  readonly nodes: RdfNode[] = [];
  private readonly byId = new Map<string, RdfNode>();
  private readonly describedAgain = new Set<RdfNode>();
  private readonly repeats = new Repeats();

  constructor(elements: XmlElement[]) {
    for (const element of elements) this.addNode(element);
    // An export may describe one licence anew in each of thousands of web resources.
    for (const node of this.describedAgain) node.statements = distinct(node.statements, keyOf);
  }

  /** An empty node if the graph says nothing of it. */
  node(id?: string): RdfNode {
    let node = id === undefined ? undefined : this.byId.get(id);
    if (!node) this.nodes.push((node = { id, types: new Set(), statements: [] }));
    if (id !== undefined) this.byId.set(id, node);
    return node;
  }

  /** Call it before reading a node that was referred to, since thousands may refer to a large one. */
  countVisit(node: RdfNode | undefined): void {
    if (node) this.repeats.counted(node.statements);
  }

  private addNode(element: XmlElement): RdfNode {
    const node = this.node(idOf(element));
    const type = nameOf(element.namespace, element.local);
    if (type !== 'rdf:description') this.add(node, { property: 'rdf:type' }, type);
    return this.describe(node, element);
  }

  private describe(node: RdfNode, element: XmlElement): RdfNode {
    if (node.statements.length > 0) this.describedAgain.add(node);
    for (const statement of attributeStatements(element)) this.add(node, statement);
    for (const child of children(element)) {
      this.addProperty(node, nameOf(child.namespace, child.local), child);
    }
    return node;
  }

  private add(node: RdfNode, statement: Statement, type?: string): void {
    if (statement.property !== 'rdf:type') {
      node.statements.push(statement);
      return;
    }
    node.types.add(type ?? nameOfAddress(statement.target?.id ?? statement.text ?? ''));
  }

  private addProperty(node: RdfNode, property: string, element: XmlElement): void {
    const nested = nodesIn(element);
    for (const each of nested) {
      if (!isContainer(each)) this.add(node, { property, element, target: this.addNode(each) });
      else for (const member of children(each)) this.addProperty(node, property, member);
    }
    if (nested.length > 0) return;

    const id = resolved(attribute(element, 'resource'), element) ?? blankId(element);
    const isNode =
      attribute(element, 'parseType') === 'Resource' ||
      (element.children.length === 0 && attributeStatements(element).length > 0);
    const text = isNode ? undefined : valueOf(element);
    let target = id === undefined ? undefined : this.node(id);
    if (isNode) target = this.describe(target ?? this.node(), element);
    if (text === undefined && !target) return;
    this.add(node, { property, text, language: language(element), target, element });
  }
}

export function statementsOf(node: RdfNode | undefined, ...properties: string[]): Statement[] {
  return node?.statements.filter(({ property }) => properties.includes(property)) ?? [];
}

/** A property's resource, or its text: ESE has only text, and some EDM follows it in that. */
export function addressIn({ target, text }: Statement): string | undefined {
  return target?.id === undefined || isBlank(target.id) ? text : target.id;
}

/** The first value of the first of these properties that has one. */
export function valueIn(node: RdfNode | undefined, ...properties: string[]): string | undefined {
  for (const property of properties) {
    const found = node?.statements.find((each) => each.property === property);
    if (found) return found.text ?? addressIn(found);
  }
  return undefined;
}
