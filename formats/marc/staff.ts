import { attribute, children, text, type XmlElement } from '../../xml/tree.js';

/** Acquisition, ownership and actions are public only where the first indicator says "not private". */
const PRIVATE_BY_DEFAULT = /^(?:361|541|561|583)$/;

/** In these fields `$x` is a nonpublic note. */
const HAS_NONPUBLIC_NOTE = /^(?:361|526|583|85[2-7]|86[3-8]|87[6-8])$/;

/** 9XX, X9X but for 490, and the lettered tags of library systems, such as Aleph's `CAT`. */
const LOCAL = /^(?!490)(?:9\d\d|\d9\d|[A-Z]\w\w)$/;

/** An 880 is another field in a second script, and `$6` says which. */
function tagOf(field: XmlElement | undefined): string {
  const tag = attribute(field, 'tag') ?? '';
  if (tag !== '880') return tag;
  return text(children(field).find((each) => attribute(each, 'code') === '6'))?.slice(0, 3) ?? tag;
}

export function isForStaff(element: XmlElement): boolean {
  if (element.local === 'subfield') {
    return attribute(element, 'code') === 'x' && HAS_NONPUBLIC_NOTE.test(tagOf(element.parent));
  }
  const [tag, ind1] = [tagOf(element), attribute(element, 'ind1')];
  if (LOCAL.test(tag)) return element.local === 'datafield' || element.local === 'controlfield';
  return tag === '542' ? ind1 === '0' : PRIVATE_BY_DEFAULT.test(tag) && ind1 !== '1';
}
