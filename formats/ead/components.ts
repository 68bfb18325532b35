import { sha256 } from '../../model/hash.js';
import { DERIVED } from '../../model/holding.js';
import { attribute, type XmlElement } from '../../xml/tree.js';
import type { PartContext, PartPlace, PartRules } from '../format.js';
import { COMPONENT, dialectOf, isEadNamespace, isInternal, nameOf } from './dialect.js';
import { dates, firstTitleAsWritten, firstUnitId, standInTitle } from './did.js';
import {
  fromContext,
  fieldsOfComponent,
  fieldsOfFindingAid,
  toContext,
  withClaimsOf,
} from './inherited-fields.js';
import { publicCopy } from './public-copy.js';
import { archdescOf } from './rights.js';

/** The finding aid or a component, while its own components are being read. */
interface Parent {
  key?: string;
  context: PartContext;
  /** How often each derived key has been given to one of its components. */
  keyCounts: Map<string, number>;
}

function isComponent(element: XmlElement): boolean {
  if (!COMPONENT.test(element.local)) return false;
  for (let at = element.parent; at; at = at.parent) {
    if (nameOf(at) === 'objectxmlwrap') return false;
    if (nameOf(at) === 'ead') return isEadNamespace(element.namespace, at.namespace);
  }
  return false;
}

function derivedKey(element: XmlElement, parent: Parent): string {
  const component = publicCopy(element, fromContext(parent.context).dialect);
  const title = firstTitleAsWritten(component) ?? standInTitle(component);
  const facts = [parent.key, firstUnitId(component), title, dates(component)[0]?.value];
  const hash = sha256(JSON.stringify(facts)).slice(0, 20);
  const count = (parent.keyCounts.get(hash) ?? 0) + 1;
  parent.keyCounts.set(hash, count);
  return count === 1 ? DERIVED + hash : `${DERIVED}${hash}-${count}`;
}

function placer(root: XmlElement): (component: XmlElement) => PartPlace | undefined {
  const parents = new WeakMap<XmlElement, Parent>();
  const usedIds = new Set<string>();

  const keyOf = (element: XmlElement, parent: Parent): string => {
    const id = attribute(element, 'id') ?? attribute(element, 'ID');
    if (!id || id.startsWith(DERIVED) || usedIds.has(id)) return derivedKey(element, parent);
    // A copy, since the parser's string is a slice that keeps its whole chunk of input alive.
    const key = Buffer.from(id).toString();
    usedIds.add(key);
    return key;
  };

  const findingAid = (): Parent => {
    const dialect = dialectOf(root);
    const copy = publicCopy(root, dialect);
    return {
      context: toContext(withClaimsOf(archdescOf(root), fieldsOfFindingAid(copy, dialect)), copy),
      keyCounts: new Map(),
    };
  };

  const component = (element: XmlElement): Parent => {
    const parent = parentOf(element);
    const above = fromContext(parent.context);
    const copy = publicCopy(element, above.dialect);
    const context = toContext(withClaimsOf(element, fieldsOfComponent(copy, above)), copy);
    return { key: keyOf(element, parent), context, keyCounts: new Map() };
  };

  /** A parent is read once, when its first component ends: its description stands before that. */
  const parentOf = (element: XmlElement): Parent => {
    let owner = element.parent ?? root;
    while (owner !== root && !isComponent(owner)) owner = owner.parent ?? root;
    const parent = parents.get(owner) ?? (owner === root ? findingAid() : component(owner));
    parents.set(owner, parent);
    return parent;
  };

  return (element) => {
    for (let at: XmlElement | undefined = element; at && at !== root.parent; at = at.parent) {
      if (isInternal(at)) return undefined;
    }
    const parent = parentOf(element);
    const key = parents.get(element)?.key ?? keyOf(element, parent);
    return { key, parentKey: parent.key, context: parent.context };
  };
}

export const components: PartRules = { isPart: isComponent, placer };
