import type { Link, Medium, MediumKind } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { isViewerAddress, isWebAddress, startsAsWebAddress } from '../../model/values/addresses.js';
import { isMediaType } from '../../model/values/media-types.js';
import { creditFor } from '../credit.js';
import { isFile, mediumAt } from '../media.js';
import { addressIn, nodeWith, statementsOf, valueIn, type Graph, type RdfNode } from './rdf.js';
import { rightsOfResource } from './rights.js';

const KINDS = new Map<string, MediumKind>([
  ['IMAGE', 'image'],
  ['SOUND', 'audio'],
  ['VIDEO', 'video'],
  ['TEXT', 'text'],
]);

const addressesIn = (node: RdfNode, property: string): string[] =>
  statementsOf(node, property).map(addressIn).filter(isDefined);

/** A web resource is often described under another spelling of its address. */
const keyOf = (address: string): string => address.replace(/^https?:|\s|%20/gi, '');

/** The web resources of a graph, by any spelling of their address. */
export class WebResources {
  private readonly byKey = new Map<string, RdfNode>();

  constructor(readonly graph: Graph) {
    for (const { id, statements } of graph.nodes) {
      if (id === undefined || statements.length === 0) continue;
      const resource = this.at(id);
      for (const statement of statements) resource.statements.push(statement);
      this.byKey.set(keyOf(id), resource);
    }
  }

  visit(address: string): RdfNode {
    const resource = this.at(address);
    this.graph.countVisit(resource);
    return resource;
  }

  private at(address: string): RdfNode {
    return this.byKey.get(keyOf(address)) ?? nodeWith([]);
  }
}

function mediaTypeOf(resource: RdfNode): string | undefined {
  const formats = statementsOf(resource, 'ebucore:hasmimetype', 'dc:format');
  return formats.find(({ text = '' }) => isMediaType(text))?.text;
}

function pixels(resource: RdfNode, property: string): number | undefined {
  const value = valueIn(resource, property) ?? '';
  return /^[1-9]\d{0,8}$/.test(value) ? Number(value) : undefined;
}

/** `kind` counts where neither a media type nor an extension tells it. */
export function webResource(url: string, resources: WebResources, kind?: MediumKind): Medium {
  const resource = resources.visit(url);
  const medium = mediumAt(url, { mediaType: mediaTypeOf(resource) });
  const isUnknown = medium.kind === 'other' && !medium.mediaType && !isViewerAddress(url);
  const wordsAt = (property: string): string[] =>
    statementsOf(resource, property).flatMap(({ text }) =>
      text && !isWebAddress(text) ? text : [],
    );
  return {
    ...medium,
    kind: isUnknown ? (kind ?? medium.kind) : medium.kind,
    label: valueIn(resource, 'dc:title', 'dc:description'),
    width: pixels(resource, 'ebucore:width'),
    height: pixels(resource, 'ebucore:height'),
    credit: creditFor(wordsAt('dc:creator'), wordsAt('dc:rights')),
    rights: rightsOfResource(resources.graph, resource),
  };
}

/** RDF has no order, so views give theirs with `isNextInSequence`. Others keep their place. */
function inSequence(views: string[], resources: WebResources): string[] {
  const keys = new Set(views.map(keyOf));
  const following = new Map<string, string>();
  for (const view of views) {
    const previous = keyOf(valueIn(resources.visit(view), 'edm:isnextinsequence') ?? '');
    if (keys.has(previous)) following.set(previous, view);
  }
  const followers = new Set(following.values());
  const ordered = new Set<string>();
  for (const start of [...views.filter((view) => !followers.has(view)), ...views]) {
    let view: string | undefined = start;
    for (; view !== undefined && !ordered.has(view); view = following.get(keyOf(view))) {
      ordered.add(view);
    }
  }
  return [...ordered];
}

export function pagesOf(aggregation: RdfNode): Link[] {
  const pages = distinct(addressesIn(aggregation, 'edm:isshownat')).filter(startsAsWebAddress);
  return pages.map((url) => ({ url, isLandingPage: true }));
}

/** Files that the record describes, though its aggregation does not name them. */
function unlinkedFiles(resources: WebResources): string[] {
  const isOfAFile = (node: RdfNode): boolean =>
    isFile(node.id ?? '') || !/^$|html/.test(mediaTypeOf(node) ?? '');
  return resources.graph.nodes
    .filter((node) => node.types.has('edm:webresource') && isOfAFile(node))
    .map(({ id }) => id ?? '')
    .filter((url) => startsAsWebAddress(url) && !isViewerAddress(url));
}

/** `isShownBy` first, then the other views, then the preview that `edm:object` names. */
export function mediaOf(aggregation: RdfNode, resources: WebResources, type = ''): Medium[] {
  const pages = new Set(addressesIn(aggregation, 'edm:isshownat'));
  // Partners whose viewer is their only page give it twice, and gating it would hide the page.
  const named = (property: string): string[] =>
    addressesIn(aggregation, property).filter((url) => !(pages.has(url) && isViewerAddress(url)));
  const kind = KINDS.get(type.toUpperCase());
  const views = inSequence(
    distinct([...named('edm:isshownby'), ...named('edm:hasview')]),
    resources,
  );
  const media = views.map((url, group) => ({ ...webResource(url, resources, kind), group }));

  const known = new Set(views.map(keyOf));
  const [shownBy] = named('edm:isshownby');
  const main = media.find(({ url }) => url === shownBy);
  for (const url of distinct(named('edm:object')).filter((each) => !known.has(keyOf(each)))) {
    const group = main?.kind === 'image' ? main.group : media.length;
    media.push({ ...webResource(url, resources, 'image'), group, isPreview: true });
  }
  const keys = new Set([...pages, ...media.map(({ url }) => url)].map(keyOf));
  for (const url of unlinkedFiles(resources).filter((each) => !keys.has(keyOf(each)))) {
    media.push({ ...webResource(url, resources), group: media.length });
  }
  return media;
}
