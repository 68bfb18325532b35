// A medium is not a link. These rules serve the formats that mark their files poorly, or not at all.
import type { Description, Medium } from '../model/description.js';
import { isFileAddress } from '../model/files.js';
import { distinct } from '../model/lists.js';
import { bareDoi } from '../model/openaire.js';
import { isPreviewAddress } from '../model/values/addresses.js';
import { nextGroup } from '../model/values/images.js';
import { registeredMediaType } from '../model/values/media-types.js';
import { kindByMediaType, kindByPathOrQuery } from '../model/values/medium-kind.js';

const MEDIA_TYPE = /^[a-z]+\/[\w.+-]+/;
/** Exports give these for any file that they know nothing about. */
const SAYS_NOTHING = /^(?:text\/html|application\/octet-stream)$/;
/** One address, perhaps with spaces in the file's name, and not a sentence that starts with one. */
const ONE_ADDRESS = /^(?:https?|ftps?):\/\/\S+$|^(?:https?|ftps?):\/\/.*\.\w{2,4}$/i;

/** The whole value is an address with a file's extension. A DOI leads to a page, however it ends. */
export const isFile = (value: string): boolean =>
  isFileAddress(value) && ONE_ADDRESS.test(value) && !bareDoi(value);

/** A medium whose kind is told by its media type, else by its extension. `known` has the last word. */
export function mediumAt(url: string, known: Partial<Medium> = {}): Medium {
  const stated = MEDIA_TYPE.exec(known.mediaType?.toLowerCase() ?? '')?.[0];
  const mediaType = stated && !SAYS_NOTHING.test(stated) ? registeredMediaType(stated) : undefined;
  const named = kindByMediaType(mediaType) ?? kindByPathOrQuery(url);
  const isPreview = known.isPreview ?? isPreviewAddress(url);
  const kind = known.kind ?? named ?? (isPreview ? 'image' : 'other');
  return { url, group: 0, rights: [], ...known, kind, mediaType };
}

/**
 * Turns each link, identifier, relation, format or abstract that is a file's address into a medium,
 * so that it is withheld unless it is open. A link that is marked as the record's page stays.
 * Take the record's own identifier from the result, since an identifier is always public.
 */
export function filesAsMedia(description: Description): Description {
  const { links, identifiers, relations, formats, abstracts, media } = description;
  const pages = new Set(links.filter((link) => link.isLandingPage).map(({ url }) => url));
  const values = [...identifiers, ...relations, ...formats, ...abstracts].map(({ value }) => value);
  const files = distinct([...links.map(({ url }) => url), ...values]).filter(
    (value) => isFile(value) && !pages.has(value),
  );
  const known = new Set(media.map(({ url }) => url));
  if (files.length + known.size === 0) return description;

  const firstGroup = nextGroup(media);
  const labels = new Map(links.map(({ url, label }) => [url, label]));
  const added = files
    .filter((url) => !known.has(url))
    .map((url, index) =>
      mediumAt(url, {
        group: firstGroup + index,
        label: labels.get(url),
        isPreview: isPreviewAddress(url) || undefined,
      }),
    );
  const taken = new Set([...known, ...files]);
  const stays = ({ value }: { value: string }): boolean => !taken.has(value);
  return {
    ...description,
    links: links.filter(({ url }) => !taken.has(url)),
    identifiers: identifiers.filter(stays),
    relations: relations.filter(stays),
    formats: formats.filter(stays),
    abstracts: abstracts.filter(stays),
    media: [...media, ...added],
  };
}

/** The media whose `rights` are a list of their own, which no other medium shares. */
const withOwnRights = new WeakSet<Medium>();

/** For a reader that meets an address again. It may do so thousands of times, so it copies once. */
export function addRights(known: Medium, more: Medium['rights']): void {
  if (more.length === 0) return;
  if (!withOwnRights.has(known)) known.rights = [...known.rights];
  withOwnRights.add(known);
  for (const claim of more) known.rights.push(claim);
}
