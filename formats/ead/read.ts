import { UNTITLED, type Description } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { attribute, children, first, text, type XmlElement } from '../../xml/tree.js';
import type { XmlReader, Reading, ReadOptions } from '../format.js';
import { components } from './components.js';
import { archivalDetail, describeUnit } from './describe.js';
import { dialectOf, isInternal, nameOf } from './dialect.js';
import { firstUnitId } from './did.js';
import {
  claimsAboveIn,
  fromContext,
  fieldsOfComponent,
  fieldsOfFindingAid,
  landingPages,
  type InheritedFields,
} from './inherited-fields.js';
import { mediaIn } from './media.js';
import { publicCopy, recordIdOf } from './public-copy.js';
import { archdescOf, claimsOfUnit } from './rights.js';

/** EAD 4 has the same root, and other elements below it. */
const LATER_VERSION = /archivists\.org\/ns\/ead\//;

/** `unit` is the public copy of `original`. */
function reading(
  unit: XmlElement | undefined,
  original: XmlElement | undefined,
  fields: InheritedFields,
  options: ReadOptions,
  own: Partial<Description>,
): Reading {
  const known = { ...fields, language: fields.language ?? options.defaultLanguage };
  return {
    namespace: fields.dialect.namespace,
    content: {
      kind: 'archival-unit',
      description: Object.assign(describeUnit(unit, known), own),
      unit: archivalDetail(unit, known),
    },
    rights: {
      ...claimsOfUnit(original, fields.dialect),
      above: options.part && claimsAboveIn(fields),
      other: fields.metadataRights,
      required: false,
    },
  };
}

function identifierOf(ead: XmlElement): string | undefined {
  const id = recordIdOf(ead);
  const attributes = ['identifier', 'url', 'urn', 'publicid', 'instanceurl'];
  return (
    text(id) ??
    attributes.map((name) => attribute(id, name)).find(isDefined) ??
    firstUnitId(first(ead, 'archdesc'))
  );
}

function readFindingAid(root: XmlElement, options: ReadOptions): Reading {
  const dialect = dialectOf(root);
  const ead = publicCopy(root, dialect);
  const fields = fieldsOfFindingAid(ead, dialect);
  const own = { links: landingPages(ead), media: mediaIn(ead) };
  const marked = [root, ...children(root).filter((child) => nameOf(child) === 'archdesc')];
  const internal = marked.find(isInternal);
  return {
    ...reading(first(ead, 'archdesc'), archdescOf(root), fields, options, own),
    identifier: identifierOf(ead),
    internal: internal && `<${nameOf(internal)}> is marked audience="internal"`,
  };
}

function readComponent(element: XmlElement, above: InheritedFields, options: ReadOptions): Reading {
  const component = publicCopy(element, above.dialect);
  const fields = fieldsOfComponent(component, above);
  return reading(component, element, { ...fields, title: fields.title ?? UNTITLED }, options, {
    links: above.landingPage ? [{ url: above.landingPage, label: 'Finding aid' }] : [],
    relations: above.title ? [{ value: above.title, type: 'IsPartOf' }] : [],
    media: mediaIn(component),
  });
}

/** One reader for both dialects: with no namespace, the start tag does not tell them apart. */
export const eadReader: XmlReader = {
  name: 'ead',
  version: 2,
  kind: 'archival-unit',
  roots: ['ead', 'EAD', 'Ead'],
  matches: (root) => nameOf(root) === 'ead' && !LATER_VERSION.test(root.namespace),
  isForStaff: isInternal,
  parts: components,
  read: (root, options) =>
    options.part
      ? readComponent(root, fromContext(options.part), options)
      : readFindingAid(root, options),
};
