import { compareText } from '../../model/lists.js';
import { escapeText } from '../../xml/escape.js';
import type { XmlElement } from '../../xml/tree.js';
import {
  element,
  XLINK_NAMESPACE,
  XML_NAMESPACE,
  XSI_NAMESPACE,
  type Attributes,
} from '../../xml/write.js';
import { isAccidental, isLidoNamespace, LIDO_NAMESPACE, LIDO_SCHEMA } from './namespace.js';

const GML = 'http://www.opengis.net/gml';
const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';

const PREFIXES = new Map([
  [LIDO_NAMESPACE, 'lido'],
  [XSI_NAMESPACE, 'xsi'],
  [GML, 'gml'],
  [SKOS, 'skos'],
  [RDF, 'rdf'],
  ['http://www.w3.org/2002/07/owl#', 'owl'],
  [XLINK_NAMESPACE, 'xlink'],
]);

/** An element that lost its namespace gets the one that the schema gives it in its place. */
function namespaceOf({ namespace, local, parent }: XmlElement, around: string): string {
  if (isLidoNamespace(namespace)) return LIDO_NAMESPACE;
  if (!isAccidental(namespace)) return namespace;
  if (around !== LIDO_NAMESPACE) return around;
  if (parent?.local === 'gml') return GML;
  return local === 'Concept' ? SKOS : LIDO_NAMESPACE;
}

/** The same for an attribute with no prefix. GML's have no namespace. */
function attributeNamespace(local: string, owner: string): string {
  if (local === 'lang') return XML_NAMESPACE;
  if (owner === SKOS && (local === 'about' || local === 'resource')) return RDF;
  return owner === LIDO_NAMESPACE ? LIDO_NAMESPACE : '';
}

const SPACING = /[\t\n\r]| {2}/;

/** Line breaks stay, since they make a description's paragraphs. Indentation goes. */
function tidy(value: string): string {
  if (!SPACING.test(value)) return value;
  return value
    .replace(/[ \t]+/g, ' ')
    .replace(/\r\n?/g, '\n')
    .replace(/ ?\n ?/g, '\n');
}

const isBlank = (value: string): boolean => !/[^ \t\n\r]/.test(value);

/**
 * A record in the one spelling that all its re-savings share: our prefixes, declared on the root
 * if they are used, attributes in order, and no indentation.
 */
export function canonical(root: XmlElement): string {
  const used = new Map([
    [LIDO_NAMESPACE, 'lido'],
    [XSI_NAMESPACE, 'xsi'],
  ]);

  const qualify = (namespace: string, local: string): string => {
    if (namespace === '') return local;
    if (namespace === XML_NAMESPACE) return `xml:${local}`;
    let prefix = used.get(namespace);
    if (!prefix) used.set(namespace, (prefix = PREFIXES.get(namespace) ?? `ns${used.size - 1}`));
    return `${prefix}:${local}`;
  };

  const attributesOf = (node: XmlElement, owner: string): Attributes | undefined => {
    const resolve = (name: string, unprefixed: string): [namespace: string, local: string] => {
      const colon = name.indexOf(':');
      if (colon < 0) return [unprefixed, name];
      const namespace = node.scope[name.slice(0, colon)] ?? '';
      return [isLidoNamespace(namespace) ? LIDO_NAMESPACE : namespace, name.slice(colon + 1)];
    };
    const found: [namespace: string, local: string, value: string][] = [];
    for (const name in node.attributes) {
      if (name === 'xmlns' || name.startsWith('xmlns:')) continue;
      const [namespace, local] = resolve(name, attributeNamespace(name, owner));
      if (local === 'schemaLocation' || local === 'noNamespaceSchemaLocation') continue;
      // It orders the records of a `lidoWrap`, and is not valid on one that stands alone.
      if (node === root && local === 'sortorder') continue;
      found.push([namespace, local, node.attributes[name] ?? '']);
    }
    if (found.length === 0) return undefined;
    found.sort((a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]));
    const written: Record<string, string> = {};
    for (const [namespace, local, value] of found) {
      // The value of `xsi:type` is itself a prefixed name.
      const isName = namespace === XSI_NAMESPACE && local === 'type';
      written[qualify(namespace, local)] = isName
        ? qualify(...resolve(value.trim(), node.scope[''] || owner))
        : tidy(value);
    }
    return written;
  };

  const contentOf = (node: XmlElement, namespace: string): string => {
    const hasText = node.children.some((child) => typeof child === 'string' && !isBlank(child));
    let markup = '';
    let run = '';
    for (const child of node.children) {
      if (typeof child === 'string') {
        if (hasText) run += child;
        continue;
      }
      const own = namespaceOf(child, namespace);
      if (run) markup += escapeText(tidy(run));
      markup += element(qualify(own, child.local), contentOf(child, own), attributesOf(child, own));
      run = '';
    }
    return hasText ? (markup + escapeText(tidy(run))).trim() : markup;
  };

  const attributes = attributesOf(root, LIDO_NAMESPACE);
  const markup = contentOf(root, LIDO_NAMESPACE);
  const declarations: Record<string, string> = {};
  for (const [namespace, prefix] of used) declarations[`xmlns:${prefix}`] = namespace;
  return element('lido:lido', markup, {
    ...declarations,
    'xsi:schemaLocation': `${LIDO_NAMESPACE} ${LIDO_SCHEMA}`,
    ...attributes,
  });
}
