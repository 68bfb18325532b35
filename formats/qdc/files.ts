import type { Description } from '../../model/description.js';
import { distinct } from '../../model/lists.js';
import { isPreviewAddress, isWebAddress } from '../../model/values/addresses.js';
import { nextGroup } from '../../model/values/images.js';
import { filesAsMedia, mediumAt } from '../media.js';

/** Digital Commons, DSpace and CONTENTdm serve files from these, often with no extension. */
const DOWNLOAD = /\/(?:viewcontent(?:\.cgi\?|\/)|bitstreams?\/|utils\/getfile\/)/i;

const isMedium = (value: string): boolean =>
  isWebAddress(value) && (DOWNLOAD.test(value) || isPreviewAddress(value));

/** Makes a medium of each address that its extension, or a repository's path, shows to be a file. */
export function repositoryFilesAsMedia(found: Description): Description {
  const { identifiers, relations, formats, abstracts, media } = found;
  const known = new Set(media.map(({ url }) => url));
  const values = [...identifiers, ...relations, ...formats, ...abstracts].map(({ value }) => value);
  const firstGroup = nextGroup(media);
  const added = distinct(values)
    .filter((value) => isMedium(value) && !known.has(value))
    .map((url, index) =>
      mediumAt(url, { group: firstGroup + index, isPreview: isPreviewAddress(url) || undefined }),
    );
  return filesAsMedia({ ...found, media: [...media, ...added] });
}
