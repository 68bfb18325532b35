import type { Content } from '../content.js';
import type { Term } from '../description.js';
import { isDefined } from '../lists.js';
import { generalTypeNamed, mostSpecific, typeNamedBy, type NamedType } from './type-names.js';
import type { ResourceType } from './type-vocabulary.js';

const KINDS_OF_TEXT = new Set<ResourceType>([
  'Book',
  'BookChapter',
  'ConferencePaper',
  'ConferenceProceeding',
  'DataPaper',
  'Dissertation',
  'Journal',
  'JournalArticle',
  'OutputManagementPlan',
  'PeerReview',
  'Poster',
  'Preprint',
  'Presentation',
  'Report',
  'Standard',
]);

export const isKindOfText = (type: ResourceType | undefined): boolean =>
  type !== undefined && (type === 'Text' || KINDS_OF_TEXT.has(type));

/**
 * The types that a museum's object can have besides `PhysicalObject`. A model or an instrument in a
 * museum is a physical object.
 */
const KINDS_OF_OBJECT = new Set<ResourceType>(['Image', 'Text', 'Book', 'Sound', 'Audiovisual']);

/** The levels of EAD above the file. */
const AGGREGATE = /^(?:class|collection|(?:sub)?(?:fonds|series)|recordgrp|subgrp)$/;

function namedTypes(types: Term[]): NamedType[] {
  return types
    .map(
      ({ value, uri }) => (uri === undefined ? undefined : typeNamedBy(uri)) ?? typeNamedBy(value),
    )
    .filter(isDefined);
}

/** The partner's general type stands. Its own words can only narrow `Text` and `Other`. */
function ofDataset(general: string, named: NamedType[]): ResourceType | undefined {
  const stated = generalTypeNamed(general) ?? typeNamedBy(general)?.type;
  if (stated === undefined || stated === 'Other') return mostSpecific(named)?.type ?? stated;
  if (stated !== 'Text') return stated;
  return mostSpecific(named.filter(({ type }) => KINDS_OF_TEXT.has(type)))?.type ?? stated;
}

/** Only a whole term counts, since a "film projector" is no film. */
function ofMuseumObject(named: NamedType[]): ResourceType {
  const type = mostSpecific(named.filter(({ isWhole }) => isWhole))?.type;
  if (type === 'Poster') return 'Image';
  return type && KINDS_OF_OBJECT.has(type) ? type : 'PhysicalObject';
}

function ofArchivalUnit(level: string | undefined, named: NamedType[]): ResourceType | undefined {
  // A fonds lists the genres of the papers in it, and is itself a collection.
  if (AGGREGATE.test(level ?? '')) return 'Collection';
  return mostSpecific(named)?.type ?? (level === 'file' ? 'Collection' : undefined);
}

/** The scheme of a type that comes from MODS's `typeOfResource`. */
export const MODS_TYPES = 'MODS';

/**
 * MODS's own type of image, sound or video beats a genre: a recording of a lecture is `Sound`, not
 * `Presentation`.
 */
function ofResource(types: Term[], named: NamedType[]): ResourceType | undefined {
  const stated = namedTypes(types.filter(({ scheme }) => scheme === MODS_TYPES));
  const type = stated.length === 1 ? stated[0]?.type : undefined;
  const stands = type === 'Image' || type === 'Sound' || type === 'Audiovisual';
  return stands ? type : mostSpecific(named)?.type;
}

/** A value of DataCite 4's `resourceTypeGeneral`: the most specific that the record names. */
export function resourceTypeOf(content: Content): ResourceType | undefined {
  if (content.kind === 'study') return 'Dataset';
  const named = namedTypes(content.description.types);
  switch (content.kind) {
    case 'dataset':
      return ofDataset(content.resourceTypeGeneral ?? '', named);
    case 'museum-object':
      return ofMuseumObject(named);
    case 'archival-unit':
      return ofArchivalUnit(content.unit.level, named);
    default:
      return ofResource(content.description.types, named);
  }
}
