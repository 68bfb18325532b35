import type { Content } from '../content.js';
import type { Medium } from '../description.js';
import { groupBy } from '../lists.js';
import { isPreviewAddress, isViewerAddress, startsAsWebAddress } from './addresses.js';

const THUMBNAIL_ROLE = /thumb|(?<![a-z])(?:icon|tiny|miniatur[ae]?|vignette)(?![a-z])/i;
const PREVIEW_ROLE = /preview|vorschau|(?<![a-z])small/i;
/** `lido00464` is the LIDO terminology's "provided representation". */
const FULL_SIZE_ROLE = /master|original|full|provided|large|high|^max$|lido00464$/i;
/** A IIIF image request for the whole image at its full size. */
const FULL_SIZE_ADDRESS = /\/full\/(?:full|\^?max)\/\d+\/\w+\.\w+$/;

/** The partner's word for a rendition says that it is a preview. */
function isPreviewRole(role = ''): boolean {
  return THUMBNAIL_ROLE.test(role) || PREVIEW_ROLE.test(role);
}

/** The partner marks it as a preview, or its address shows that it is meant as one. */
export function isPreview({ isPreview: isMarked, role = '', url }: Medium): boolean {
  if (FULL_SIZE_ADDRESS.test(url)) return false;
  if (isMarked ?? isPreviewRole(role)) return true;
  return !FULL_SIZE_ROLE.test(role) && isPreviewAddress(url);
}

/**
 * A preview of the item as a whole, such as a thesis's cover, and not a rendition of another of
 * its media. LIDO and EAD have none: they list each image with all of its renditions.
 */
export function isPreviewOfItem({ kind }: Content, renditions: Medium[]): boolean {
  return (kind === 'resource' || kind === 'dataset') && renditions.every((each) => each.isPreview);
}

/** An image that can be loaded from the web, as opposed to a page or a service that shows one. */
export function isImageFile({ kind, url }: Medium): boolean {
  return kind === 'image' && startsAsWebAddress(url) && !isViewerAddress(url);
}

export function isForBrowsers({ url, mediaType }: Medium): boolean {
  const stated = mediaType !== undefined && /\/(?:tiff?|jp[2x])$/i.test(mediaType);
  return !stated && !/\.(?:tiff?|jp2)(?:$|[?#])/i.test(url);
}

function sizeClass(medium: Medium): number {
  const role = medium.role ?? '';
  if (isPreview(medium)) return THUMBNAIL_ROLE.test(role) ? 0 : 1;
  // METS for the DFG Viewer has `MIN`, `DEFAULT` and `MAX`.
  if (/^min$/i.test(role)) return 2;
  return FULL_SIZE_ROLE.test(role) ? 4 : 3;
}

/** Negative if `a` is the smaller rendition. Stated pixels count for more than a role's name. */
export function compareSizes(a: Medium, b: Medium): number {
  if (a.width !== undefined && b.width !== undefined) return a.width - b.width;
  if (a.height !== undefined && b.height !== undefined) return a.height - b.height;
  return sizeClass(a) - sizeClass(b);
}

/** The first number of a group that none of these media has. */
export const nextGroup = (media: readonly Medium[]): number =>
  media.reduce((next, { group }) => Math.max(next, group + 1), 0);

/** The renditions of each surrogate together, the preferred surrogate first. */
export function surrogatesOf(media: readonly Medium[]): Medium[][] {
  return [...groupBy(media, ({ group }) => group).values()];
}

/**
 * For a reader that meets an address again under another role. If either role is not a preview's,
 * the file is the full-size image, and must not be shown as a preview when it is gated.
 */
export function mergeRepeat(known: Medium, repeat: Pick<Medium, 'role' | 'isPreview'>): void {
  const isMarked = (each: typeof repeat): boolean => each.isPreview ?? isPreviewRole(each.role);
  if (repeat.role === undefined || !isMarked(known) || isMarked(repeat)) return;
  known.role = repeat.role;
  delete known.isPreview;
}
