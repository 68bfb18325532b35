// The kind of medium that an address or a media type shows. Each format decides what an unknown one is.
import type { MediumKind } from '../description.js';
import { FILE_EXTENSIONS } from '../files.js';

/** The first pattern that matches decides. */
export type KindPatterns = [MediumKind, RegExp][];

export const kindIn = (patterns: KindPatterns, text: string): MediumKind | undefined =>
  patterns.find(([, pattern]) => pattern.test(text))?.[0];

type Extensions = [MediumKind, string][];

const COMMON: Extensions = [
  ['image', 'jpe?g|png|gif|tiff?|jp2|webp|bmp|svg'],
  ['audio', 'mp3|wav|flac|og[ga]|m4a|aac'],
  ['video', 'mp4|m4v|mov|webm|ogv|avi|mpe?g'],
  ['text', 'pdf|txt|docx?|odt|rtf|epub'],
];
const RARE: Partial<Record<MediumKind, string>> = { audio: 'wma', video: 'mkv|wmv', text: 'djvu' };
const ALL: Extensions = COMMON.map(([kind, common]) => [
  kind,
  RARE[kind] ? `${common}|${RARE[kind]}` : common,
]);

const followedBy = (end: string, extensions: Extensions): KindPatterns =>
  extensions.map(([kind, each]) => [kind, new RegExp(`\\.(?:${each})${end}`, 'i')]);

const COMMON_AT_END = followedBy('$', COMMON);
const ALL_AT_END = followedBy('$', [...ALL, ['other', `${FILE_EXTENSIONS}|glb|obj|stl`]]);
const ALL_ANYWHERE = followedBy('(?:$|[?#&;])', ALL);

const pathOf = (url: string): string => url.replace(/[?#].*/s, '');

/** By the extension of its path. A known file of none of the four kinds, such as a zip, is `other`. */
export const kindByPath = (url: string): MediumKind | undefined => kindIn(ALL_AT_END, pathOf(url));

/** For EAD, whose released records would change if its reader knew the rarer extensions. */
export const kindByCommonPath = (url: string): MediumKind | undefined =>
  kindIn(COMMON_AT_END, pathOf(url));

/** The extension may also end a value in the query. */
export const kindByPathOrQuery = (url: string): MediumKind | undefined => kindIn(ALL_ANYWHERE, url);

const MEDIA_TYPES: KindPatterns = [
  ['image', /^image\/(?!vnd\.djvu)/],
  ['audio', /^audio\//],
  ['video', /^video\//],
  ['text', /^text\/(?:plain|rtf)|pdf|epub|djvu|msword|wordprocessing|opendocument\.text/],
];

export const kindByMediaType = (mediaType = ''): MediumKind | undefined =>
  kindIn(MEDIA_TYPES, mediaType);
