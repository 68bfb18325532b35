import { Damage } from './damage.js';
import type { Cursor, Resolved, StartTag } from './markup.js';
import { nameOf, type Name } from './names.js';
import { copyOf } from './strings.js';
import type { Scope, XmlElement } from './tree.js';
import { XLINK_NAMESPACE, XML_NAMESPACE, XSI_NAMESPACE } from './write.js';

const NOTHING = Object.create(null) as object;

/**
 * Has no inherited keys. `Object.create(null)` would do that too, but V8 makes it a slow, large
 * hash table.
 */
const newTable = (): Record<string, string> => Object.create(NOTHING) as Record<string, string>;

const NO_SCOPE: Scope = Object.assign(newTable(), { xml: XML_NAMESPACE });

/** Files that lean on a DTD's defaults, or were cut from an envelope, often leave these unbound. */
const WELL_KNOWN: Scope = Object.assign(newTable(), {
  xsi: XSI_NAMESPACE,
  xlink: XLINK_NAMESPACE,
});

function qualified(written: string): Name {
  const name = nameOf(written);
  if (name.isQualified) return name;
  throw new Damage(`"${written}" is not a name with at most one prefix`);
}

const undeclared = (prefix: string): Damage =>
  new Damage(`the namespace prefix "${prefix}" is not declared`);

function resolve(tag: StartTag, inherited: Scope): Resolved {
  const attributes = newTable();
  let own: Record<string, string> | undefined;
  const prefixes: string[] = [];
  for (const attribute of tag.attributes) {
    const { name, prefix, local } = qualified(attribute.name);
    attributes[name] = attribute.value;
    if (name === 'xmlns' || prefix === 'xmlns') {
      own ??= Object.assign(newTable(), inherited);
      own[prefix && local] = copyOf(attribute.value);
    } else if (prefix !== '') {
      prefixes.push(prefix);
    }
  }
  for (const prefix of prefixes) {
    if ((own ?? inherited)[prefix]) continue;
    const assumed = WELL_KNOWN[prefix];
    if (!assumed) throw undeclared(prefix);
    own ??= Object.assign(newTable(), inherited);
    own[prefix] = attributes[`xmlns:${prefix}`] = assumed;
  }
  const scope = own ?? inherited;
  const { name, prefix, local } = qualified(tag.name);
  const namespace = prefix === '' ? (scope[''] ?? '') : scope[prefix];
  if (namespace === undefined) throw undeclared(prefix);
  return { name, local, namespace, attributes, scope, inherited };
}

/**
 * Makes an element from a start tag, or throws `Damage`. Resolving names here is faster than the
 * way of saxes, and lets a new parser take over in the middle of a document.
 */
export function openElement(
  tag: StartTag,
  parent: XmlElement | undefined,
  { line, offset }: Cursor,
): XmlElement {
  const inherited = parent?.scope ?? NO_SCOPE;
  if (tag.resolved?.inherited !== inherited) tag.resolved = resolve(tag, inherited);
  const { name, local, namespace, attributes, scope } = tag.resolved;
  return {
    name,
    local,
    namespace,
    attributes,
    children: [],
    parent,
    scope,
    line,
    contentStart: offset,
    end: Infinity,
  };
}
