import type { Medium, MediumKind, Term } from '../../model/description.js';
import { gather } from '../../model/lists.js';
import { statementOf } from '../../model/rights/claims.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { compareSizes, isPreview, surrogatesOf } from '../../model/values/images.js';
import { isKindOfText } from '../../model/values/resource-type.js';
import type { ResourceType } from '../../model/values/type-vocabulary.js';
import { EDM_TYPE } from '../edm/describe.js';
import { europeanaRights } from './europeana-rights.js';
import type { PortalRecord } from './portal-record.js';

// What both the checks and the writer of EDM ask of a record.

const EDM_TYPES = /^(?:TEXT|IMAGE|SOUND|VIDEO|3D)$/;

const BY_RESOURCE_TYPE: Partial<Record<ResourceType, string>> = {
  Image: 'IMAGE',
  Sound: 'SOUND',
  Audiovisual: 'VIDEO',
};

const BY_MEDIUM: Partial<Record<MediumKind, string>> = {
  image: 'IMAGE',
  audio: 'SOUND',
  video: 'VIDEO',
  text: 'TEXT',
};

/** The record's types, without one that only came as its `edm:type`. */
export const ownTypesOf = ({ about }: PortalRecord): Term[] =>
  about.types.filter(({ scheme }) => scheme !== EDM_TYPE);

/** The last counts, so that an operator's rule can add one. LIDO gives it as a classification. */
function statedType({ about, content }: PortalRecord): string | undefined {
  const classes = content.kind === 'museum-object' ? content.object.classifications : [];
  const names = [...classes, ...about.types].map(({ value, scheme }) =>
    scheme === EDM_TYPE ? value.toUpperCase() : value,
  );
  return names.findLast((name) => EDM_TYPES.test(name));
}

/**
 * As stated, else by the type of the work, else by its main file. A physical object counts as
 * `IMAGE`.
 */
export function edmTypeOf(record: PortalRecord): string | undefined {
  const stated = statedType(record);
  if (stated !== undefined) return stated;
  const { resourceType, about } = record;
  if (isKindOfText(resourceType)) return 'TEXT';
  const ofWork = resourceType && BY_RESOURCE_TYPE[resourceType];
  if (ofWork !== undefined) return ofWork;
  const main = about.media.find((medium) => !isPreview(medium));
  if (main?.mediaType?.startsWith('model/')) return '3D';
  return (
    (main && BY_MEDIUM[main.kind]) ?? (resourceType === 'PhysicalObject' ? 'IMAGE' : undefined)
  );
}

/** Open media whose statement Europeana accepts. Any other would pass for having the record's. */
export function deliverableMedia({ about }: PortalRecord): Medium[] {
  return about.media.filter(
    (medium) => startsAsWebAddress(medium.url) && europeanaRights(statementOf(medium) ?? ''),
  );
}

/** The largest rendition of each surrogate. A preview alone does not show the object. */
export function viewsAmong(media: Medium[]): Medium[] {
  return gather(surrogatesOf(media), (renditions) => {
    const full = renditions.filter((medium) => !isPreview(medium));
    return full.sort((a, b) => compareSizes(b, a)).slice(0, 1);
  });
}
