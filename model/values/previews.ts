import type { Kind } from '../content.js';
import type { Abstract, Description, Medium, Relation } from '../description.js';
import { distinct } from '../lists.js';
import { isPreviewAddress, isWebAddress } from './addresses.js';
import { nextGroup } from './images.js';

/** The role of a preview that the partner gave as a description. */
const DESCRIPTION_ROLE = 'description';

const isPreviewValue = ({ value }: { value: string }): boolean =>
  isWebAddress(value) && isPreviewAddress(value);

/** Other types of relation name another work, and so its preview. */
const isOfThisWork = ({ type }: Relation): boolean =>
  type === undefined || /^Is(?:Original|Variant)FormOf$/.test(type);

/**
 * Dublin Core has no place for a preview, so partners give its address as a description, an
 * identifier or a relation. As a medium, it passes the same rights gate as any other image.
 */
export function previewsAsMedia(description: Description, kind: Kind): Description {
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
  const firstGroup = nextGroup(media);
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

/** For Dublin Core and DataCite output: the abstracts, and a public preview that came as one. */
export function descriptionsOf({ abstracts, media }: Description): Abstract[] {
  const previews = media.filter(({ role, isPreview }) => isPreview && role === DESCRIPTION_ROLE);
  if (previews.length === 0) return abstracts;
  return [...abstracts, ...previews.map(({ url }) => ({ value: url, type: 'Other' }))];
}
