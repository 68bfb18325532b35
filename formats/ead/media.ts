import type { Medium, MediumKind } from '../../model/description.js';
import { isViewerAddress } from '../../model/values/addresses.js';
import { isPreview, mergeRepeat, registeredMediaType } from '../../model/values/images.js';
import { attribute, first, outermost, type XmlElement } from '../../xml/tree.js';
import { names } from './content-model.js';
import { words } from './text.js';

export const LOCATORS = names('daoloc extptrloc extrefloc ptrloc refloc');

export const addressOf = (link: XmlElement): string | undefined => attribute(link, 'href');

export function isMediumLink({ local, parent }: XmlElement): boolean {
  if (local === 'dao' || local === 'daoloc') return true;
  return parent?.local === 'daogrp' && LOCATORS.has(local);
}

const KINDS: [kind: MediumKind, extension: RegExp, role: RegExp][] = [
  ['image', /\.(?:jpe?g|png|gif|tiff?|jp2|webp|bmp|svg)$/i, /^image\/|thumb/i],
  ['audio', /\.(?:mp3|wav|flac|og[ga]|m4a|aac)$/i, /^(?:audio|sound)/i],
  ['video', /\.(?:mp4|m4v|mov|webm|ogv|avi|mpe?g)$/i, /^video/i],
  ['text', /\.(?:pdf|txt|docx?|odt|rtf|epub)$/i, /^text|pdf/i],
];

/** Most addresses with no extension are viewers' pages, so they are not taken for images. */
function kindOf(url: string, role = ''): MediumKind {
  const path = url.replace(/[?#].*/, '');
  const known =
    KINDS.find(([, extension]) => extension.test(path)) ??
    KINDS.find(([, , word]) => word.test(role));
  const kind = known?.[0] ?? 'other';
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
    const mediaType =
      stated && /^[a-z]+\/[\w.+-]+$/i.test(stated) ? registeredMediaType(stated) : undefined;
    const label = labelOf(link) ?? labelOf(owner);
    const known = media.get(url);
    if (known) mergeRepeat(known, { role });
    else
      media.set(url, { url, kind: kindOf(url, role), group, role, label, mediaType, rights: [] });
  }
  return withLonePreviewJoined([...media.values()]);
}
