import { children, createElement, isText, type XmlElement, type XmlNode } from '../../xml/tree.js';
import {
  ACCESSORIES,
  isWrapper,
  NEUTRAL_ATTRIBUTES,
  requiredChildren,
  SETS,
} from './content-model.js';
import type { Dialect } from './dialect.js';

/** The least that is valid under this name. */
function blank(parent: XmlElement, name: string, dialect: Dialect): XmlElement {
  const element = createElement(parent, name);
  const needed = name === 'did' ? [['unittitle']] : requiredChildren(name, dialect);
  element.attributes = { ...NEUTRAL_ATTRIBUTES[name] };
  element.children = needed.map(([inner = '']) => blank(element, inner, dialect));
  return element;
}

/** Puts a blank where a lost child was the only one to meet a requirement. */
function fill(parent: XmlElement, at: number, lost: string, dialect: Dialect): void {
  const choice = requiredChildren(parent.local, dialect).find((each) => each.includes(lost));
  const isMet = choice && children(parent).some(({ local }) => choice.includes(local));
  // A lost cell would shift the rest of its row into other columns.
  const name = lost === 'entry' ? lost : isMet ? undefined : choice?.[0];
  if (name) parent.children[at] = blank(parent, name, dialect);
}

function isSubstance(node: XmlNode, parent: XmlElement): boolean {
  if (typeof node === 'string') return isText(node);
  // Arcs and their starting points lead nowhere without a locator.
  if (parent.local === 'daogrp' && (node.local === 'arc' || node.local === 'resource'))
    return false;
  return !ACCESSORIES.has(node.local);
}

/**
 * Removes the unwanted elements below `element`, and mends what that breaks: a wrapper left empty
 * goes too, a required element is left blank, and a set of one gives way to its member.
 * Gives what should stand in the place of `element`.
 */
export function prune(
  element: XmlElement,
  dialect: Dialect,
  isUnwanted: (element: XmlElement) => boolean,
): XmlElement | undefined {
  const lost: [at: number, name: string][] = [];
  element.children = element.children.map((node, at) => {
    if (typeof node === 'string') return node;
    const kept = isUnwanted(node) ? undefined : prune(node, dialect, isUnwanted);
    if (!kept) lost.push([at, node.local]);
    return kept ?? '';
  });
  if (element.namespace !== '') return element;
  if (isWrapper(element.local, dialect)) {
    const [only, second] = element.children.filter((node) => isSubstance(node, element));
    if (only === undefined) return undefined;
    if (SETS.has(element.local) && second === undefined && typeof only !== 'string') return only;
  }
  for (const [at, name] of lost) fill(element, at, name, dialect);
  return element;
}
