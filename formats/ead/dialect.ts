import type { MetadataFormat } from '../../model/record.js';
import { children, type XmlElement } from '../../xml/tree.js';

export const EAD_2002: MetadataFormat = {
  prefix: 'ead',
  namespace: 'urn:isbn:1-931666-22-9',
  schema: 'http://www.loc.gov/ead/ead.xsd',
};

export const EAD3: MetadataFormat = {
  prefix: 'ead3',
  namespace: 'http://ead3.archivists.org/schema/',
  schema: 'http://www.loc.gov/ead/ead3.xsd',
};

export type Dialect = MetadataFormat;

/** Files converted from SGML often have their names in capitals. */
export const nameOf = (element: XmlElement): string => element.local.toLowerCase();

/** The header decides, since the namespace may be absent or an envelope's. */
export function dialectOf(root: XmlElement): Dialect {
  const names = children(root).map(nameOf);
  if (names.includes('eadheader')) return EAD_2002;
  return names.includes('control') || root.namespace.startsWith(EAD3.namespace) ? EAD3 : EAD_2002;
}

/** Stylesheets leave stray `xmlns=""`, so no namespace counts as EAD's. */
export function isEadNamespace(namespace: string, rootNamespace: string): boolean {
  return (
    namespace === rootNamespace ||
    namespace === '' ||
    namespace === EAD_2002.namespace ||
    namespace.startsWith(EAD3.namespace)
  );
}

export const COMPONENT = /^c(?:0[1-9]|1[0-2])?$/i;

const AUDIENCE = /^(?:.*:)?audience$/i;

export function isInternal({ attributes }: XmlElement): boolean {
  for (const name in attributes) {
    if (AUDIENCE.test(name) && attributes[name]?.trim().toLowerCase() === 'internal') return true;
  }
  return false;
}
