import type {
  DateText,
  Description,
  Link,
  Relation,
  Subject,
  Text,
  Title,
} from '../../model/description.js';
import { distinct, distinctValues, gather } from '../../model/lists.js';
import type { MuseumObject, ObjectEvent } from '../../model/museum-object.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { qualifiedName } from '../../model/values/names.js';
import {
  attribute,
  children,
  first,
  select,
  selectAll,
  text,
  type XmlElement,
} from '../../xml/tree.js';
import type { XmlReader, Reading, ReadOptions } from '../format.js';
import { dates } from './dates.js';
import { isAccidental, isLidoNamespace, LIDO_NAMESPACE } from './namespace.js';
import { isMaking, isPublication, readEvent } from './events.js';
import { measurements, measurementTexts } from './measurements.js';
import { isStrayLink, readMedia } from './media.js';
import { claimsIn, creditLinesIn, hasUnrecognisedRights, statementsIn } from './rights.js';
import {
  actor,
  ALTERNATIVE,
  identifiers,
  legalBodies,
  materials,
  nameAt,
  places,
  preferredFirst,
  rank,
  terms,
  texts,
  type Fallback,
} from './values.js';

/** LIDO 1.1 can mark a whole `titleSet`, which then counts for more than the mark on a value. */
const titleRank = (value: XmlElement | undefined): number => rank(value?.parent) * 3 + rank(value);

const SUBTITLE = /sub.?t[ií]t|untertitel|sous.titre|ondertitel|undertitel|sottotitolo|alaotsikko/i;
const OTHER_TITLE = /alternat|serie|former|früher/i;

function titleType(value: XmlElement, isFirst: boolean): string | undefined {
  const stated = attribute(value.parent, 'type') ?? '';
  if (SUBTITLE.test(stated)) return 'Subtitle';
  const isMarked = !isFirst && [rank(value), rank(value.parent)].includes(ALTERNATIVE);
  return isMarked || OTHER_TITLE.test(stated) ? 'AlternativeTitle' : undefined;
}

function titles(identification: XmlElement[], fallback: Fallback): Title[] {
  const values = selectAll(identification, 'titleWrap/titleSet/appellationValue');
  const found: Title[] = [];
  for (const value of preferredFirst(values, titleRank)) {
    const [title] = texts([value], fallback);
    if (!title) continue;
    const type = titleType(value, found.length === 0);
    found.push(type === undefined ? title : { ...title, type });
  }
  return distinct(found, ({ value, language = '' }) => `${language} ${value}`);
}

/**
 * Marks the subjects that have details of a person or a place, so that no writer takes them for
 * concepts.
 */
function denoting(denotes: Subject['denotes'], found: Subject[]): Subject[] {
  const isKnown = ({ uri, born, died, position }: Subject): boolean =>
    (uri ?? born ?? died ?? position) !== undefined;
  return found.map((each) => (isKnown(each) ? { ...each, denotes } : each));
}

function subjects(sets: XmlElement[], fallback: Fallback): Subject[] {
  return gather(sets, (set) => {
    const subject = children(set, 'subject');
    const indexed = [
      ...terms(selectAll(subject, 'subjectConcept'), fallback),
      ...gather(selectAll(subject, 'subjectActor'), (each) =>
        denoting('agent', actor(first(each, 'actor'), children(each, 'displayActor'), fallback)),
      ),
      ...denoting('place', places(selectAll(subject, 'subjectPlace'), fallback)),
      ...dates(selectAll(subject, 'subjectDate'), undefined, fallback).map(plain),
      ...texts(selectAll(subject, 'subjectEvent/event/eventName/appellationValue'), fallback),
      ...texts(selectAll(subject, 'subjectObject/displayObject'), fallback),
    ];
    return indexed.length > 0 ? indexed : texts(children(set, 'displaySubject'), fallback);
  });
}

/** The element was `relatedWorksSet` before LIDO 1.0. */
function relations(wraps: XmlElement[], fallback: Fallback): Relation[] {
  return gather(selectAll(wraps, 'relatedWorksWrap/*'), (set) => {
    const name =
      nameAt(set, 'relatedWork/displayObject', fallback) ??
      nameAt(set, 'relatedWork/object/objectName/appellationValue', fallback) ??
      nameAt(set, 'relatedWork/object/objectNote', fallback) ??
      nameAt(set, 'relatedWork/object/objectWebResource', fallback) ??
      nameAt(set, 'relatedWork/object/objectID', fallback) ??
      nameAt(set, 'displayRelatedWork', fallback);
    const type = terms(children(set, 'relatedWorkRelType'), fallback)[0]?.value;
    return name ? [{ ...name, type }] : [];
  });
}

/** Pages for people come before the record's own XML. */
function links(records: XmlElement[], published: XmlElement[]): Link[] {
  const isForMachines = (link: XmlElement): boolean =>
    /(?<!html\+)xml|json|rdf/i.test(attribute(link, 'formatResource') ?? '');
  const info = preferredFirst(selectAll(records, 'recordInfoSet/recordInfoLink'));
  const marked = (elements: XmlElement[], mark?: Omit<Link, 'url'>): Link[] =>
    elements.map((element) => ({ url: text(element) ?? '', ...mark }));
  const pages = info.filter((link) => !isForMachines(link));
  const all = [
    ...marked(pages),
    ...marked(published),
    ...marked(info.filter(isForMachines), { isForMachines: true }),
  ];
  return distinct(all, ({ url }) => url).filter(({ url }) => startsAsWebAddress(url));
}

const FORMER = /former|previous|früher|ehemal|lido01019$/i;

