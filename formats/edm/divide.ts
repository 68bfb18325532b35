import { fingerprint } from '../../model/hash.js';
import { appendTo, distinct, gather, isDefined } from '../../model/lists.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { attribute, children, language, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import type { Divider, TextSpool } from '../format.js';
import { isProvidedCho } from './provided-object.js';
import {
  baseOf,
  Graph,
  idOf,
  isBlank,
  isContainer,
  nodesIn,
  type RdfNode,
  type Statement,
} from './rdf.js';

// One rdf:RDF may describe many objects, which share agents and concepts. Each object becomes a
// document of its own, with the nodes that it refers to. Only an index of them stays in memory.

/** One description of one node. Each list has the keys of the nodes that it refers to. */
interface Piece {
  xml: string;
  line: number;
  refers: string[];
  /** Aggregations, whose own references are followed as the object's are. */
  aggregations: string[];
  /** What the reader needs of a web resource or an event: its licence, its agents and its time. */
  needs: string[];
}

const NEEDED = /rights$|^crm:|^edm:(?:happen|occur)/;

/** An export may describe one agent anew for each object, and each record would get them all. */
const MOST_DESCRIPTIONS = 20;
const ENTITY = /^(?:edm:(?:agent|place|timespan)|skos:concept|foaf:organization)$/;

/**
 * A collection or a concept may list every object of the export, and each record would get that
 * list. The reader takes none of these from a node that an object refers to.
 */
const MEMBER =
  /^(?:dcterms:haspart|dc:relation|ore:aggregates|edm:isrelatedto|skos:(?:narrower|related|member|hastopconcept))$/;
const MOST_MEMBERS = 100;

/** The descriptions of a node that lists members, without that list. */
interface Abridged {
  members: number;
  places: number[];
}

/** Short, and no slice of the input. Partners mix `http` and `https`, and escape spaces or not. */
const keyOf = (id: string): string => fingerprint(id.replace(/^https?:|\s|%20/gi, ''));

/** The keys of what the matching properties refer to. Some partners write an address as text. */
function referredBy(statements: Statement[], properties: RegExp): string[] {
  const matching = statements.filter(({ property }) => properties.test(property));
  const ids = matching.map(
    ({ target, text = '' }) => target?.id ?? (startsAsWebAddress(text) ? text : undefined),
  );
  return distinct(ids.filter(isDefined)).map(keyOf);
}

