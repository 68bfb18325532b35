export const OPEN = 'http://creativecommons.org/licenses/by/4.0/';
export const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
export const SITE = 'https://museum.example.org';

export const NAMESPACES = `xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:edm="http://www.europeana.eu/schemas/edm/" xmlns:ore="http://www.openarchives.org/ore/terms/"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"
  xmlns:skos="http://www.w3.org/2004/02/skos/core#" xmlns:cc="http://creativecommons.org/ns#"
  xmlns:odrl="http://www.w3.org/ns/odrl/2/" xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#"
  xmlns:rda="http://rdvocab.info/ElementsGr2/" xmlns:europeana="http://www.europeana.eu/schemas/ese/"`;

export const rdf = (nodes) => `<rdf:RDF ${NAMESPACES}>${nodes}</rdf:RDF>`;

export const refer = (property, address) => `<${property} rdf:resource="${address}"/>`;

export const node = (type, id, inner = '') => `<${type} rdf:about="${id}">${inner}</${type}>`;

/** An object with its aggregation. `said` and `shown` are further properties of each. */
export const edmObject = (id, { said = '', shown = '', rights = OPEN } = {}) =>
  node('edm:ProvidedCHO', id, `<dc:title>Title of ${id}</dc:title>${said}`) +
  node(
    'ore:Aggregation',
    `${id}-aggregation`,
    refer('edm:aggregatedCHO', id) + shown + (rights && refer('edm:rights', rights)),
  );
