import type { Medium } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { distinct, distinctData } from '../../model/lists.js';
import { startsAsWebOrFtpAddress } from '../../model/values/addresses.js';
import { mergeRepeat } from '../../model/values/images.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import { addRights, mediumAt } from '../media.js';
import type { Scopes } from './scopes.js';
import { byId, fileIdsOf, inOrder, mapsOf, nested } from './structure.js';

/** DSpace's bundles of licences and of extracted text, and its others that are not the item's files. */
const FOR_STAFF =
  /^(?:text|(?:cc.?)?licen[cs]e|sword|metadata|ore|local|admin.*|internal|private)$/i;
const PREVIEW = /thumb|teaser|preview/i;

function useOf(element: XmlElement | undefined): string | undefined {
  if (element?.local !== 'file' && element?.local !== 'fileGrp') return undefined;
  return attribute(element, 'USE') ?? useOf(element.parent);
}

/** Addresses on the partner's own disks are of no use to the public. */
const addressOf = (file: XmlElement): string | undefined =>
  children(file, 'FLocat')
    .map((location) => attribute(location, 'href'))
    .find((url) => startsAsWebOrFtpAddress(url ?? ''));

export const filesOf = (mets: XmlElement): XmlElement[] =>
  select(mets, 'fileSec')
    .flatMap((section) => nested(section, 'fileGrp'))
    .flatMap((group) => inOrder(nested(group, 'file'), 'SEQ'));

/** Pages come before the `div` that holds them, whose files are of the whole, such as a book's PDF. */
function pagesFirst(parent: XmlElement, found: XmlElement[] = []): XmlElement[] {
  for (const div of inOrder(children(parent, 'div'), 'ORDER')) pagesFirst(div, found).push(div);
  return found;
}

interface Surrogate {
  label?: string;
  files: XmlElement[];
}

/** The files of one page are its renditions. A second file of the same use and type is another picture. */
function surrogatesIn(files: XmlElement[], label?: string): Surrogate[] {
  const surrogates: Surrogate[] = [];
  const counts = new Map<string, number>();
  for (const file of files) {
    const rendition = `${useOf(file) ?? ''} ${attribute(file, 'MIMETYPE') ?? ''}`;
    const index = counts.get(rendition) ?? 0;
    counts.set(rendition, index + 1);
    (surrogates[index] ??= { label, files: [] }).files.push(file);
  }
  return surrogates;
}

function labelOf(div: XmlElement): string | undefined {
  // Goobi labels a page that has no number with a dash.
  return [attribute(div, 'LABEL'), attribute(div, 'ORDERLABEL')].find((label) =>
    /[\p{L}\d]/u.test(label ?? ''),
  );
}

/** In page order. A file that no `div` names joins the others of its `GROUPID`, or else comes last. */
function surrogatesOf(mets: XmlElement, files: XmlElement[]): Surrogate[] {
  const named = byId(files);
  const left = new Set(files);
  const surrogates = mapsOf(mets, 'physical')
    .flatMap((map) => pagesFirst(map))
    .flatMap((div) => {
      const own = fileIdsOf(div)
        .flatMap((id) => named.get(id) ?? [])
        .filter((file) => left.delete(file));
      if (children(div, 'div').length === 0) return surrogatesIn(own, labelOf(div));
      return own.map((file): Surrogate => ({ files: [file] }));
    });
  const groups = new Map(
    surrogates.flatMap((each) =>
      each.files.map((file) => [attribute(file, 'GROUPID'), each] as const),
    ),
  );
  for (const file of left) {
    const id = attribute(file, 'GROUPID');
    const known = id === undefined ? undefined : groups.get(id);
    const surrogate = known ?? { files: [] };
    if (!known) surrogates.push(surrogate);
    surrogate.files.push(file);
    groups.set(id, surrogate);
  }
  return surrogates;
}

export function isPublic(file: XmlElement): boolean {
  const uses = [useOf(file), useOf(file.parent)];
  return addressOf(file) !== undefined && !uses.some((use) => FOR_STAFF.test(use ?? ''));
}

/** The files, and after them the media that only the description names. */
export function mediaOf(
  mets: XmlElement,
  files: XmlElement[],
  scopes: Scopes,
  described: Medium[],
): Medium[] {
  const surrogates = surrogatesOf(mets, files.filter(isPublic));
  const repeats = new Repeats();
  const ofFiles = surrogates.flatMap((surrogate, group) => {
    const claims = new Map(surrogate.files.map((file) => [file, scopes.ofFile(file)]));
    const isPreview = (file: XmlElement): boolean => PREVIEW.test(useOf(file) ?? '');
    // A picture of a closed file's first page is closed with it.
    const fullSize = surrogate.files.filter((file) => !isPreview(file));
    const ofFullSize = surrogate.files.some(isPreview)
      ? distinctData(
          repeats.counted(distinct(fullSize.map((file) => claims.get(file) ?? [])).flat()),
        )
      : [];
    return surrogate.files.map((file) =>
      mediumAt(addressOf(file) ?? '', {
        group,
        role: useOf(file),
        label: surrogate.label,
        mediaType: attribute(file, 'MIMETYPE'),
        isPreview: isPreview(file) || undefined,
        rights: repeats.joined(claims.get(file) ?? [], isPreview(file) ? ofFullSize : []),
      }),
    );
  });
  const media = new Map<string, Medium>();
  for (const medium of [
    ...ofFiles,
    ...described.map((each) => ({ ...each, group: each.group + surrogates.length })),
  ]) {
    const known = media.get(medium.url);
    if (!known) media.set(medium.url, medium);
    else {
      mergeRepeat(known, medium);
      addRights(known, repeats.counted(medium.rights));
    }
  }
  return [...media.values()];
}
