import { describe, mediaOf, withMedia, type Content } from '../content.js';
import type { Medium } from '../description.js';
import { filesOf } from '../files.js';
import { distinct } from '../lists.js';
import type { RightsClaims } from '../rights/claims.js';
import type { RightsPolicy } from '../rights/policy.js';
import { cleanContent } from '../values/clean.js';
import type { Editor } from './editor.js';
import { claimsAfter, withStatedRights } from './restrictions.js';
import type { Change } from './rule.js';

/** What selectors and rules did to a record, and what the gate must still know of it as it came. */
export interface Alteration {
  changes: Change[];
  /** The addresses of the media that the format's reader found. */
  readMedia: string[];
  /** Media that are no longer in their field. They are never shown, but may be withheld. */
  removedMedia: Medium[];
  /** The files that it linked to, wherever their addresses stand now. */
  files: string[];
}

export interface Alterable {
  content: Content;
  rights: RightsClaims;
  warnings?: string[];
  alteration?: Alteration;
}

/** The media whose rights are decided: those of the content, and then the removed ones. */
export function mediaToDecide({
  content,
  alteration,
}: Pick<Alterable, 'content' | 'alteration'>): Medium[] {
  return alteration ? [...mediaOf(content), ...alteration.removedMedia] : mediaOf(content);
}

const placeOf = ({ url, isPreview }: Medium): string => `${String(isPreview)} ${url}`;

/** The record as the editor has left it, still with every restriction that it had. */
export function afterEditing<Read extends Alterable>(
  record: Read,
  editor: Editor,
  policy: RightsPolicy,
): Read {
  const warnings = [...(record.warnings ?? []), ...editor.warnings];
  if (editor.changes.length === 0) return { ...record, warnings };
  // Cleaning finds media among other values, so both versions are compared as they would be published.
  const before = cleanContent(record.content);
  const earlier = record.alteration;
  const stated = mediaToDecide({ content: before, alteration: earlier });
  const edited = editor.content;
  const media = withStatedRights(mediaOf(cleanContent(edited)), stated);
  const listed = new Set(media.map(placeOf));
  const removedMedia = stated.filter((medium) => !listed.has(placeOf(medium)));

  // Cleaning will find the others again, but would not know their rights.
  const own = new Set(mediaOf(edited).map(({ url }) => url));
  const isNeeded = ({ url, rights }: Medium): boolean => own.has(url) || rights.length > 0;

  const notes = {
    before: describe(record.content).rightsNotes,
    after: describe(edited).rightsNotes,
  };
  const { claims, warning } = claimsAfter(
    record.rights,
    notes,
    [...media, ...removedMedia],
    policy,
  );
  return {
    ...record,
    content: withMedia(edited, media.filter(isNeeded)),
    rights: claims,
    warnings: warning === undefined ? warnings : [...warnings, warning],
    alteration: {
      changes: [...(earlier?.changes ?? []), ...editor.changes],
      readMedia: earlier?.readMedia ?? mediaOf(before).map(({ url }) => url),
      removedMedia,
      files: distinct([...(earlier?.files ?? []), ...filesOf(before)]),
    },
  };
}
