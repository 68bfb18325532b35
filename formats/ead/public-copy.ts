import { children, first, rawText, type XmlElement } from '../../xml/tree.js';
import { isSlot } from '../parts.js';
import { isEadNamespace, isInternal, nameOf, type Dialect } from './dialect.js';
import { prune } from './prune.js';

/** What EAD 2002 made of these elements of version 1.0. */
const RENAMED = new Map([
  ['add', 'descgrp'],
  ['admininfo', 'descgrp'],
  ['organization', 'arrangement'],
]);

// By their ends, since exports also spell these namespaces with `https`.
const XLINK = /\/xlink\/?$/i;
const SCHEMA_INSTANCE = /\/XMLSchema-instance$/;

/** Each attribute under one spelling, whatever prefix the file gave it. */
function plainAttributes(
  { attributes, scope }: XmlElement,
  rootNamespace: string,
  isEad: boolean,
): Record<string, string> {
  const plain: Record<string, string> = {};
  let foreign = 0;
  for (const name in attributes) {
    const value = attributes[name] ?? '';
    const colon = name.indexOf(':');
    const prefix = colon < 0 ? '' : name.slice(0, colon);
    if (name === 'xmlns' || prefix === 'xmlns') continue;
    const local = name.slice(colon + 1);
    const namespace = prefix && (scope[prefix] ?? '');
    if (prefix === 'xml') plain[name] = value;
    else if (XLINK.test(namespace)) plain[`xlink:${local.toLowerCase()}`] = value;
    else if (isEadNamespace(namespace, rootNamespace)) {
      plain[isEad ? local.toLowerCase() : local] = value;
    } else if (!SCHEMA_INSTANCE.test(namespace)) {
      plain[`xmlns:ns${++foreign}`] = namespace;
      plain[`ns${foreign}:${local}`] = value;
    }
  }
  return plain;
}

function markInternal(element: XmlElement): void {
  element.attributes = { ...element.attributes, audience: 'internal' };
}

/** With the names that `publicCopy` gives, and with its staff-only text. */
export function plainCopy(
  element: XmlElement,
  rootNamespace: string,
  parent?: XmlElement,
): XmlElement {
  const isEad = isSlot(element) || isEadNamespace(element.namespace, rootNamespace);
  const name = isEad ? (RENAMED.get(nameOf(element)) ?? nameOf(element)) : element.local;
  const copy: XmlElement = {
    ...element,
    name,
    local: name,
    namespace: isEad ? '' : element.namespace,
    attributes: plainAttributes(element, rootNamespace, isEad),
    parent,
  };
  // Of two spellings of `audience` on one element, only one is left, and it must be this one.
  if (isInternal(element)) markInternal(copy);
  copy.children = element.children.map((node) =>
    typeof node === 'string' ? node : plainCopy(node, rootNamespace, copy),
  );
  return copy;
}

export function recordIdOf(ead: XmlElement): XmlElement | undefined {
  return first(ead, 'eadheader/eadid') ?? first(ead, 'control/recordid');
}

/**
 * The tree that all reading and writing starts from, so that neither can see staff-only text.
 * EAD's elements have lower-case names and no namespace; any other element keeps its namespace.
 */
export function publicCopy(element: XmlElement, dialect: Dialect): XmlElement {
  const copy = plainCopy(element, element.namespace);
  if (isInternal(copy)) children(copy).forEach(markInternal);
  const id = recordIdOf(copy);
  prune(copy, dialect, isInternal);
  // The identifier names the public record, so it outlives a header that is cut.
  const blankId = recordIdOf(copy);
  if (id && blankId && blankId !== id && !isInternal(id)) blankId.children = [rawText(id)];
  return copy;
}
