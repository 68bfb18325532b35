// `xoai` has only two tags, `element` and `field`, and tells them apart by their `name`.
import { attribute, children, text, type XmlElement } from '../../xml/tree.js';

export const labelOf = (node: XmlElement): string => attribute(node, 'name') ?? '';

/** The elements at a path of names, such as `bundles/bundle`. */
export function elementsAt(parent: XmlElement, path: string): XmlElement[] {
  let found = [parent];
  for (const name of path.split('/')) {
    found = found.flatMap((each) =>
      children(each, 'element').filter((child) => labelOf(child) === name),
    );
  }
  return found;
}

export function fieldIn(element: XmlElement | undefined, name: string): string | undefined {
  return text(children(element, 'field').find((field) => labelOf(field) === name));
}