export class ObjectDivider implements Divider {
  /** By key: the places in the spool of a node's descriptions. */
  private readonly descriptions = new Map<string, number[]>();
  /** By an object's key: the keys of its aggregations and proxies. */
  private readonly attached = new Map<string, string[]>();
  private readonly aggregated = new Set<string>();
  private readonly provided = new Set<string>();
  /** The nodes of which more is said than their type. */
  private readonly described = new Set<string>();
  /** The aggregations and proxies, which no other object's record may take. */
  private readonly owned = new Set<string>();
  /** Digests of the descriptions that were not their node's first. */
  private readonly repeats = new Set<string>();
  private readonly abridged = new Map<string, Abridged>();
  /** The places of pieces that were made by leaving members out. */
  private readonly shortened = new Set<number>();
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
      if (attribute(child, 'parseType') === 'Resource') return [this.withReferences(child, taken)];
      if (nested.length === 0) return [child];
      if (ids.length < nested.length || nested.some(isContainer)) {
        return [{ ...child, children: nested.map((node) => this.withReferences(node, taken)) }];
      }
      for (const node of nested) taken.push(node);
      return ids.map((id) => {
        const reference = isBlank(id)
          ? { [`${rdf}nodeID`]: id.slice(2) }
          : { [`${rdf}resource`]: id };
        return { ...child, attributes: { ...child.attributes, ...reference }, children: [] };
      });
    };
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
    const earlier = this.descriptions.get(key)?.length ?? 0;
    if (earlier > 0 && this.isRepeat(key, xml)) return;

    if (isProvidedCho(node)) this.provided.add(key);
    if (node.statements.length > 0) this.described.add(key);
    if (!node.types.has('edm:europeanaaggregation')) this.attach(key, node.statements);

    const isEntity = [...node.types].some((type) => ENTITY.test(type));
    if (isEntity && earlier >= MOST_DESCRIPTIONS) return;
    const place = this.store(element, xml, graph);
    if (!this.provided.has(key) && !this.owned.has(key)) this.abridge(key, element, node, place);
    appendTo(this.descriptions, key, place);
  }

  private isRepeat(...description: string[]): boolean {
    return this.repeats.size === this.repeats.add(fingerprint(...description)).size;
  }

  /** Gives the piece's place in the spool. */
  private store({ line }: XmlElement, xml: string, graph: Graph): number {
    const statements = gather(graph.nodes, (each) => each.statements);
    const piece: Piece = {
      xml,
      line,
      refers: referredBy(statements, /./),
      aggregations: referredBy(statements, /^ore:isaggregatedby$/),
      needs: referredBy(statements, NEEDED),
    };
    this.spool.put(JSON.stringify(piece));
    return this.count++;
  }

  /** Keeps a second version of a node's descriptions from the first that lists a member. */
  private abridge(key: string, element: XmlElement, node: RdfNode, place: number): void {
    const members = new Set<XmlNode | undefined>(
      node.statements.filter(({ property }) => MEMBER.test(property)).map((each) => each.element),
    );
    let abridged = this.abridged.get(key);
    if (members.size === 0) {
      abridged?.places.push(place);
      return;
    }
    abridged ??= { members: 0, places: [...(this.descriptions.get(key) ?? [])] };
    this.abridged.set(key, abridged);
    abridged.members += members.size;
    const kept = children(element).filter((child) => !members.has(child));
    const short = { ...element, children: kept };
    const xml = this.written(short);
    if (this.isRepeat('abridged', key, xml)) return;
    this.shortened.add(this.count);
    abridged.places.push(this.store(short, xml, new Graph([short])));
  }

  /** Notes the object that an aggregation or a proxy is for. */
  private attach(key: string, statements: Statement[]): void {
    for (const { property, target, text } of statements) {
      if (property !== 'edm:aggregatedcho' && property !== 'ore:proxyfor') continue;
      const id = target?.id ?? text;
      // An object with no name stays inside its aggregation.
      const object = id === undefined ? key : keyOf(id);
      appendTo(this.attached, object, key);
      this.owned.add(key);
      if (property === 'edm:aggregatedcho') this.aggregated.add(object);
    }
  }

  private objects(): string[] {
    const isDescribed = (key: string): boolean => this.described.has(key) || this.attached.has(key);
    return distinct([...this.aggregated, ...[...this.provided].filter(isDescribed)]);
  }

  get isEmpty(): boolean {
    return this.objects().length === 0;
  }

  *records(): Generator<{ text: string; line: number }> {
    const objects = this.objects();
    const known = objects.filter((key) => this.descriptions.has(key));
    if (known.length <= 1 && this.aggregated.size <= 1) {
      const all = Array.from({ length: this.count }, (_, place) => place);
      const places = all.filter((place) => !this.shortened.has(place));
      yield this.document(places.map((place) => this.piece(place)));
    } else for (const key of objects) yield this.document(this.piecesOf(key));
  }

  private piece(place: number): Piece {
    return JSON.parse(this.spool.at(place)) as Piece;
  }

  private piecesOf(object: string): Piece[] {
    const taken = new Set<number>();
    const take = (places: number[]): Piece[] =>
      places
        .filter((place) => taken.size < taken.add(place).size)
        .map((place) => this.piece(place));
    const placesOf = (key: string): number[] => this.descriptions.get(key) ?? [];
    const sharedPlacesOf = (key: string): number[] => {
      const abridged = this.abridged.get(key);
      return abridged && abridged.members > MOST_MEMBERS ? abridged.places : placesOf(key);
    };
    const isShared = (key: string): boolean =>
      !this.aggregated.has(key) && !this.provided.has(key) && !this.owned.has(key);
    const follow = (pieces: Piece[], list: 'refers' | 'aggregations' | 'needs'): Piece[] =>
      take(
        gather(distinct(gather(pieces, (piece) => piece[list])).filter(isShared), sharedPlacesOf),
      );

    const own = take(gather(distinct([object, ...(this.attached.get(object) ?? [])]), placesOf));
    const core = [...own, ...follow(own, 'aggregations')];
    const referred = follow(core, 'refers');
    return [...core, ...referred, ...follow(referred, 'needs')];
  }

  private document(pieces: Piece[]): { text: string; line: number } {
    const { root } = this;
    const startTag = serialize({ ...root, children: [] }).replace(/\/>$/, '>');
    const text = [startTag, ...pieces.map(({ xml }) => xml), `</${root.name}>`].join('\n');
    return { text, line: pieces[0]?.line ?? root.line };
  }
}
