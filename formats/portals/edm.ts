import type { Medium } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { statementOf } from '../../model/rights/claims.js';
import { dataProviderOf } from '../../model/values/data-provider.js';
import { thumbnailOf } from '../../model/values/thumbnail.js';
import { attributeList, leaf, writeAll, XSI_NAMESPACE } from '../../xml/write.js';
import { DC_ELEMENTS } from '../dc/namespaces.js';
import { EDM, RDF } from '../edm/namespaces.js';
import { tagged } from '../tagged.js';
import { EDM_CHECKS } from './edm-checks.js';
import { Entities, node, reference } from './edm-entities.js';
import { objectProperties } from './edm-object.js';
import { deliverableMedia, viewsAmong } from './edm-values.js';
import { europeanaRights } from './europeana-rights.js';
import { address } from './markup.js';
import { isWritten, type PortalRecord } from './portal-record.js';
import type { PortalWriter, Serving } from './portal-writer.js';

const SCHEMA = `${EDM}EDM.xsd`;

const ROOT_ATTRIBUTES = attributeList({
  'xmlns:rdf': RDF,
  'xmlns:edm': EDM,
  'xmlns:ore': 'http://www.openarchives.org/ore/terms/',
  'xmlns:dc': DC_ELEMENTS,
  'xmlns:dcterms': 'http://purl.org/dc/terms/',
  'xmlns:skos': 'http://www.w3.org/2004/02/skos/core#',
  'xmlns:wgs84_pos': 'http://www.w3.org/2003/01/geo/wgs84_pos#',
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${RDF} ${SCHEMA}`,
});

const link = (property: string, url: string | undefined): string =>
  url === undefined ? '' : reference(property, address(url));

function webResource(medium: Medium, previous: Medium | undefined): string {
  return node(
    'edm:WebResource',
    address(medium.url),
    leaf('dc:description', medium.label) +
      leaf('dc:format', medium.mediaType) +
      leaf('dc:rights', medium.credit) +
      link('edm:isNextInSequence', previous?.url) +
      link('edm:rights', europeanaRights(statementOf(medium) ?? '')),
  );
}

/** The thumbnail, unless it would pass for having a licence that is not its own. */
function previewOf({ content, about, body }: PortalRecord, media: Medium[]): string | undefined {
  const url = thumbnailOf(content);
  if (url === about.gatedPreview) return body.tier.access === 'OPEN' ? undefined : url;
  return media.find((medium) => medium.url === url)?.url;
}

function write(record: PortalRecord, { identifier, provider }: Serving): string {
  const { content, about, statement = '' } = record;
  const object = address(identifier);
  const entities = new Entities(object);
  const media = deliverableMedia(record);
  const views = viewsAmong(media);
  const [main, ...others] = views;
  const preview = previewOf(record, media);
  const described = distinct(
    [...views, media.find(({ url }) => url === preview)].filter(isDefined),
  );
  const notes = about.rightsNotes.filter(({ value }) => !recogniseStatement(value));

  const aggregation =
    reference('edm:aggregatedCHO', object) +
    leaf('edm:dataProvider', dataProviderOf(content, about)) +
    writeAll(others, ({ url }) => link('edm:hasView', url)) +
    link('edm:isShownAt', record.landingPage) +
    link('edm:isShownBy', main?.url) +
    link('edm:object', preview) +
    leaf('edm:provider', isWritten(provider) ? provider : 'Sheaf') +
    writeAll(notes, (note) => tagged('dc:rights', note)) +
    link('edm:rights', europeanaRights(statement));
  const markup =
    node('edm:ProvidedCHO', object, objectProperties(record, entities)) +
    described
      .map((medium, at) => webResource(medium, at < views.length ? views[at - 1] : undefined))
      .join('') +
    entities.write() +
    node('ore:Aggregation', `${object}#aggregation`, aggregation);
  return `<rdf:RDF${ROOT_ATTRIBUTES}>${markup}</rdf:RDF>`;
}

export const edmWriter: PortalWriter = {
  prefix: 'edm',
  namespace: RDF,
  schema: SCHEMA,
  version: 1,
  checks: EDM_CHECKS,
  write,
};
