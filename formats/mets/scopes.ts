// Which rights cover the whole record, and which cover only some of its files.
import { Repeats } from '../../model/expansion.js';
import { distinct } from '../../model/lists.js';
import { restrictingOnly, type DetailedClaim } from '../../model/rights/claims.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import { conditionsOf, type Conditions } from '../mods/rights.js';
import { modsIn } from './description.js';
import { restrictionsByFile } from './parts.js';
import { conditionsIn, rightsFinder } from './rights.js';
import { byId, idsIn, nested } from './structure.js';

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
  const filesAndGroups = distinct(files.flatMap(withAncestors));
  const ofParts = new Set([...parts, ...filesAndGroups].flatMap(namedBy));
  const ofRecord = select(mets, 'amdSec/rightsMD').filter(
    (each) => ofWhole.has(each) || !ofParts.has(each),
  );

  const said = new Map(
    [...ofParts]
      .filter((each) => !ofWhole.has(each))
      .map((each) => [each, claimsOf(conditionsIn([each]))]),
  );
  const repeats = new Repeats();
  const stated = (element: XmlElement): DetailedClaim[] =>
    namedBy(element).flatMap((each) => repeats.counted(said.get(each) ?? []));
  const statedOf = new Map(filesAndGroups.map((each) => [each, stated(each)]));

  // What a chapter or a page says can only restrict, since a file may hold more than that part.
  const descriptions = byId(children(mets, 'dmdSec'));
  const described = new Map<string, DetailedClaim[]>();
  const describedIn = (id: string): DetailedClaim[] => {
    let claims = described.get(id);
    if (!claims) {
      const section = descriptions.get(id);
      const conditions = children(section && modsIn(section), 'accessCondition');
      described.set(id, (claims = claimsOf(conditionsOf(conditions))));
    }
    return repeats.counted(claims);
  };
  const restrictionsOf = (div: XmlElement): DetailedClaim[] =>
    [...stated(div), ...idsIn(div, 'DMDID').flatMap(describedIn)].map(restrictingOnly);
  const inheritedBy = restrictionsByFile(mets, divs, parts, restrictionsOf);

  return {
    ofRecord,
    ofFile(file) {
      const lists = withAncestors(file).map((each) => statedOf.get(each) ?? []);
      lists.push(inheritedBy(attribute(file, 'ID') ?? ''));
      return lists.reduce((all, list) => repeats.joined(all, list));
    },
  };
}
