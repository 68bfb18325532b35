import { description } from '../../model/description.js';
import { noClaims } from '../../model/rights/claims.js';
import type { Format, XmlReader } from '../format.js';

/**
 * For XML of no known format. It recognises nothing and reads nothing: a source's `records` names
 * the element, and its selectors give all the values.
 */
export const anyXmlReader: XmlReader = {
  name: 'xml',
  version: 1,
  kind: 'resource',
  roots: [],
  matches: () => false,
  read: (root) => ({
    namespace: root.namespace,
    content: { kind: 'resource', description: description({}) },
    rights: noClaims(),
  }),
};

export const anyXml: Format = { readers: [anyXmlReader], writers: [] };
