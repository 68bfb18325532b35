import type { Medium, MediumKind } from '../../model/description.js';
import { wordSet } from '../../model/lists.js';
import { isViewerAddress } from '../../model/values/addresses.js';
import { isPreview, mergeRepeat } from '../../model/values/images.js';
import { isMediaType, registeredMediaType } from '../../model/values/media-types.js';
import { kindByCommonPath, kindIn, type KindPatterns } from '../../model/values/medium-kind.js';
import { attribute, first, outermost, type XmlElement } from '../../xml/tree.js';
import { words } from './text.js';

export const LOCATORS = wordSet('daoloc extptrloc extrefloc ptrloc refloc');

export const addressOf = (link: XmlElement): string | undefined => attribute(link, 'href');

export function isMediumLink({ local, parent }: XmlElement): boolean {
  if (local === 'dao' || local === 'daoloc') return true;
  return parent?.local === 'daogrp' && LOCATORS.has(local);
}

const ROLES: KindPatterns = [
  ['image', /^image\/|thumb/i],
  ['audio', /^(?:audio|sound)/i],
  ['video', /^video/i],
  ['text', /^text|pdf/i],
];

/** Most addresses with no extension are viewers' pages, so they are not taken for images. */
function kindOf(url: string, role = ''): MediumKind {
  const kind = kindByCommonPath(url) ?? kindIn(ROLES, role) ?? 'other';
  return kind === 'image' && isViewerAddress(url) ? 'other' : kind;
}

function labelOf(element: XmlElement | undefined): string | undefined {
  return (
    attribute(element, 'linktitle') ??
    attribute(element, 'title') ??
    words(first(element, 'daodesc') ?? first(element, 'descriptivenote'), 'head')
  );
}

function linksIn(element: XmlElement): XmlElement[] {
  return outermost(element, isMediumLink).flatMap((link) => [link, ...linksIn(link)]);
}

/** Many archives give a scan and its thumbnail as two links, with no `daogrp` around them. */
function withLonePreviewJoined(media: Medium[]): Medium[] {
  const isPair = media.length === 2 && media.filter(isPreview).length === 1;
  return isPair ? media.map((each) => ({ ...each, group: 0 })) : media;
}

/** The locators of one `daogrp` are renditions of one surrogate. A `daoset` lists several. */
export function mediaIn(element: XmlElement): Medium[] {
  const groups = new Map<XmlElement, number>();
  const media = new Map<string, Medium>();
  for (const link of linksIn(element)) {
    const url = addressOf(link);
    if (!url) continue;
    const owner = link.parent?.local === 'daogrp' ? link.parent : link;
    const group = groups.get(owner) ?? groups.size;
    groups.set(owner, group);
    const stated = attribute(link, 'linkrole') ?? attribute(link, 'role');
    const role = stated ?? attribute(link, 'localtype') ?? attribute(link, 'label');
    const mediaType = stated && isMediaType(stated) ? registeredMediaType(stated) : undefined;
    const label = labelOf(link) ?? labelOf(owner);
    const known = media.get(url);
    if (known) mergeRepeat(known, { role });
    else
      media.set(url, { url, kind: kindOf(url, role), group, role, label, mediaType, rights: [] });
  }
  return withLonePreviewJoined([...media.values()]);
}
