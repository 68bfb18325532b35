import type { Medium } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { groupBy, isDefined } from '../../model/lists.js';
import { restrictingOnly, type Claim } from '../../model/rights/claims.js';
import { periodOf, validityOf } from '../../model/rights/validity.js';
import type { Seconds } from '../../model/time.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { children, text, type XmlElement } from '../../xml/tree.js';
import { mediumAt } from '../media.js';
import { embargoClaim, embargoOf } from '../qdc/embargo.js';
import { itemField } from './item.js';
import { elementsAt, fieldIn, labelOf } from './xoai-tree.js';

/** COAR's "restricted access". The words would also reserve rights outside a claim's dates. */
const RESTRICTED = 'http://purl.org/coar/access_right/c_16ec';

const bundleName = (bundle: XmlElement): string => fieldIn(bundle, 'name')?.toUpperCase() ?? '';

export const isPublicBundle = (bundle: XmlElement): boolean =>
  ['ORIGINAL', 'THUMBNAIL', 'BRANDED_PREVIEW'].includes(bundleName(bundle));

function bitstreamsIn(root: XmlElement, name: string): XmlElement[] {
  return elementsAt(root, 'bundles/bundle')
    .filter((bundle) => bundleName(bundle) === name)
    .flatMap((bundle) => elementsAt(bundle, 'bitstreams/bitstream'));
}

/** The policies that let anyone read a file. Undefined where DSpace lists no policies at all. */
function publicPolicies(bitstream: XmlElement): XmlElement[] | undefined {
  if (elementsAt(bitstream, 'resourcePolicies').length === 0) return undefined;
  return elementsAt(bitstream, 'resourcePolicies/resourcePolicy').filter(
    (policy) =>
      fieldIn(policy, 'group') === 'Anonymous' && (fieldIn(policy, 'action') ?? 'READ') === 'READ',
  );
}

/** A policy's start date ends an embargo, and its end date ends a lease. */
function claimsOfPolicy(policy: XmlElement): Claim[] {
  const [start, end] = [fieldIn(policy, 'start-date'), fieldIn(policy, 'end-date')];
  const lease = validityOf(end);
  const claims: (Claim | undefined)[] = [
    start && embargoClaim('embargoed', periodOf(start)?.[0]),
    lease && { text: RESTRICTED, restrictsOnly: true, validity: lease },
  ];
  return claims.filter(isDefined);
}

function claimsOfPolicies(bitstream: XmlElement): Claim[] {
  const allowed = publicPolicies(bitstream)?.map(claimsOfPolicy);
  if (!allowed || allowed.some((limits) => limits.length === 0)) return [];
  return allowed.length === 0 ? [restrictingOnly(RESTRICTED)] : allowed.flat();
}

/** Before DSpace listed policies, repositories added fields of their own to a file. */
function claimsOfFields(bitstream: XmlElement): Claim[] {
  const fields = children(bitstream, 'field').flatMap((field) => {
    const value = text(field);
    return value === undefined ? [] : itemField(['', labelOf(field)], value, {});
  });
  const { end, claims } = embargoOf(fields);
  const terms = fields
    .filter(({ element }) => /^drm$|access|rights/.test(element))
    .map(({ value }) => restrictingOnly(value.replace(/\|\|\|.*/, '')));
  return [...claims, ...terms, ...(end === undefined ? [] : [embargoClaim('embargoed', end)])];
}

const restrictionsOf = (bitstream: XmlElement): Claim[] => [
  ...claimsOfPolicies(bitstream),
  ...claimsOfFields(bitstream),
];

export function embargoEndsOfFiles(root: XmlElement): (Seconds | undefined)[] {
  return bitstreamsIn(root, 'ORIGINAL')
    .flatMap((bitstream) => publicPolicies(bitstream) ?? [])
    .map((policy) => periodOf(fieldIn(policy, 'start-date') ?? '')?.[0]);
}

function mediumOf(bitstream: XmlElement, known: Partial<Medium>): Medium[] {
  const url = fieldIn(bitstream, 'url');
  if (url === undefined || !startsAsWebAddress(url)) return [];
  return [mediumAt(url, { ...known, mediaType: fieldIn(bitstream, 'format') })];
}

/**
 * The deposited files, each with the previews that DSpace made of it. Every other bundle, such as
 * the licence and the extracted text, is for the repository's own use.
 */
export function mediaOfBundles(root: XmlElement): Medium[] {
  const isSecondary = (bitstream: XmlElement): number =>
    Number(fieldIn(bitstream, 'primary') !== 'true');
  const files = bitstreamsIn(root, 'ORIGINAL')
    .sort((a, b) => isSecondary(a) - isSecondary(b))
    .map((bitstream, group) => ({ bitstream, group, rights: restrictionsOf(bitstream) }));
  const byName = groupBy(files, ({ bitstream }) => fieldIn(bitstream, 'name'));
  const restricted = files.find(({ rights }) => rights.length > 0);

  const originals = files.flatMap(({ bitstream, group, rights }) => {
    const label = fieldIn(bitstream, 'description') ?? fieldIn(bitstream, 'name');
    return mediumOf(bitstream, { group, role: 'original', label, rights });
  });
  const repeats = new Repeats();
  const previews = (bundle: string, role: string): Medium[] =>
    bitstreamsIn(root, bundle).flatMap((bitstream, index) => {
      const name = fieldIn(bitstream, 'name')?.replace(/(?:\.preview)?\.(?:jpe?g|png)$/i, '');
      const [file] = byName.get(name) ?? [];
      // A preview shows a part of its file, so it is restricted with it.
      const rights = repeats.joined(restrictionsOf(bitstream), (file ?? restricted)?.rights ?? []);
      const group = file?.group ?? files.length + index;
      return mediumOf(bitstream, { group, role, isPreview: true, rights });
    });
  return [
    ...originals,
    ...previews('THUMBNAIL', 'thumbnail'),
    ...previews('BRANDED_PREVIEW', 'preview'),
  ];
}
