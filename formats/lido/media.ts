import type { Medium, MediumKind } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { distinct, isDefined } from '../../model/lists.js';
import { hasImageExtension, isViewerAddress } from '../../model/values/addresses.js';
import { mergeRepeat } from '../../model/values/images.js';
import {
  isMediaType,
  mediaTypeOfExtension,
  registeredMediaType,
} from '../../model/values/media-types.js';
import { kindIn, type KindPatterns } from '../../model/values/medium-kind.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { creditFor } from '../credit.js';
import { addRights } from '../media.js';
import { claimsIn } from './rights.js';
import { conceptNames, legalBodies, texts } from './values.js';

/** `formatResource` should be a media type, and is often a file extension. */
function mediaTypeOf(link: XmlElement, url: string): string | undefined {
  const format = attribute(link, 'formatResource')?.toLowerCase() ?? '';
  if (isMediaType(format)) return registeredMediaType(format);
  const extension = /\.(\w{3,4})(?:[?#]|$)/.exec(url)?.[1]?.toLowerCase() ?? '';
  return mediaTypeOfExtension(format) ?? mediaTypeOfExtension(extension);
}

const KIND_WORDS: KindPatterns = [
  ['image', /thumb|lido00451$/i],
  ['other', /3d/i],
  ['video', /video|film|moving image/i],
  ['audio', /audio|sound|tonaufnahme/i],
  ['image', /image|bild|photo|foto|kuva/i],
  ['text', /text|do[ck]ument/i],
];

function kindOfType(mediaType: string): MediumKind {
  const [top] = mediaType.split('/');
  if (top === 'image' || top === 'audio' || top === 'video') return top;
  return mediaType === 'application/pdf' || mediaType === 'text/plain' ? 'text' : 'other';
}

const kindOfSet = (set: XmlElement): MediumKind | undefined =>
  conceptNames(children(set, 'resourceType'))
    .map((word) => kindIn(KIND_WORDS, word))
    .find(isDefined);

function pixels(representation: XmlElement | undefined, dimension: RegExp): number | undefined {
  for (const set of children(representation, 'resourceMeasurementsSet')) {
    const says = (local: string, pattern: RegExp): boolean =>
      conceptNames(children(set, local)).some((name) => pattern.test(name));
    if (!says('measurementType', dimension) || !says('measurementUnit', /^(?:pi[xk]|px)/i))
      continue;
    const value = text(first(set, 'measurementValue')) ?? '';
    if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  }
  return undefined;
}

const sizeOf = (representation: XmlElement | undefined): Pick<Medium, 'width' | 'height'> => ({
  width: pixels(representation, /^(?:width|breite|breedte|largeur|leveys)$/i),
  height: pixels(representation, /^(?:height|höhe|hoogte|hauteur|korkeus)$/i),
});

/** Thousands of links in a row may ask the same of their set or their representation. */
function rememberingLast<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return (key) => {
    if (!last || last.key !== key) last = { key, value: compute(key) };
    return last.value;
  };
}

/** Before LIDO 1.0 a link stood directly in its `resourceSet`. */
export function linksOf(set: XmlElement): XmlElement[] {
  return [...select(set, 'resourceRepresentation/linkResource'), ...children(set, 'linkResource')];
}

/** From a link up to its record, in the two places where `linksOf` finds one. */
const PLACE_OF_A_LINK =
  /^(?:resourceRepresentation\/)?resourceSet\/resourceWrap\/administrativeMetadata\/lido$/;

/** A link that stands where no medium is read. No statement covers it, so it is never published. */
export function isStrayLink(element: XmlElement): boolean {
  if (element.local !== 'linkResource') return false;
  const above: string[] = [];
  for (let each = element.parent; each; each = each.parent) above.push(each.local);
  return !PLACE_OF_A_LINK.test(above.slice(0, above.lastIndexOf('lido') + 1).join('/'));
}

/** The terms of the LIDO terminology for a preview representation. */
const PREVIEW_TERM = /(?:lido00451|preview_representation)$/i;

/** Sets with no `sortorder` follow those that have one. */
function inSortOrder(sets: XmlElement[]): XmlElement[] {
  if (sets.length < 2) return sets;
  const orderOf = (set: XmlElement): number => {
    const order = Number(attribute(set, 'sortorder'));
    return Number.isFinite(order) ? order : Number.MAX_SAFE_INTEGER;
  };
  return sets.toSorted((a, b) => orderOf(a) - orderOf(b));
}

const firstText = (set: XmlElement, path: string): string | undefined =>
  texts(select(set, path), undefined)[0]?.value;

/** Who made or supplied the medium and who holds its rights, unless a credit line names them, and then those lines. */
function creditOf(set: XmlElement): string | undefined {
  const lines = children(set, 'rightsResource')
    .map((rights) => firstText(rights, 'creditLine'))
    .filter(isDefined);
  const holders = select(set, 'rightsResource/rightsHolder')
    .map((holder) => firstText(holder, 'legalBodyName/appellationValue'))
    .filter(isDefined);
  const sources = legalBodies(children(set, 'resourceSource'), undefined).map(({ value }) => value);
  return creditFor([...sources, ...holders], lines);
}

/**
 * One medium for each address. One that repeats, as in a second language, gathers all its rights.
 * `pages` are the record's own web pages, which some partners give as a representation too.
 */
export function readMedia(sets: XmlElement[], pages: ReadonlySet<string>): Medium[] {
  const media = new Map<string, Medium>();
  const repeats = new Repeats();
  const repeated = new Set<Medium>();
  const [kindOf, measure] = [rememberingLast(kindOfSet), rememberingLast(sizeOf)];
  let group = 0;
  for (const set of inSortOrder(sets)) {
    const before = media.size;
    const rights = claimsIn(children(set, 'rightsResource'));
    const label = firstText(set, 'resourceDescription');
    const credit = creditOf(set);

    for (const link of linksOf(set)) {
      const url = text(link);
      if (!url) continue;
      const representation = link.parent === set ? undefined : link.parent;
      const role = attribute(representation, 'type');
      const isPreview = PREVIEW_TERM.test(role ?? '') || undefined;
      const known = media.get(url);
      if (known) {
        addRights(known, repeats.counted(rights));
        repeated.add(known);
        mergeRepeat(known, { role, isPreview });
        continue;
      }
      const mediaType = mediaTypeOf(link, url);
      // Museums' image servers often give neither a type nor an extension.
      const kind =
        mediaType === undefined
          ? (kindIn(KIND_WORDS, role ?? '') ?? kindOf(set) ?? 'image')
          : kindOfType(mediaType);
      const { width, height } = measure(representation);
      const isPage = isViewerAddress(url) || (pages.has(url) && !hasImageExtension(url));
      media.set(url, {
        url,
        kind: kind === 'image' && isPage ? 'other' : kind,
        group,
        role,
        isPreview,
        label,
        mediaType,
        width,
        height,
        credit,
        rights,
      });
    }
    if (media.size > before) group++;
  }
  for (const medium of repeated) medium.rights = distinct(medium.rights);
  return [...media.values()];
}