function isCurrent(repositorySet: XmlElement): boolean {
  const type = attribute(repositorySet, 'type') ?? attribute(repositorySet, 'repositoryType');
  return type === undefined || !FORMER.test(type);
}

function plain({ value, language }: Text): Text {
  return { value, language };
}

/** An acquisition or an exhibition does not date the object. */
function datesOf(making: ObjectEvent[], others: ObjectEvent[]): DateText[] {
  // An event has one date; the others in its list are translations.
  const dateOf = (event: ObjectEvent): DateText[] => event.dates.slice(0, 1);
  const made = gather(making, dateOf);
  return made.length > 0 ? made : gather(others.filter(isPublication), dateOf);
}

function read(root: XmlElement, { defaultLanguage: fallback }: ReadOptions): Reading {
  // Both blocks repeat, once for each language.
  const descriptive = children(root, 'descriptiveMetadata');
  const administrative = children(root, 'administrativeMetadata');
  const classification = selectAll(descriptive, 'objectClassificationWrap');
  const identification = selectAll(descriptive, 'objectIdentificationWrap');
  const related = selectAll(descriptive, 'objectRelationWrap');
  const eventElements = selectAll(descriptive, 'eventWrap/eventSet/event');
  const repositorySets = selectAll(identification, 'repositoryWrap/repositorySet');
  const records = selectAll(administrative, 'recordWrap');
  const workRights = selectAll(administrative, 'rightsWorkWrap/rightsWorkSet');
  const resourceSets = selectAll(administrative, 'resourceWrap/resourceSet');
  const published = children(root, 'objectPublishedID');

  const lidoRecIds = identifiers(children(root, 'lidoRecID'));
  const events = eventElements.map((event) => readEvent(event, fallback));
  const making: ObjectEvent[] = [];
  const others: ObjectEvent[] = [];
  for (const event of events) (isMaking(event) ? making : others).push(event);
  const current = repositorySets.filter(isCurrent);
  const pages = links(records, published);
  const media = readMedia(resourceSets, new Set(pages.map(({ url }) => url)));

  const object: MuseumObject = {
    recordIds: distinctValues([...lidoRecIds, ...identifiers(selectAll(records, 'recordID'))]),
    inventoryNumbers: distinctValues(identifiers(selectAll(current, 'workID'))),
    classifications: distinctValues(
      terms(selectAll(classification, 'classificationWrap/classification'), fallback),
    ),
    events,
    materials: distinctValues([
      ...materials(
        selectAll(identification, 'objectMaterialsTechWrap/objectMaterialsTechSet'),
        fallback,
      ),
      ...gather(making, (event) => event.materials),
    ]),
    measurements: measurements([
      ...selectAll(identification, 'objectMeasurementsWrap/objectMeasurementsSet'),
      ...selectAll(eventElements, 'eventObjectMeasurements'),
    ]),
    inscriptions: texts(
      gather(selectAll(identification, 'inscriptionsWrap/inscriptions'), (each) => [
        ...children(each, 'inscriptionTranscription'),
        ...select(each, 'inscriptionDescription/descriptiveNoteValue'),
      ]),
      fallback,
    ),
    repositories: distinctValues(legalBodies(selectAll(current, 'repositoryName'), fallback)),
    metadataRights: statementsIn(selectAll(records, 'recordRights')),
    objectRights: statementsIn(workRights),
  };

  const institutions =
    object.repositories.length > 0
      ? object.repositories
      : distinctValues(legalBodies(selectAll(records, 'recordSource'), fallback));
  const described: Description = {
    titles: titles(identification, fallback),
    creators: distinct(
      gather(making, (event) => event.actors),
      qualifiedName,
    ),
    contributors: distinct(
      gather(others, (event) => event.actors),
      qualifiedName,
    ),
    subjects: distinctValues(subjects(selectAll(related, 'subjectWrap/subjectSet'), fallback)),
    abstracts: distinctValues(
      texts(
        selectAll(
          identification,
          'objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue',
        ),
        fallback,
      ),
    ),
    publishers: institutions.map(plain),
    dates: distinctValues(datesOf(making, others)),
    places: distinctValues(gather([...making, ...others], (event) => event.places)),
    types: distinctValues(
      terms(selectAll(classification, 'objectWorkTypeWrap/objectWorkType'), fallback),
    ),
    formats: distinctValues([
      ...object.materials.map(plain),
      ...measurementTexts(object.measurements).map((value) => ({ value })),
    ]),
    languages: [],
    identifiers: distinctValues([
      ...lidoRecIds,
      ...identifiers(published),
      ...object.inventoryNumbers,
    ]),
    links: pages,
    relations: relations(related, fallback),
    rightsNotes: distinctValues(texts(selectAll(workRights, 'creditLine'), fallback)),
    media,
  };

  // The rights of a `resourceSet` count for the whole record only when the record has no media.
  const general = selectAll(
    media.length > 0 ? workRights : [...workRights, ...resourceSets],
    'rightsResource',
  );
  return {
    identifier: lidoRecIds[0]?.value,
    namespace: LIDO_NAMESPACE,
    content: { kind: 'museum-object', description: described, object },
    rights: {
      resource: claimsIn(general),
      other: [...object.metadataRights, ...object.objectRights, ...creditLinesIn(workRights)],
      required: true,
    },
    warnings: resourceSets.some(hasUnrecognisedRights)
      ? ['an empty or unrecognised rightsResource stands beside a recognised one']
      : undefined,
  };
}

export const lidoReader: XmlReader = {
  name: 'lido',
  version: 2,
  kind: 'museum-object',
  roots: ['lido'],
  matches: ({ local, namespace }) =>
    local === 'lido' && (isLidoNamespace(namespace) || isAccidental(namespace)),
  isForStaff: isStrayLink,
  read,
};
