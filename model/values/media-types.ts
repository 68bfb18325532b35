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
