import { fingerprint } from '../../model/hash.js';
import { distinct, gather, isDefined } from '../../model/lists.js';
import { attribute, language, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import type { Divider, TextSpool } from '../format.js';
import { isAggregation, isProvidedCho, isProvidersProxy, targetsOf } from './provided-object.js';
import { baseOf, Graph, idOf, isBlank, nodesIn, type RdfNode } from './rdf.js';

// One rdf:RDF may describe many objects, which share agents and concepts. Each object becomes a
// document of its own, with the nodes that it refers to. Only an index of them stays in memory.

/** One description of one node. Each list has the keys of the nodes that it refers to. */
interface Piece {
  xml: string;
  refers: string[];
  /** Aggregations, whose own references are followed as the object's are. */
  aggregations: string[];
  /** What the reader needs of a web resource or an event: its licence, its agents and its time. */
  needs: string[];
}

const NEEDED = /rights$|^crm:|^edm:(?:happen|occur)/;

/** An export may describe one agent anew for each object, and each record would get them all. */
const MOST_DESCRIPTIONS = 20;

/** Short, and no slice of the input. Partners mix `http` and `https`, and escape spaces or not. */
const keyOf = (id: string): string => fingerprint(id.replace(/^https?:|\s|%20/gi, ''));

const keysOf = (nodes: RdfNode[]): string[] =>
  distinct(nodes.map(({ id }) => id).filter(isDefined)).map(keyOf);

function listIn(lists: Map<string, number[]>, key: string): number[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

export class ObjectDivider implements Divider {
  /** Places in the spool: of each node's descriptions, and of each object's aggregations and proxies. */
  private readonly descriptions = new Map<string, number[]>();
  private readonly attached = new Map<string, number[]>();
  private readonly aggregated = new Set<string>();
  private readonly provided = new Set<string>();
  /** The aggregations and proxies, which no other object's record may take. */
  private readonly owned = new Set<string>();
  private readonly seen = new Set<string>();
  private count = 0;

  constructor(
    private readonly root: XmlElement,
    private readonly spool: TextSpool,
  ) {}

  add(child: XmlElement): void {
    const nodes = [child];
    // The list grows as nested nodes are taken out, since other objects may refer to them too.
    for (const node of nodes) this.addPiece(this.withReferences(node, nodes));
  }

  /** A copy in which each nested node that has a name is only referred to. They go into `taken`. */
  private withReferences(element: XmlElement, taken: XmlElement[]): XmlElement {
    const rdf = this.root.name.slice(0, -'RDF'.length);
    const replaced = (child: XmlNode): XmlNode[] => {
      if (typeof child === 'string') return [child];
      const nested = nodesIn(child);
      const ids = nested.map(idOf).filter(isDefined);
      const isNamed = nested.length > 0 && ids.length === nested.length;
      if (!isNamed || nested.some(({ local }) => /^(?:Bag|Seq|Alt)$/.test(local))) {
        return [this.withReferences(child, taken)];
      }
      for (const node of nested) taken.push(node);
      return ids.map((id) => {
        const reference = isBlank(id) ? { [`${rdf}nodeID`]: id.slice(2) } : { [`${rdf}resource`]: id };
        return { ...child, attributes: { ...child.attributes, ...reference }, children: [] };
      });
    };
    if (attribute(element, 'parseType') === 'Literal') return element;
    return { ...element, children: gather(element.children, replaced) };
  }

  /** With what it inherits from the elements between it and the root. */
  private written(node: XmlElement): string {
    const { root } = this;
    const scope = Object.entries(node.scope).filter(([prefix, uri]) => root.scope[prefix] !== uri);
    const attributes = { ...node.attributes };
    if (language(node) !== language(root)) attributes['xml:lang'] = language(node) ?? '';
    if (baseOf(node) !== baseOf(root)) attributes['xml:base'] = baseOf(node) ?? '';
    return serialize({ ...node, attributes, scope: Object.fromEntries(scope) });
  }

  private addPiece(element: XmlElement): void {
    const graph = new Graph([element]);
    const [node = graph.node()] = graph.nodes;
    const key = node.id === undefined ? String(this.count) : keyOf(node.id);
    const xml = this.written(element);
    const digest = fingerprint(key, xml);
    if (this.seen.has(digest)) return;
    this.seen.add(digest);

    const statements = gather(graph.nodes, (each) => each.statements);
    const targets = (pattern: RegExp): string[] =>
      keysOf(
        statements
          .filter(({ property }) => pattern.test(property))
          .map(({ target, text = '' }) => target ?? { id: /^https?:/.test(text) ? text : undefined, types: [], statements: [] }),
      );
    const places = listIn(this.descriptions, key);
    const owner = this.ownerOf(graph, node, key);
    const hasRights = statements.some(({ property }) => property.endsWith('rights'));
    const isEntity = owner === undefined && !isProvidedCho(node) && !hasRights;
    if (isEntity && places.length >= MOST_DESCRIPTIONS && !this.provided.has(key)) return;

    const piece: Piece = {
      xml,
      refers: targets(/./),
      aggregations: targets(/^ore:isaggregatedby$/),
      needs: targets(NEEDED),
    };
    this.spool.put(JSON.stringify(piece));
    places.push(this.count);
    if (isProvidedCho(node) && node.statements.length > 0) this.provided.add(key);
    if (owner !== undefined) listIn(this.attached, owner).push(this.count);
    if (owner !== undefined && owner !== key) this.owned.add(key);
    this.count++;
  }

  /** The key of the object that an aggregation or a proxy is for. */
  private ownerOf(graph: Graph, node: RdfNode, key: string): string | undefined {
    if (isProvidersProxy(node)) return keysOf(targetsOf(graph, node, 'ore:proxyfor'))[0];
    const objects = isAggregation(node) ? targetsOf(graph, node, 'edm:aggregatedcho') : [];
    if (objects.length === 0) return undefined;
    // An object with no name stays inside its aggregation.
    const owner = keysOf(objects)[0] ?? key;
    this.aggregated.add(owner);
    return owner;
  }

  *records(): Generator<string> {
    const objects = distinct([...this.aggregated, ...this.provided]);
    const described = objects.filter((key) => this.descriptions.has(key));
    if (objects.length > 0 && described.length <= 1 && this.aggregated.size <= 1) {
      yield this.document(Array.from({ length: this.count }, (_, place) => this.piece(place)));
    } else for (const key of objects) yield this.document(this.piecesOf(key));
  }

  private piece(place: number): Piece {
    return JSON.parse(this.spool.at(place)) as Piece;
  }

  private piecesOf(object: string): Piece[] {
    const taken = new Set<number>();
    const take = (places: number[]): Piece[] =>
      places.filter((place) => taken.size < taken.add(place).size).map((place) => this.piece(place));
    const placesOf = (key: string): number[] => this.descriptions.get(key) ?? [];
    const isShared = (key: string): boolean =>
      !this.aggregated.has(key) && !this.provided.has(key) && !this.owned.has(key);
    const follow = (pieces: Piece[], list: Exclude<keyof Piece, 'xml'>): Piece[] =>
      take(gather(distinct(gather(pieces, (piece) => piece[list])).filter(isShared), placesOf));

    const own = take([...placesOf(object), ...(this.attached.get(object) ?? [])]);
    const core = [...own, ...follow(own, 'aggregations')];
    const referred = follow(core, 'refers');
    return [...core, ...referred, ...follow(referred, 'needs')];
  }

  private document(pieces: Piece[]): string {
    const { root } = this;
    const startTag = serialize({ ...root, children: [] }).replace(/\/>$/, '>');
    return [startTag, ...pieces.map(({ xml }) => xml), `</${root.name}>`].join('\n');
  }
}
