import type { Content } from '../content.js';
import type { Medium } from '../description.js';
import { withholder } from '../withhold.js';
import {
  compareSizes,
  isForBrowsers,
  isImageFile,
  isPreview,
  isPreviewOfItem,
  surrogatesOf,
} from './images.js';

/** An image with a longer side is too large to be a preview, whatever the partner calls it. */
const LONGEST_PREVIEW_SIDE = 1024;

/** The surrogates in the order in which they are tried: the item's own preview comes first. */
function candidates(content: Content): Medium[][] {
  if (content.kind === 'study') return [];
  const surrogates = surrogatesOf(content.description.media);
  const isOther = (renditions: Medium[]): number => Number(!isPreviewOfItem(content, renditions));
  return surrogates.sort((a, b) => isOther(a) - isOther(b));
}

function smallest(renditions: Medium[]): Medium | undefined {
  return renditions
    .filter((each) => isImageFile(each) && isForBrowsers(each))
    .sort(compareSizes)[0];
}

/** The address of the small image that stands for a record. `content` must be published content. */
export function thumbnailOf(content: Content): string | undefined {
  if (content.kind === 'study') return undefined;
  const { gatedPreview } = content.description;
  if (gatedPreview !== undefined) return gatedPreview;
  for (const renditions of candidates(content)) {
    const found = smallest(renditions);
    if (found) return found.url;
  }
  return undefined;
}

/** Showing it does not give away the image: it is a preview, and a larger rendition exists. */
function isOnlyAPreview(content: Content, medium: Medium, renditions: Medium[]): boolean {
  const { width = 0, height = 0 } = medium;
  if (!isPreview(medium) || Math.max(width, height) > LONGEST_PREVIEW_SIDE) return false;
  if (isPreviewOfItem(content, renditions)) return true;
  return renditions.some((other) => compareSizes(medium, other) < 0);
}

/**
 * The one withheld rendition that `show-thumbnails` lets the public see. There is none if an open
 * image comes before it, since that is then the thumbnail. `elsewhere` are other units' media.
 */
export function gatedPreviewOf(
  content: Content,
  withheld: readonly string[],
  elsewhere: readonly string[] = [],
): string | undefined {
  const gated = new Set(withheld);
  for (const renditions of candidates(content)) {
    if (smallest(renditions.filter(({ url }) => !gated.has(url)))) return undefined;
    const found = smallest(renditions);
    if (found && isOnlyAPreview(content, found, renditions)) {
      // An image server's address for a preview may contain that of the full-size file.
      const others = [...withheld.filter((url) => url !== found.url), ...elsewhere];
      return withholder(others).mentions(found.url) ? undefined : found.url;
    }
  }
  return undefined;
}

/** The preview stays out of `media`, so that no output takes it for an open image. */
export function withGatedPreview(content: Content, gatedPreview: string | undefined): Content {
  if (gatedPreview === undefined || content.kind === 'study') return content;
  return { ...content, description: { ...content.description, gatedPreview } };
}
