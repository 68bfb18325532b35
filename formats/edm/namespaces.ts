import { memoize } from '../../model/memoize.js';

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const EDM = 'http://www.europeana.eu/schemas/edm/';
export const ESE = 'http://www.europeana.eu/schemas/ese/';

/** Partners leave out a closing slash or write `https`. ESE's own elements mean what EDM's do. */
const PREFIXES: [pattern: RegExp, prefix: string][] = [
  [/22-rdf-syntax-ns/, 'rdf'],
  [/\/rdf-schema/, 'rdfs'],
  [/europeana\.eu(?:\/schemas\/(?:edm|ese))?[/#]?$/, 'edm'],
  [/purl\.org\/dc\/elements/, 'dc'],
  [/purl\.org\/dc\/terms/, 'dcterms'],
  [/openarchives\.org\/ore\/terms/, 'ore'],
  [/\/skos\/core/, 'skos'],
  [/\/2002\/07\/owl/, 'owl'],
  [/xmlns\.com\/foaf/, 'foaf'],
  [/wgs84_pos/, 'geo'],
  [/rdvocab\.info\/ElementsGr2/i, 'rda'],
  [/\/ebucore/, 'ebucore'],
  [/creativecommons\.org\/ns/, 'cc'],
  [/\/ns\/odrl/, 'odrl'],
  [/cidoc-crm/, 'crm'],
  [/loc\.gov\/(?:vocabulary|loc\.terms)\/relators/, 'relator'],
];

/** The prefix by which this folder knows a namespace, whichever the file uses. */
export const prefixOf = memoize(
  (namespace): string => PREFIXES.find(([pattern]) => pattern.test(namespace))?.[1] ?? '',
);
