import { isDefined } from '../../model/lists.js';
import { attribute, children, select, text, type XmlElement } from '../../xml/tree.js';
import { nameOf, rolesOf } from './names.js';
import { keyword } from './values.js';

const LONGEST_NAME = 200;
/** An ISIL or a MARC organisation code, such as `DE-14`, `DLC` or `nn`. */
const CODE = /^(?:[A-Z]{1,4}-\S+|[A-Z]{1,6}|[a-z-]+)$/;
/** A shelf, an address, or a sentence about former owners. */
const NO_NAME =
  /\d|:\/\/|@|\b(?:box|folder|shelf|stacks|gift|donated|bequest|purchased|acquired|formerly|owned|bookplate|ex libris|signature|inscribed|stamp|from)\b/i;

/** It can be the name of an institution, and is neither a code nor a place on a shelf. */
export const isInstitution = (value: string): boolean =>
  value !== '' && value.length <= LONGEST_NAME && !CODE.test(value) && !NO_NAME.test(value);

function firstInstitution(elements: XmlElement[]): string | undefined {
  return elements
    .map((each) => {
      const isCoded = /marcorg|isil|oclcorg|code/.test(keyword(each, 'authority'));
      const value = text(each) ?? '';
      // Beside a code, the label is the name.
      return isCoded || CODE.test(value)
        ? attribute(each, 'displayLabel')?.match(/^\S+ \S+ .+/)?.[0]
        : value;
    })
    .filter(isDefined)
    .find(isInstitution);
}

/** The institution that the record names as holding the item. */
export function holderOf(mods: XmlElement): string | undefined {
  const typed = (path: string, type: RegExp): XmlElement[] =>
    select(mods, path).filter((each) => type.test(keyword(each, 'type')));
  const repository = children(mods, 'name').find((name) =>
    rolesOf(name).some((role) => /^(?:repository|holding institution)$/i.test(role)),
  );
  return (
    firstInstitution(typed('location/physicalLocation', /^(?:repository|current)$|institution/)) ??
    ((repository && nameOf(repository)) || undefined) ??
    firstInstitution(typed('location/physicalLocation', /^(?:text)?$/)) ??
    firstInstitution(typed('note', /^ownership$/)) ??
    // A record made from a finding aid names the repository only with its collection.
    firstInstitution(
      typed('relatedItem', /^host$/)
        .flatMap((host) => select(host, 'location/physicalLocation'))
        .filter((each) => keyword(each, 'type') === 'repository'),
    )
  );
}

/** Where no holder is named, partners name themselves as the source of the record. */
export const sourceOf = (mods: XmlElement): string | undefined =>
  firstInstitution(select(mods, 'recordInfo/recordContentSource'));
