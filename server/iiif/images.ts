import { describe, type Content } from '../../model/content.js';
import type { Medium } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { imageServiceOf } from '../../model/values/addresses.js';
import {
  compareSizes,
  isForBrowsers,
  isImageFile,
  isPreview,
  isPreviewOfItem,
  surrogatesOf,
} from '../../model/values/images.js';

/** What one canvas shows. */
export interface Image {
  best: Medium;
  small?: Medium;
  /** The base address of a IIIF image service for it. */
  service?: string;
}

/** An address that a browser can open, in the strict form that IIIF asks for. */
export function webAddress(url: string): string | undefined {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
}

function imageOf(renditions: Medium[]): Image | undefined {
  const onTheWeb = renditions.filter(({ url }) => webAddress(url));
  const info = onTheWeb.find(({ url }) => imageServiceOf(url));
  const service = info && webAddress(imageServiceOf(info.url) ?? '');
  const files = onTheWeb.filter(isImageFile).sort((a, b) => compareSizes(b, a));
  const forBrowsers = files.filter(isForBrowsers);
  const fromService = info && {
    ...info,
    url: `${service ?? ''}/full/max/0/default.jpg`,
    mediaType: 'image/jpeg',
  };
  // Most browsers cannot show a TIFF, so even a preview is better than that.
  const best =
    forBrowsers.find((each) => !isPreview(each)) ?? fromService ?? forBrowsers[0] ?? files[0];
  const small = forBrowsers.filter((each) => each !== best).at(-1);
  return best && { best, small, service };
}

/** The open images of a published record, the preferred one first. */
export function imagesOf(content: Content): Image[] {
  const surrogates = surrogatesOf(describe(content).media);
  const proper = surrogates.filter((renditions) => !isPreviewOfItem(content, renditions));
  const images = proper.map(imageOf).filter(isDefined);
  // A preview of the item, such as its cover, is painted only when there is nothing better.
  return images.length > 0 ? images : surrogates.map(imageOf).filter(isDefined);
}
