import { parseXml } from '../xml/reader.js';
import { outermost, type XmlElement } from '../xml/tree.js';
import type { Original } from './original.js';
import { readerNamed } from './registry.js';

function staffTest(readerName: string): ((element: XmlElement) => boolean) | undefined {
  const reader = readerNamed(readerName);
  return reader && 'isForStaff' in reader ? reader.isForStaff?.bind(reader) : undefined;
}

/** The elements below this one that the format keeps from the public. */
export function staffElements(readerName: string, element: XmlElement): XmlElement[] {
  const isForStaff = staffTest(readerName);
  return isForStaff ? outermost(element, isForStaff) : [];
}

/** An original's texts, by whether its format keeps them from the public. None, if it never does. */
export function textsByAudience(original: Original): Record<'forStaff' | 'forAll', Set<string>> {
  const texts = { forStaff: new Set<string>(), forAll: new Set<string>() };
  const isForStaff = staffTest(original.reader);
  if (!isForStaff) return texts;
  const visit = (element: XmlElement, isMarked: boolean): void => {
    for (const child of element.children) {
      if (typeof child !== 'string') visit(child, isMarked || isForStaff(child));
      else if (child.trim()) texts[isMarked ? 'forStaff' : 'forAll'].add(child.trim());
    }
  };
  visit(parseXml(original.text), false);
  return texts;
}
