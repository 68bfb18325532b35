import { restrictingOnly, type RightsClaims } from '../../model/rights/claims.js';
import { periodOf } from '../../model/rights/validity.js';
import { latestOf } from '../../model/time.js';
import { languageCodesIn } from '../../model/values/languages.js';
import { attribute, children, text, type XmlElement } from '../../xml/tree.js';
import type { Reading, ReadOptions, XmlReader } from '../format.js';
import { isForStaff } from '../qdc/describe.js';
import { embargoClaim } from '../qdc/embargo.js';
import type { Field } from '../qdc/field.js';
import { embargoEndsOfFiles, isPublicBundle, mediaOfBundles } from './bitstreams.js';
import { itemField, readItem } from './item.js';
import { elementsAt, fieldIn, labelOf } from './xoai-tree.js';

const NAMESPACE = 'http://www.lyncode.com/xoai';
export const XOAI = /lyncode\.com\/xoai/i;

/** The parts of a record that are no metadata schema. `license` is the depositor's agreement. */
const NO_SCHEMA = new Set(['bundles', 'others', 'repository', 'license']);

/** `uri`, `doi` and `iso` look like language tags, but are qualifiers. */
const isLanguage = (name: string): boolean =>
  /^(?:|none|\*|[a-z]{2}(?:[_-]\w+)*)$/.test(name) ||
  (!/^(?:ur[iln]|doi|iso|ddc|lcc|udc|ark|jel|aat)$/.test(name) && languageCodesIn(name).length > 0);

/** The names above a value are its schema, element, qualifier if it has one, and language. */
function fieldsBelow(element: XmlElement, above: string[]): Field[] {
  const path = [...above, labelOf(element)];
  const last = path.at(-1) ?? '';
  const nodes = children(element);
  return nodes.flatMap((node, index) => {
    if (node.local === 'element') return path.length < 4 ? fieldsBelow(node, path) : [];
    const value = labelOf(node) === 'value' ? text(node) : undefined;
    if (value === undefined) return [];
    // Records that have passed through other systems may lack the level of the language.
    const hasLanguage = path.length === 4 || (path.length === 3 && isLanguage(last));
    const next = nodes[index + 1];
    return itemField(hasLanguage ? path.slice(0, -1) : path, value, {
      language: hasLanguage ? last : undefined,
      authority: next && labelOf(next) === 'authority' ? text(next) : undefined,
    });
  });
}

/** Since version 7, DSpace says what its policies allow for the item's main file. */
function withAccessStatus(rights: RightsClaims, root: XmlElement): RightsClaims {
  const [element] = elementsAt(root, 'others/access-status');
  const status = fieldIn(element, 'value') ?? '';
  if (/^(?:restricted|metadata\.only)$/.test(status)) {
    return { ...rights, resource: [...rights.resource, restrictingOnly(status.replace('.', ' '))] };
  }
  if (status !== 'embargo') return rights;
  // The record's own dates do not end it: its `date.available` is mostly the day of deposit.
  const end = latestOf([
    periodOf(fieldIn(element, 'embargo') ?? '')?.[0],
    ...embargoEndsOfFiles(root),
  ]);
  if (end !== undefined) return { ...rights, embargoEnd: latestOf([rights.embargoEnd, end]) };
  return { ...rights, resource: [...rights.resource, embargoClaim(status)] };
}

function read(root: XmlElement, { defaultLanguage }: ReadOptions): Reading {
  const fields = children(root, 'element')
    .filter((schema) => !NO_SCHEMA.has(labelOf(schema)))
    .flatMap((schema) => fieldsBelow(schema, []));
  const item = readItem(fields, defaultLanguage, {
    media: mediaOfBundles(root),
    dataProvider: fieldIn(elementsAt(root, 'repository')[0], 'name'),
  });
  return { ...item, namespace: NAMESPACE, rights: withAccessStatus(item.rights, root) };
}

/** The staff's fields, the depositor's agreement, the other bundles, and who may read a file. */
function isStaffPart(node: XmlElement): boolean {
  const path: string[] = [];
  for (let at = node; at.parent && at.local !== 'metadata'; at = at.parent)
    path.unshift(labelOf(at));
  const [top] = path;
  if (top === 'license') return true;
  if (top !== 'bundles')
    return node.local === 'field' && isForStaff(itemField(path, text(node) ?? '', {}));
  return (
    labelOf(node) === 'resourcePolicies' || (labelOf(node) === 'bundle' && !isPublicBundle(node))
  );
}

/** All that DSpace's OAI-PMH server knows of an item: its fields, its files and its repository. */
export const xoaiReader: XmlReader = {
  name: 'xoai',
  version: 1,
  kind: 'resource',
  roots: ['metadata'],
  matches: (root) =>
    XOAI.test(root.namespace) ||
    (root.namespace === '' && XOAI.test(attribute(root, 'schemaLocation') ?? '')),
  isForStaff: isStaffPart,
  read,
};
