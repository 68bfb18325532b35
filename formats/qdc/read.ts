import type { Medium } from '../../model/description.js';
import { attribute, children, first, language, type XmlElement } from '../../xml/tree.js';
import { OAI_DC } from '../dc/namespaces.js';
import { declaresDublinCore, isDublinCore } from '../dc/read.js';
import { uriOf } from '../dc/rights.js';
import { valueOf } from '../dc/text.js';
import type { Dialect, Reading, ReadOptions, XmlReader } from '../format.js';
import { describeFields, isForStaff } from './describe.js';
import { DC, type Field } from './field.js';
import { repositoryFilesAsMedia } from './files.js';
import { EDM, HUB_TERMS, withHubTerms } from './hub.js';
import { rightsOfFields } from './rights.js';

/** The namespaces of CONTENTdm, DSpace, Digital Commons and Omeka. */
export const QUALIFIED = /qdc|dcq|qualified-?(?:dc|dublin-?core)/i;
const DSPACE = 'http://dspace.org/qualifieddc/';
const DC_TERMS = 'http://purl.org/dc/terms/';
const EUROPEANA = /europeana\.eu\/schemas/i;
/** The record of Digital Virginias, whose profile has the holding institution in `provenance`. */
const HUB_RECORD = 'mdRecord';

/** CONTENTdm ends a list of terms with a semicolon, also when it has only one. */
const LISTS =
  /^(?:creator|contributor|subject|publisher|type|format|medium|language|coverage|spatial|temporal|date|created)$/;

function schemaOf(child: XmlElement, name: string, root: XmlElement): string {
  const isInherited = root.local !== 'dc' && child.namespace === root.namespace;
  const isCore = isDublinCore(child) || isInherited;
  const isEuropeana = EUROPEANA.test(child.namespace);
  if (HUB_TERMS.has(name) && (isCore || isEuropeana)) return EDM;
  return isCore || (isEuropeana && name === 'rights') ? DC : child.namespace;
}

/** A qualifier follows a full stop in Digital Commons, and is an attribute in some of DSpace's. */
function fieldOf(child: XmlElement, root: XmlElement, { defaultLanguage }: ReadOptions): Field[] {
  const uri = uriOf(child);
  const value = valueOf(child) ?? uri;
  if (value === undefined) return [];
  const [element = '', ...qualifiers] = child.local.toLowerCase().split('.');
  const { type, qualifier = type?.includes(':') ? undefined : type, lang } = child.attributes;
  const field: Field = {
    schema: schemaOf(child, element, root),
    element,
    qualifier: qualifiers.join('.') || (qualifier?.trim().toLowerCase() ?? ''),
    value: LISTS.test(element) ? value.replace(/(?<=.) ?;$/, '') : value,
    language: language(child) ?? (lang?.trim() || defaultLanguage),
    uri,
    scheme: /:(.+)/.exec(attribute(child, 'type') ?? '')?.[1],
  };
  if (element !== 'provenance') return [field];
  if (root.local === HUB_RECORD) return [{ ...field, schema: EDM, element: 'dataprovider' }];
  // Elsewhere it is the history of custody, but DSpace writes its log of the deposit into it.
  const mayBeDspace = root.namespace === DSPACE || child.namespace === '' || value.includes('@');
  return [mayBeDspace ? { ...field, element: 'description', qualifier: 'provenance' } : field];
}

/**
 * The first identifier. It is always public, so a file's address is passed over. Under `oai_dc:dc`
 * it is not, since such a record has always been known by its first identifier.
 */
function identifierOf(root: XmlElement, fields: Field[], media: Medium[]): string | undefined {
  const files = new Set(root.local === 'dc' ? [] : media.map(({ url }) => url));
  return fields.find(
    ({ schema, element, value }) => schema === DC && element === 'identifier' && !files.has(value),
  )?.value;
}

function namespaceOf(root: XmlElement): string {
  if (root.local === 'dc') return isDublinCore(root) ? OAI_DC : root.namespace;
  return root.namespace || DC_TERMS;
}

function read(wrapper: XmlElement, options: ReadOptions): Reading {
  const root = first(wrapper, 'dc') ?? wrapper;
  const fields = children(root).flatMap((child) => fieldOf(child, root, options));
  const { found, hasOthers } = describeFields(fields.filter(({ schema }) => schema !== EDM));
  const ofHub = fields.filter(({ schema }) => schema === EDM);
  const description = repositoryFilesAsMedia(withHubTerms(found, ofHub));
  return {
    identifier: identifierOf(root, fields, description.media),
    namespace: namespaceOf(root),
    content: { kind: 'resource', description },
    rights: rightsOfFields(fields, found),
    ...(hasOthers && { warnings: ['elements that have no place in a record were left out'] }),
  };
}

const isStaffField = (element: XmlElement): boolean =>
  fieldOf(element, element.parent ?? element, {}).some(isForStaff);

export const qualifiedDcReader: XmlReader = {
  name: 'qdc',
  version: 1,
  kind: 'resource',
  roots: ['qualifieddc', 'qualifiedDC', HUB_RECORD],
  matches: (root) => root.local !== HUB_RECORD || declaresDublinCore(root),
  isForStaff: isStaffField,
  read,
};

/** Digital Commons sends qualified Dublin Core as `oai_dc:dc`, and says so in its schema location. */
export const digitalCommonsDialect: Dialect = {
  of: 'oai_dc',
  version: 1,
  matches: (root) =>
    QUALIFIED.test(root.namespace) || /qualified.d/i.test(attribute(root, 'schemaLocation') ?? ''),
  isForStaff: isStaffField,
  read,
};
