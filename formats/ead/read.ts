import type { Description } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { attribute, children, first, text, type XmlElement } from '../../xml/tree.js';
import type { FormatReader, Reading, ReadOptions } from '../format.js';
import { components } from './components.js';
import { archivalDetail, describeUnit } from './describe.js';
import { dialectOf, isInternal, nameOf } from './dialect.js';
import { unitIds } from './did.js';
import {
  fromContext,
  heritageOfComponent,
  heritageOfFindingAid,
  landingPages,
  withInternalRestrictions,
  type Heritage,
} from './heritage.js';
import { mediaIn } from './media.js';
import { publicCopy, recordIdOf } from './public-copy.js';

/** EAD 4 has the same root, and other elements below it. */
const LATER_VERSION = /archivists\.org\/ns\/ead\//;

const UNTITLED = 'Untitled';

function reading(
  unit: XmlElement | undefined,
  heritage: Heritage,
  options: ReadOptions,
  own: Partial<Description>,
): Reading {
  const known = { ...heritage, language: heritage.language ?? options.defaultLanguage };
  return {
    namespace: heritage.dialect.namespace,
    content: {
      kind: 'archival-unit',
      description: Object.assign(describeUnit(unit, known), own),
      unit: archivalDetail(unit, known),
    },
    rights: {
      resource: heritage.rights,
      isInherited: (options.part && !heritage.statesRights) || undefined,
      other: heritage.metadataRights,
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
    unitIds(first(ead, 'archdesc'))[0]
  );
}

function readFindingAid(root: XmlElement, options: ReadOptions): Reading {
  const dialect = dialectOf(root);
  const ead = publicCopy(root, dialect);
  const heritage = withInternalRestrictions(
    heritageOfFindingAid(ead, dialect),
    first(root, 'archdesc'),
  );
  const own = { links: landingPages(ead), media: mediaIn(ead) };
  const marked = [root, ...children(root).filter((child) => nameOf(child) === 'archdesc')];
  const internal = marked.find(isInternal);
  return {
    ...reading(first(ead, 'archdesc'), heritage, options, own),
    identifier: identifierOf(ead),
    internal: internal && `<${nameOf(internal)}> is marked audience="internal"`,
  };
}

function readComponent(element: XmlElement, above: Heritage, options: ReadOptions): Reading {
  const component = publicCopy(element, above.dialect);
  const heritage = withInternalRestrictions(heritageOfComponent(component, above), element);
  return reading(component, { ...heritage, title: heritage.title ?? UNTITLED }, options, {
    links: above.landingPage ? [{ url: above.landingPage, label: 'Finding aid' }] : [],
    relations: above.title ? [{ value: above.title, type: 'IsPartOf' }] : [],
    media: mediaIn(component),
  });
}

/** One reader for both dialects: with no namespace, the start tag does not tell them apart. */
export const eadReader: FormatReader = {
  name: 'ead',
  roots: ['ead', 'EAD', 'Ead'],
  matches: (root) => nameOf(root) === 'ead' && !LATER_VERSION.test(root.namespace),
  parts: components,
  read: (root, options) =>
    options.part
      ? readComponent(root, fromContext(options.part), options)
      : readFindingAid(root, options),
};
