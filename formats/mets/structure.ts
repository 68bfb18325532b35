import { attribute, children, outermost, select, type XmlElement } from '../../xml/tree.js';
import { keyword } from '../mods/values.js';

/** The IDs in an attribute such as `DMDID`. */
export const idsIn = (element: XmlElement | undefined, name: string): string[] =>
  attribute(element, name)?.split(' ') ?? [];

export function byId(elements: XmlElement[]): Map<string | undefined, XmlElement> {
  return new Map(elements.map((element) => [attribute(element, 'ID'), element]));
}

/** Every such element that is nested below this one, each before its children. */
export function nested(parent: XmlElement, local: string, found: XmlElement[] = []): XmlElement[] {
  for (const child of children(parent, local)) {
    found.push(child);
    nested(child, local, found);
  }
  return found;
}

/** Those of the `dmdSec`s that a `div` names, in the order in which they are given. */
export function namedBy(div: XmlElement | undefined, sections: XmlElement[]): XmlElement[] {
  const ids = new Set(idsIn(div, 'DMDID'));
  return ids.size === 0 ? [] : sections.filter((each) => ids.has(attribute(each, 'ID') ?? ''));
}

/** By an attribute's number if all have one, else as they stand. */
export function inOrder(elements: XmlElement[], name: string): XmlElement[] {
  const numberOf = (element: XmlElement): number => Number(attribute(element, name));
  const isNumbered = elements.every((element) => Number.isFinite(numberOf(element)));
  return isNumbered ? elements.toSorted((a, b) => numberOf(a) - numberOf(b)) : elements;
}

/** All `structMap`s, those of this type first. */
export function mapsOf(mets: XmlElement, type: 'logical' | 'physical'): XmlElement[] {
  const isOther = (map: XmlElement): number => Number(keyword(map, 'TYPE') !== type);
  return select(mets, 'structMap').sort((a, b) => isOther(a) - isOther(b));
}

/** It stands for another METS document, as a periodical does in the document of one of its volumes. */
const isElsewhere = (div: XmlElement): boolean =>
  children(div, 'mptr').length > 0 && children(div, 'fptr').length === 0;

/**
 * The `div` that stands for the record: the first that names a description, or the one volume
 * below it. With no description it is the outermost.
 */
export function ownDivOf(mets: XmlElement): XmlElement | undefined {
  const maps = mapsOf(mets, 'logical');
  const logical = maps.filter((map) => keyword(map, 'TYPE') === 'logical');
  const divs = (logical.length > 0 ? logical : maps).flatMap((map) => nested(map, 'div'));
  const sections = byId(children(mets, 'dmdSec'));
  const isDescribed = (div: XmlElement): boolean =>
    idsIn(div, 'DMDID').some((id) => sections.has(id));
  const volumeIn = (div: XmlElement): XmlElement => {
    if (!isElsewhere(div)) return div;
    const below = outermost(div, (each) => each !== div && isDescribed(each));
    const [only] = below;
    const volume = only && below.length === 1 ? volumeIn(only) : div;
    return isElsewhere(volume) ? div : volume;
  };
  const described = divs.find(isDescribed);
  return described ? volumeIn(described) : divs[0];
}

/** The IDs of the files that a `div` itself points to, whole or by an `area`. */
export function fileIdsOf(div: XmlElement): string[] {
  const idsBelow = (element: XmlElement): string[] => [
    ...idsIn(element, 'FILEID'),
    ...children(element).flatMap(idsBelow),
  ];
  return children(div, 'fptr').flatMap(idsBelow);
}
