import type { Content } from '../content.js';
import type { Description, Medium, Relation } from '../description.js';
import { distinct } from '../lists.js';
import { isHttpAddress, isPreviewAddress } from './addresses.js';

/** The role of a preview that the partner gave as a description. `oai_dc` writes it back there. */
export const DESCRIPTION_ROLE = 'description';

const isAddress = ({ value }: { value: string }): boolean => isHttpAddress(value);
const isPreviewValue = (item: { value: string }): boolean =>
  isAddress(item) && isPreviewAddress(item.value);

/** Other types of relation name another work, and so its preview. */
const isOfThisWork = ({ type }: Relation): boolean =>
  type === undefined || /^Is(?:Original|Variant)FormOf$/.test(type);

/** A description that is only a web address is no abstract. It becomes a relation. */
export function addressesAsRelations(description: Description): Description {
  const { abstracts, relations } = description;
  if (!abstracts.some(isAddress)) return description;
  const known = new Set(relations.map(({ value }) => value));
  const added = distinct(abstracts.filter(isAddress).map(({ value }) => value))
    .filter((value) => !known.has(value))
    .map((value) => ({ value }));
  return {
    ...description,
    abstracts: abstracts.filter((each) => !isAddress(each)),
    relations: [...relations, ...added],
  };
}

/**
 * Dublin Core has no place for a preview, so partners give its address as a description, an
 * identifier or a relation. As a medium, it passes the same rights gate as any other image.
 */
export function previewsAsMedia(description: Description, kind: Content['kind']): Description {
  // LIDO must state the rights of each medium, so one that we added would be a reason to refuse it.
  if (kind === 'museum-object') return description;
  const { abstracts, identifiers, relations, links, media } = description;
  const hasAny =
    abstracts.some(isPreviewValue) ||
    identifiers.some(isPreviewValue) ||
    relations.some(isPreviewValue);
  if (!hasAny) return description;

  const described = new Set(abstracts.filter(isPreviewValue).map(({ value }) => value));
  const others = [...identifiers, ...relations.filter(isOfThisWork)].filter(isPreviewValue);
  const known = new Set(media.map(({ url }) => url));
  const urls = distinct([...described, ...others.map(({ value }) => value)]).filter(
    (url) => !known.has(url),
  );
  if (urls.length + described.size === 0) return description;
  const firstGroup = media.reduce((next, { group }) => Math.max(next, group + 1), 0);
  const previews = urls.map((url, index): Medium => ({
    url,
    kind: 'image',
    group: firstGroup + index,
    role: described.has(url) ? DESCRIPTION_ROLE : undefined,
    isPreview: true,
    rights: [],
  }));
  return {
    ...description,
    abstracts: abstracts.filter(({ value }) => !described.has(value)),
    links: links.filter(({ url }) => !isPreviewAddress(url)),
    media: [...media, ...previews],
  };
}
