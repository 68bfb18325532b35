// What a media type or a file's extension says about a medium.

const MISSPELT_MEDIA_TYPES = new Map([
  ['image/jpg', 'image/jpeg'],
  ['image/pjpeg', 'image/jpeg'],
  ['image/tif', 'image/tiff'],
  ['image/x-png', 'image/png'],
  ['image/svg', 'image/svg+xml'],
]);

/** The registered name of a media type, such as `image/jpeg` for `image/jpg`. */
export function registeredMediaType(mediaType: string): string {
  return MISSPELT_MEDIA_TYPES.get(mediaType.toLowerCase()) ?? mediaType;
}

/** The whole text has the form of a media type, with no parameters. */
export const isMediaType = (text: string): boolean => /^[a-z]+\/[\w.+-]+$/i.test(text);

const BY_EXTENSION = new Map(
  Object.entries({
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    jp2: 'image/jp2',
    png: 'image/png',
    gif: 'image/gif',
    tif: 'image/tiff',
    tiff: 'image/tiff',
    webp: 'image/webp',
    svg: 'image/svg+xml',
    mp3: 'audio/mpeg',
    wav: 'audio/wav',
    flac: 'audio/flac',
    ogg: 'audio/ogg',
    mp4: 'video/mp4',
    mov: 'video/quicktime',
    webm: 'video/webm',
    pdf: 'application/pdf',
    txt: 'text/plain',
    glb: 'model/gltf-binary',
    gltf: 'model/gltf+json',
  }),
);

/** `extension` is in lower case, and has no dot. */
export const mediaTypeOfExtension = (extension: string): string | undefined =>
  BY_EXTENSION.get(extension);

/** The extensions of each kind of medium, as sources of regular expressions. */
export const COMMON_EXTENSIONS = {
  image: 'jpe?g|png|gif|tiff?|jp2|webp|bmp|svg',
  audio: 'mp3|wav|flac|og[ga]|m4a|aac',
  video: 'mp4|m4v|mov|webm|ogv|avi|mpe?g',
  text: 'pdf|txt|docx?|odt|rtf|epub',
};

/** With the rarer ones. EAD's reader knows only the common ones, and more would change its records. */
export const EXTENSIONS = {
  image: COMMON_EXTENSIONS.image,
  audio: `${COMMON_EXTENSIONS.audio}|wma`,
  video: `${COMMON_EXTENSIONS.video}|mkv|wmv`,
  text: `${COMMON_EXTENSIONS.text}|djvu`,
};

/** Matches a path that ends in one of these extensions. */
export const endingIn = (extensions: string): RegExp => new RegExp(`\\.(?:${extensions})$`, 'i');
