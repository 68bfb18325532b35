import { Random } from './random.js';
import * as words from './words.js';

const NAMESPACES = `xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:edm="http://www.europeana.eu/schemas/edm/" xmlns:ore="http://www.openarchives.org/ore/terms/"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:skos="http://www.w3.org/2004/02/skos/core#"`;

const SITE = 'https://museum.example.org';
const AGENTS = 200;

function object(seed: number, index: number): string {
  const random = new Random(seed, 'edm', index);
  return `<edm:ProvidedCHO rdf:about="${SITE}/id/${index}">
  <dc:title xml:lang="en">${words.phrase(random, 2, 6)}</dc:title>
  <dc:creator rdf:resource="${SITE}/agent/${random.between(0, AGENTS - 1)}"/>
  <dc:description xml:lang="en">${words.prose(random, 1, 5)}</dc:description>
  <dc:subject>${random.zipf(words.SUBJECTS)}</dc:subject>
  <dc:date>${random.between(1850, 2024)}</dc:date>
  <edm:type>IMAGE</edm:type>
</edm:ProvidedCHO>
<ore:Aggregation rdf:about="${SITE}/aggregation/${index}">
  <edm:aggregatedCHO rdf:resource="${SITE}/id/${index}"/>
  <edm:dataProvider>${random.zipf(words.INSTITUTIONS)}</edm:dataProvider>
  <edm:isShownAt rdf:resource="${SITE}/object/${index}"/>
  <edm:isShownBy rdf:resource="${SITE}/images/${index}.jpg"/>
  <edm:rights rdf:resource="${random.pick(words.RIGHTS)}"/>
</ore:Aggregation>\n`;
}

/** All objects in one `rdf:RDF`, and after them the agents that they share. */
export function* edmFile(seed: number, count: number): Generator<string> {
  yield `<rdf:RDF ${NAMESPACES}>\n`;
  for (let index = 0; index < count; index++) yield object(seed, index);
  for (let index = 0; index < AGENTS; index++) {
    const name = new Random(seed, 'agent', index).pick(words.MAKERS);
    yield `<edm:Agent rdf:about="${SITE}/agent/${index}"><skos:prefLabel>${name}</skos:prefLabel></edm:Agent>\n`;
  }
  yield '</rdf:RDF>\n';
}
