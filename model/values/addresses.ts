// What a web address says about the thing behind it. Sheaf never fetches one to find out.

/** For a field that may also hold prose, such as `dc:identifier`. */
export const isWebAddress = (value: string): boolean => /^https?:\/\/\S+$/i.test(value);

/** For a field that is meant for an address, where a space is part of a file's name. */
export const startsAsWebAddress = (value: string): boolean => /^https?:\/\/\S/i.test(value);

/** The same for the address of a file, which may also be on an FTP server. */
export const startsAsWebOrFtpAddress = (value: string): boolean =>
  /^(?:https?|ftps?):\/\/\S/i.test(value);

/** A host and nothing more. */
export const isHomePage = (url: string): boolean => /^https?:\/\/[^/?#]+\/?$/i.test(url);

const afterHost = (url: string): string => url.replace(/^[^/]*\/\/[^/?#]*/, '');

const IMAGE_EXTENSION = /\.(?:jpe?g|png|gif|webp|avif|bmp|svg|tiff?|jp2)(?:$|[?#&;])/i;

export const hasImageExtension = (url: string): boolean => IMAGE_EXTENSION.test(afterHost(url));

/** Nearly every address is ruled out by this one test. */
const MAY_BE_PREVIEW = /thumb|preview|tn[_/]|\.pdf\.jpg/i;

/** These need no extension. In a longer name, the word may be part of a title. */
const THUMBNAIL_SERVICES = [
  /[/=](?:get)?thumbnail(?:\.(?:exe|php|aspx?|ashx))?(?:$|[/?#&])/i,
  // With nothing after it, the plural is a page that shows many.
  /\/thumbnails\/[^/?#]/i,
  // Islandora
  /\/datastream\/TN\//,
];

/** These also name ordinary pages, so they count only beside an image's extension. */
const PREVIEW_FILES = [
  /[/=](?:\w+_)?(?:thumb(?:nail)?s?|previews?)(?:$|[/?#&])/i,
  /[/_.-](?:thumb(?:nail)?|preview)\.\w+(?:$|[?#&])|\/(?:thumb(?:nail)?|tn)_/i,
  // DSpace's picture of a document's first page
  /\/bitstreams?\/.{0,500}\.pdf\.jpg(?:$|\?)/i,
];

/** The address itself says that it leads to a small image. */
export function isPreviewAddress(url: string): boolean {
  if (!MAY_BE_PREVIEW.test(url)) return false;
  const path = afterHost(url);
  const matches = (pattern: RegExp): boolean => pattern.test(path);
  return (
    THUMBNAIL_SERVICES.some(matches) || (IMAGE_EXTENSION.test(path) && PREVIEW_FILES.some(matches))
  );
}

const INFO_JSON = /\/info\.json(?:[?#].*)?$/i;

/** The base address of a IIIF image service, if this is that service's `info.json`. */
export function imageServiceOf(url: string): string | undefined {
  return INFO_JSON.test(url) ? url.replace(INFO_JSON, '') : undefined;
}

const PAGE =
  /\.(?:x?html?|json)(?:$|[?#])|\/manifest(?:$|[?#])|[?&](?:manifest=|(?:output|format)=json)/i;
const VIEWER = /\/(?:[\w-]*viewer|mirador|uv|zoomify|bookreader)(?:\.\w+)?(?:$|[/?#])/i;

/** A web page, a viewer or a IIIF document: it may show an image, but it is not one. */
export function isViewerAddress(url: string): boolean {
  const path = afterHost(url);
  if (PAGE.test(path)) return true;
  return VIEWER.test(path) && !IMAGE_EXTENSION.test(path) && !isPreviewAddress(url);
}
