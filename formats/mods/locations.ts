import type { Description, Link, Medium } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { distinct } from '../../model/lists.js';
import { restrictingOnly } from '../../model/rights/claims.js';
import { isPreviewAddress, startsAsWebOrFtpAddress } from '../../model/values/addresses.js';
import { mergeRepeat } from '../../model/values/images.js';
import { attribute, children, text, type XmlElement } from '../../xml/tree.js';
import { addRights, isFile, mediumAt } from '../media.js';
import { conditionsOf } from './rights.js';
import { isForStaff, keyword } from './values.js';

/** These are the item itself, in parts or in another form. */
const SAME_ITEM = /^(?:constituent|otherformat)$/;

const urlsIn = (location: XmlElement): XmlElement[] =>
  children(location, 'url').filter(
    (url) => startsAsWebOrFtpAddress(text(url) ?? '') && !isForStaff(url),
  );

/** Undefined for a page. `access` decides; without it, the labels and then the extension do. */
function mediumOf(element: XmlElement): Medium | undefined {
  const url = text(element) ?? '';
  const access = keyword(element, 'access');
  if (access === 'objectincontext') return undefined;
  const label = attribute(element, 'displayLabel');
  if (access === 'rawobject') return mediumAt(url, { role: 'raw object', label });
  const labels = [keyword(element, 'note'), keyword(element, 'displayLabel')];
  if (access === 'preview' || labels.includes('thumbnail') || isPreviewAddress(url)) {
    return mediumAt(url, { role: 'preview', isPreview: true, label });
  }
  // A manifest gives away every image, so it is gated with them.
  if (labels.some((each) => /iiif|manifest/.test(each)) || /\/manifest(?:\.json)?$/.test(url)) {
    return mediumAt(url, { role: 'IIIF', kind: 'other', label });
  }
  const isMaster = labels.includes('mediamaster');
  return isMaster || isFile(url)
    ? mediumAt(url, { role: isMaster ? 'master' : 'file', label })
    : undefined;
}

function linkOf(element: XmlElement): Link {
  const isMarked =
    keyword(element, 'access') === 'objectincontext' ||
    keyword(element, 'usage').startsWith('primary');
  return {
    url: text(element) ?? '',
    label: attribute(element, 'displayLabel'),
    isLandingPage: isMarked || undefined,
  };
}

/** The addresses of an item's pages, the primary one first. */
export function linksOf(item: XmlElement): Link[] {
  const rank = (url: XmlElement): number =>
    keyword(url, 'usage').startsWith('primary') ? 0 : keyword(url, 'access') ? 1 : 2;
  const urls = children(item, 'location')
    .flatMap(urlsIn)
    .filter((url) => !mediumOf(url));
  return distinct(urls.sort((a, b) => rank(a) - rank(b)).map(linkOf), ({ url }) => url);
}

interface Part {
  item: XmlElement;
  /** Its own conditions and those of the parts above it. The strictest counts. */
  rights: Medium['rights'];
}

function* withParts(whole: Part, repeats: Repeats): Generator<Part> {
  yield whole;
  for (const item of children(whole.item, 'relatedItem')) {
    if (!SAME_ITEM.test(keyword(item, 'type'))) continue;
    const { resource, access } = conditionsOf(children(item, 'accessCondition'));
    const own = [...resource, ...access.map(restrictingOnly)];
    yield* withParts({ item, rights: repeats.joined(own, whole.rights) }, repeats);
  }
}

/** The media of the record and of its parts. */
export function mediaOf(mods: XmlElement): Description['media'] {
  const media = new Map<string, Medium>();
  const repeats = new Repeats();
  for (const { item, rights } of withParts({ item: mods, rights: [] }, repeats)) {
    for (const location of children(item, 'location')) {
      const found = urlsIn(location).flatMap((url) => mediumOf(url) ?? []);
      // One file and its previews in one `location` are renditions of one surrogate.
      const isOne =
        found.filter(({ isPreview, role }) => !isPreview && role !== 'IIIF').length === 1;
      const shared = media.size;
      for (const medium of found) {
        const known = media.get(medium.url);
        if (known) {
          mergeRepeat(known, medium);
          addRights(known, repeats.counted(rights));
        } else media.set(medium.url, { ...medium, group: isOne ? shared : media.size, rights });
      }
    }
  }
  return [...media.values()];
}
