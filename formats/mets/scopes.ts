// Which rights cover the whole record, and which cover only some of its files.
import { distinct, distinctData, groupBy, isDefined } from '../../model/lists.js';
import { restrictingOnly, type DetailedClaim } from '../../model/rights/claims.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import { conditionsOf, type Conditions } from '../mods/rights.js';
import { modsIn } from './description.js';
import { conditionsIn, rightsFinder } from './rights.js';
import { byId, fileIdsOf, idsIn, nested } from './structure.js';

export interface Scopes {
  /** The `rightsMD`s that the record's `div` names, and those that nothing names. */
  ofRecord: XmlElement[];
  /** What is said of a file: by itself, by its `fileGrp`, and by the pages and chapters that it is in. */
  ofFile(file: XmlElement): DetailedClaim[];
}

const claimsOf = ({ resource, access }: Conditions): DetailedClaim[] => [
  ...resource,
  ...access.map(restrictingOnly),
];

/** The element and those around it, as far as the `fileSec` or the `structMap`. */
function withAncestors(element: XmlElement | undefined): XmlElement[] {
  if (!element || !/^(?:div|file|fileGrp)$/.test(element.local)) return [];
  return [element, ...withAncestors(element.parent)];
}

export function scopesOf(
  mets: XmlElement,
  own: XmlElement | undefined,
  files: XmlElement[],
): Scopes {
  const namedBy = rightsFinder(mets);
  const maps = select(mets, 'structMap');
  const divs = maps.flatMap((map) => nested(map, 'div'));
  const whole = new Set([
    ...withAncestors(own),
    ...maps.flatMap((map) => (children(map, 'div').length === 1 ? children(map, 'div') : [])),
  ]);
  const parts = divs.filter((div) => !whole.has(div));
  const ofWhole = new Set([...whole].flatMap(namedBy));
  const ofParts = new Set([...parts, ...files.flatMap(withAncestors)].flatMap(namedBy));
  const ofRecord = select(mets, 'amdSec/rightsMD').filter(
    (each) => ofWhole.has(each) || !ofParts.has(each),
  );

  const said = new Map(
    [...ofParts]
      .filter((each) => !ofWhole.has(each))
      .map((each) => [each, claimsOf(conditionsIn([each]))]),
  );
  const stated = (element: XmlElement): DetailedClaim[] =>
    namedBy(element).flatMap((each) => said.get(each) ?? []);

  // What a chapter or a page says can only restrict, since a file may hold more than that part.
  const descriptions = byId(children(mets, 'dmdSec'));
  const restrictionsOf = (div: XmlElement): DetailedClaim[] => {
    const sections = idsIn(div, 'DMDID')
      .map((id) => descriptions.get(id))
      .filter(isDefined);
    const conditions = sections.flatMap((section) => children(modsIn(section), 'accessCondition'));
    return [...stated(div), ...claimsOf(conditionsOf(conditions))].map(restrictingOnly);
  };
  const links = groupBy(select(mets, 'structLink/smLink'), (link) => attribute(link, 'from'));
  const divsById = byId(divs);
  const onPages = new Set(
    parts.filter((div) => children(div, 'div').length === 0).flatMap(fileIdsOf),
  );
  const byFile = new Map<string, DetailedClaim[]>();
  const [ofAnyPart, ofUnplacedParts]: [DetailedClaim[][], DetailedClaim[][]] = [[], []];
  for (const part of parts) {
    const claims = restrictionsOf(part);
    if (claims.length === 0) continue;
    const pages = (links.get(attribute(part, 'ID')) ?? []).map((link) =>
      divsById.get(attribute(link, 'to')),
    );
    const covered = [part, ...pages.filter(isDefined)].flatMap((div) => [
      div,
      ...nested(div, 'div'),
    ]);
    const ids = distinct(covered.flatMap(fileIdsOf));
    (ids.length === 0 ? ofUnplacedParts : ofAnyPart).push(claims);
    for (const id of ids) byFile.set(id, distinctData([...(byFile.get(id) ?? []), ...claims]));
  }
  const [everywhere, offPages] = [
    distinctData(ofUnplacedParts.flat()),
    distinctData(ofAnyPart.flat()),
  ];

  return {
    ofRecord,
    ofFile(file) {
      const id = attribute(file, 'ID') ?? '';
      // A file that is no page, such as a book's PDF, holds every chapter.
      const inherited = onPages.has(id) ? (byFile.get(id) ?? []) : offPages;
      return [...withAncestors(file).flatMap(stated), ...inherited, ...everywhere];
    },
  };
}
