import type { Description, RightsNote } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { distinct, distinctValues, gather } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { detailsOf, restrictingOnly, statesTerms } from '../../model/rights/claims.js';
import type { Claim, RightsClaims } from '../../model/rights/claims.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { embargoEndOf } from '../dc/embargo.js';
import type { Reading, ReadOptions } from '../format.js';
import { filesAsMedia } from '../media.js';
import { describeObject } from './describe.js';
import { namesIn, type Languages } from './entities.js';
import { mediaOf, pagesOf, webResource, WebResources } from './media.js';
import type { ProvidedObject } from './provided-object.js';
import { nodeWith, statementsOf, valueIn, type Graph, type RdfNode } from './rdf.js';
import { claimsOf, RIGHTS_TEXT } from './rights.js';

function noteOf(claim: Claim): RightsNote {
  const { text, uri } = detailsOf(claim);
  return uri === undefined || uri === text ? { value: text } : { value: text, uri };
}

function dataProviderOf(aggregation: RdfNode, languages: Languages): string | undefined {
  const providers = distinct(
    statementsOf(aggregation, 'edm:dataprovider'),
    ({ text, target }) => text ?? target,
  );
  const names = gather(providers, (each) => namesIn(each, languages));
  return names.find(({ value }) => !isWebAddress(value))?.value;
}

/** A file that only a descriptive property names may still be described as a web resource. */
function withUnmarkedFiles(found: Description, resources: WebResources): Description {
  const marked = new Set(found.media.map(({ url }) => url));
  const all = filesAsMedia(found);
  const media = all.media.map((medium) =>
    marked.has(medium.url)
      ? medium
      : { ...medium, rights: webResource(medium.url, resources).rights },
  );
  return { ...all, media };
}

/**
 * The aggregation's statement is only the default for web resources with none of their own. So
 * where one has a statement that Sheaf does not know, the default goes to the others alone.
 */
function withDefault(found: Description, stated: Claim[]): [Description, Claim[]] {
  const isUnknown = (claim: Claim): boolean => {
    const { text, uri = text, restrictsOnly } = detailsOf(claim);
    return !restrictsOnly && !recogniseStatement(uri);
  };
  if (!found.media.some(({ rights }) => rights.some(isUnknown))) return [found, stated];
  const repeats = new Repeats();
  const media = found.media.map((medium) =>
    statesTerms(medium.rights)
      ? medium
      : { ...medium, rights: repeats.joined(stated, medium.rights) },
  );
  return [{ ...found, media }, stated.map(restrictingOnly)];
}

/** What EDM and ESE have in common: an object, and an aggregation that says where it is shown. */
export function readObject(
  graph: Graph,
  { statements, aggregation }: ProvidedObject,
  { defaultLanguage }: ReadOptions,
): Pick<Reading, 'content' | 'rights'> {
  const object: RdfNode = nodeWith(statements);
  const preferred = statementsOf(object, 'dc:title')[0]?.language ?? defaultLanguage;
  const languages = { fallback: defaultLanguage, preferred };
  const resources = new WebResources(graph);
  const found = describeObject(graph, statements, languages);
  found.links = pagesOf(aggregation);
  found.media = mediaOf(aggregation, resources, valueIn(object, 'edm:type'));
  found.dataProvider = dataProviderOf(aggregation, languages);
  const terms = claimsOf(graph, aggregation, 'edm:rights', 'dc:rights');
  found.rightsNotes = distinctValues([...terms.map(noteOf), ...found.rightsNotes]);

  const [description, stated] = withDefault(withUnmarkedFiles(found, resources), terms);
  const access = gather([object, aggregation], (node) =>
    claimsOf(graph, node, 'dcterms:accessrights'),
  );
  // The object's own rights are those of the physical thing, and so open no image of it.
  const restrictions = [...claimsOf(graph, object, 'edm:rights', ...RIGHTS_TEXT), ...access];
  const rights: RightsClaims = {
    resource: [...stated, ...restrictions.map(restrictingOnly)],
    access: access.length > 0 ? access : undefined,
    // The DDB gives the licence of the metadata so.
    other: claimsOf(graph, aggregation, 'dcterms:rights'),
    required: false,
    embargoEnd: embargoEndOf(description),
  };
  return { content: { kind: 'resource', description }, rights };
}
