import { description } from '../../model/description.js';
import { attribute, language, type XmlElement } from '../../xml/tree.js';
import type { XmlReader, Reading, ReadOptions } from '../format.js';
import { linksAmong } from '../links.js';
import { DC_ELEMENTS, OAI_DC } from './namespaces.js';
import { rightsOf } from './rights.js';
import { isProvenanceNote } from './staff-text.js';
import { adderFor } from './terms.js';
import { valueOf } from './text.js';

/** `oai_dc` however it is spelt, the envelope's namespace inherited by accident, and SRU's. */
const CONTAINER = /oai[_-]?dc|openarchives\.org\/OAI\/2\.0\/?$|srw\/.*dc|^$/i;
const DUBLIN_CORE = /purl\.org\/dc\/(?:elements|terms)|dublincore\.org/i;

export function isDublinCore({ namespace }: XmlElement): boolean {
  return namespace === DC_ELEMENTS || DUBLIN_CORE.test(namespace) || CONTAINER.test(namespace);
}

export const declaresDublinCore = ({ scope }: XmlElement): boolean =>
  Object.values(scope).some((each) => DUBLIN_CORE.test(each));

/** A container of somebody's own around Dublin Core elements, such as BASE's `base_dc:dc`. */
const isExtension = (root: XmlElement): boolean => !isDublinCore(root) && declaresDublinCore(root);

const isRead = (element: XmlElement): boolean =>
  adderFor(element.local) !== undefined && isDublinCore(element);

function read(root: XmlElement, { defaultLanguage }: ReadOptions): Reading {
  const found = description({});
  let hasOthers = false;
  for (const child of root.children) {
    if (typeof child === 'string') continue;
    const value = valueOf(child) ?? attribute(child, 'resource');
    if (value === undefined || isProvenanceNote(child.local, value)) continue;
    const addValue = adderFor(child.local);
    if (!addValue || !isDublinCore(child)) {
      hasOthers = true;
      continue;
    }
    const tag = language(child) ?? defaultLanguage;
    addValue(found, tag === undefined ? { value } : { value, language: tag });
  }
  found.links = linksAmong(found.identifiers.map(({ value }) => value));
  const main = found.titles.findIndex((title) => title.type === undefined);
  if (main > 0) found.titles.unshift(...found.titles.splice(main, 1));
  return {
    identifier: found.identifiers[0]?.value,
    namespace: isExtension(root) ? root.namespace : OAI_DC,
    content: { kind: 'resource', description: found },
    rights: rightsOf(root, found, isRead),
    ...(hasOthers && { warnings: ['elements that are not Dublin Core were left out'] }),
  };
}

export const dublinCoreReader: XmlReader = {
  name: 'oai_dc',
  version: 2,
  kind: 'resource',
  roots: ['dc'],
  matches: (root) => root.local === 'dc' && (isDublinCore(root) || isExtension(root)),
  read,
};
