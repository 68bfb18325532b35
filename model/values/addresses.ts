// What a web address says about the thing behind it. Sheaf never fetches one to find out.

export const isHttpAddress = (value: string): boolean => /^https?:\/\/\S+$/i.test(value);

const afterHost = (url: string): string => url.replace(/^[^/]*\/\/[^/?#]*/, '');

const IMAGE_EXTENSION = /\.(?:jpe?g|png|gif|webp|avif|bmp|svg|tiff?|jp2)(?:$|[?#&;])/i;

export const hasImageExtension = (url: string): boolean => IMAGE_EXTENSION.test(afterHost(url));

/** A whole path segment or a query's value. In a longer name, the word may be part of a title. */
const THUMBNAIL_SEGMENT = /[/=](?:get)?thumbnails?(?:$|[/?#&])/i;
/** These words also name ordinary pages, so they count only beside an image's extension. */
const PREVIEW_FOLDER = /[/=](?:thumbs?|previews?)(?:$|[/?#&])/i;
const PREVIEW_FILE = /[/_.-](?:thumb(?:nail)?|preview)\.\w+(?:$|[?#&])|\/(?:thumb(?:nail)?|tn)_/i;

/** The address itself says that it leads to a small image. */
export function isPreviewAddress(url: string): boolean {
  const path = afterHost(url);
  if (THUMBNAIL_SEGMENT.test(path)) return true;
  return IMAGE_EXTENSION.test(path) && (PREVIEW_FOLDER.test(path) || PREVIEW_FILE.test(path));
}

const INFO_JSON = /\/info\.json(?:[?#].*)?$/i;

/** The base address of a IIIF image service, if this is that service's `info.json`. */
export function imageServiceOf(url: string): string | undefined {
  return INFO_JSON.test(url) ? url.replace(INFO_JSON, '') : undefined;
}

const PAGE = /\.(?:x?html?|json)(?:$|[?#])|\/manifest(?:$|[?#])|[?&]manifest=/i;
const VIEWER = /\/(?:[\w-]*viewer|mirador|uv|zoomify|bookreader)(?:\.\w+)?(?:$|[/?#])/i;

/** A web page, a viewer or a IIIF document: it may show an image, but it is not one. */
export function isViewerAddress(url: string): boolean {
  const path = afterHost(url);
  if (PAGE.test(path)) return true;
  return VIEWER.test(path) && !IMAGE_EXTENSION.test(path) && !isPreviewAddress(url);
}
