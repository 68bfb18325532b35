import type { Scope, XmlElement } from './tree.js';
import { XSI_NAMESPACE } from './write.js';

const NO_SCOPE: Scope = { xml: 'http://www.w3.org/XML/1998/namespace' };

/** Files that lean on a DTD's defaults, or were cut from an envelope, often leave these unbound. */
const WELL_KNOWN: Scope = { xsi: XSI_NAMESPACE, xlink: 'http://www.w3.org/1999/xlink' };

function lookUp(scope: Scope, prefix: string): string | undefined {
  return Object.hasOwn(scope, prefix) ? scope[prefix] : undefined;
}

/**
 * Makes an element from a start tag, or says why it cannot. Resolving names here is faster than
 * the parser's own way, and lets a new parser take over in the middle of a document.
 */
export function openElement(
  name: string,
  attributes: Record<string, string>,
  parent: XmlElement | undefined,
  line: number,
  contentStart: number,
): XmlElement | string {
  let scope = parent?.scope ?? NO_SCOPE;
  let prefixes: string[] | undefined;
  for (const key in attributes) {
    const colon = key.indexOf(':');
    if (key === 'xmlns' || (colon === 5 && key.startsWith('xmlns'))) {
      scope = { ...scope, [key.slice(6)]: attributes[key] ?? '' };
    } else if (colon > 0) {
      (prefixes ??= []).push(key.slice(0, colon));
    }
  }
  for (const prefix of prefixes ?? []) {
    if (lookUp(scope, prefix)) continue;
    const assumed = lookUp(WELL_KNOWN, prefix);
    if (!assumed) return `the namespace prefix "${prefix}" is not declared`;
    scope = { ...scope, [prefix]: assumed };
    attributes[`xmlns:${prefix}`] = assumed;
  }
  const colon = name.indexOf(':');
  const namespace = colon < 0 ? (scope[''] ?? '') : lookUp(scope, name.slice(0, colon));
  if (namespace === undefined) {
    return `the namespace prefix "${name.slice(0, colon)}" is not declared`;
  }
  const local = colon < 0 ? name : name.slice(colon + 1);
  const end = Infinity;
  return {
    name,
    local,
    namespace,
    attributes,
    children: [],
    parent,
    scope,
    line,
    contentStart,
    end,
  };
}
