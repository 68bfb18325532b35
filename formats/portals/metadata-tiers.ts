import { isDefined } from '../../model/lists.js';
import type { MetadataTier } from '../../model/report.js';
import { parseXml } from '../../xml/reader.js';
import { children, text, type XmlElement } from '../../xml/tree.js';

// Europeana's three measures of metadata, as the classifiers of europeana/metis-framework take them.
// Only our own EDM is measured, so elements are known by the prefixes that its writer gives them.

type Group = 'time' | 'concept' | 'agent' | 'place';

const names = (prefix: string, locals: string): string[] =>
  locals.split(/\s+/).map((local) => `${prefix}:${local}`);

const TAGGABLE = new Set([
  ...names('dc', 'coverage description format relation rights source subject title type'),
  ...names('dcterms', 'alternative hasPart isPartOf isReferencedBy medium provenance references'),
  ...names('dcterms', 'spatial tableOfContents temporal'),
  ...names('edm', 'currentLocation hasType isRelatedTo'),
]);

const ENABLING: Partial<Record<string, Group>> = {
  'dcterms:created': 'time',
  'dcterms:issued': 'time',
  'dcterms:temporal': 'time',
  'dc:format': 'concept',
  'dc:type': 'concept',
  'dcterms:medium': 'concept',
  'dc:creator': 'agent',
  'dc:contributor': 'agent',
  'dc:publisher': 'agent',
  'dcterms:spatial': 'place',
  'edm:currentLocation': 'place',
};

/** These count only as links to an entity of one of these groups. */
const ENABLING_AS_LINKS: Partial<Record<string, Group[]>> = {
  'dc:subject': ['concept', 'agent', 'place'],
  'edm:hasMet': ['time', 'agent'],
};

/** A complete entity has one of each list. */
const ENTITIES: Partial<Record<string, { group: Group; needs: string[][] }>> = {
  'edm:Agent': {
    group: 'agent',
    needs: [
      ['prefLabel'],
      [
        'begin',
        'end',
        'dateOfBirth',
        'dateOfDeath',
        'placeOfBirth',
        'placeOfDeath',
        'professionOrOccupation',
      ],
    ],
  },
  'skos:Concept': {
    group: 'concept',
    needs: [['prefLabel'], ['note', 'broader', 'narrower', 'exactMatch', 'closeMatch', 'related']],
  },
  'edm:Place': { group: 'place', needs: [['prefLabel'], ['lat'], ['long']] },
  'edm:TimeSpan': { group: 'time', needs: [['begin'], ['end']] },
};

/** A property of the object, and the entity in the record that it links to. */
interface Property {
  element: XmlElement;
  entity?: XmlElement;
}

const isTagged = (element: XmlElement): boolean =>
  Boolean(element.attributes['xml:lang']) && text(element) !== undefined;

function byLanguage(properties: Property[]): MetadataTier {
  const used = properties.filter(({ element }) => TAGGABLE.has(element.name));
  const tagged = used.filter(
    ({ element, entity }) =>
      isTagged(element) ||
      (entity?.name !== 'edm:Agent' && children(entity, 'prefLabel').some(isTagged)),
  );
  const kinds = (list: Property[]): number => new Set(list.map(({ element }) => element.name)).size;
  const share = kinds(tagged) / Math.max(kinds(used), 1);
  if (share >= 0.75) return 'C';
  if (share >= 0.5) return 'B';
  return share >= 0.25 ? 'A' : '0';
}

function byEnablingElements(properties: Property[]): MetadataTier {
  const [elements, groups] = [new Set<string>(), new Set<Group>()];
  for (const {
    element: { name },
    entity,
  } of properties) {
    const linked = ENTITIES[entity?.name ?? '']?.group;
    const group = ENABLING[name] ?? ENABLING_AS_LINKS[name]?.find((each) => each === linked);
    if (!group) continue;
    elements.add(name);
    groups.add(group);
  }
  if (groups.size >= 2 && elements.size >= 3) return elements.size >= 4 ? 'C' : 'B';
  return elements.size >= 1 ? 'A' : '0';
}

function byContextualEntities(properties: Property[]): MetadataTier {
  const complete = properties
    .map(({ entity }) => entity)
    .filter(isDefined)
    .filter((entity) =>
      ENTITIES[entity.name]?.needs.every((any) =>
        children(entity).some(({ local }) => any.includes(local)),
      ),
    );
  const kinds = new Set(complete.map(({ name }) => name)).size;
  if (kinds >= 2) return 'C';
  return kinds === 1 ? 'B' : 'A';
}

export type MetadataTiers = Record<
  'language' | 'enablingElements' | 'contextualEntities',
  MetadataTier
>;

/** Measures one record as `edmWriter` wrote it. */
export function metadataTiersOf(xml: string): MetadataTiers {
  const nodes = children(parseXml(xml));
  const entities = new Map(
    nodes
      .filter(({ name }) => name in ENTITIES)
      .map((node) => [node.attributes['rdf:about'], node]),
  );
  const properties = children(nodes.find(({ name }) => name === 'edm:ProvidedCHO')).map(
    (element): Property => ({ element, entity: entities.get(element.attributes['rdf:resource']) }),
  );
  return {
    language: byLanguage(properties),
    enablingElements: byEnablingElements(properties),
    contextualEntities: byContextualEntities(properties),
  };
}
