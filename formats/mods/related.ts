import type { Relation } from '../../model/description.js';
import { distinctValues, isDefined } from '../../model/lists.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { attribute, children, first, text, type XmlElement } from '../../xml/tree.js';
import { isFile } from '../media.js';
import { identifiersOf } from './identifiers.js';
import { linksOf } from './locations.js';
import { titleInfosOf, wholeTitle } from './titles.js';
import { addressIn, isForStaff, joined, keyword } from './values.js';

const TYPES = new Map([
  ['host', 'IsPartOf'],
  ['series', 'IsPartOf'],
  ['constituent', 'HasPart'],
  ['preceding', 'Continues'],
  ['succeeding', 'IsContinuedBy'],
  ['original', 'IsDerivedFrom'],
  ['otherversion', 'HasVersion'],
  ['otherformat', 'IsVariantFormOf'],
  ['isreferencedby', 'IsReferencedBy'],
  ['references', 'References'],
  ['reviewof', 'Reviews'],
]);

/** Such as `volume 3` or `pages 10-14`. */
function placeInHost(each: XmlElement): string | undefined {
  const valueAt = (path: string): string | undefined => text(first(each, path));
  const named = (name: string | undefined, value: string | undefined): string | undefined =>
    value && name && /^\d/.test(value) ? `${name} ${value}` : value;
  if (each.local === 'text') return text(each);
  if (each.local === 'detail') {
    return (
      named(valueAt('caption') ?? attribute(each, 'type'), valueAt('number')) ?? valueAt('title')
    );
  }
  if (each.local !== 'extent') return undefined;
  const range = [valueAt('start'), valueAt('end')].filter(isDefined).join('-');
  return named(attribute(each, 'unit'), range || valueAt('list'));
}

const placesIn = (item: XmlElement): (string | undefined)[] =>
  children(item, 'part').flatMap((part) => children(part).map(placeInHost));

/** A related item gives its title and its address. Its names, dates and rights are not the record's. */
function relationsTo(item: XmlElement, ownPlaces: (string | undefined)[]): Relation[] {
  const type = TYPES.get(keyword(item, 'type'));
  const [info] = titleInfosOf(item);
  const parts = [...placesIn(item), ...(keyword(item, 'type') === 'host' ? ownPlaces : [])];
  const title = info && joined([wholeTitle(info), ...parts], ',');
  const identifiers = identifiersOf(item).filter((each) => each.type !== 'shelfmark');
  const address = [
    ...linksOf(item).map(({ url }) => url),
    addressIn(item, 'href'),
    ...identifiers.map(({ value }) => value).filter(isWebAddress),
  ].find((url) => url !== undefined && !isFile(url));
  const standard = identifiers.find((each) =>
    /^(?:DOI|Handle|ISSN|ISBN|URN)$/.test(each.type ?? ''),
  );
  const identifier = address
    ? { value: address, type: 'URL' }
    : (standard ?? (title ? undefined : identifiers[0]));
  const relations: Relation[] = [
    ...(title ? [{ value: title, type }] : []),
    ...(identifier ? [{ value: identifier.value, type, identifierType: identifier.type }] : []),
  ];
  // The record's rights do not cover another work's file, so its address is not passed on.
  return relations.filter(({ value }) => !isFile(value));
}

export function relationsOf(mods: XmlElement): Relation[] {
  const items = children(mods, 'relatedItem').filter((item) => !isForStaff(item));
  const ownPlaces = placesIn(mods);
  return distinctValues(items.flatMap((item) => relationsTo(item, ownPlaces)));
}
