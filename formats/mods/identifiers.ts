import type { Identifier } from '../../model/description.js';
import { distinctValues } from '../../model/lists.js';
import { attribute, children, select, text, type XmlElement } from '../../xml/tree.js';
import { isForStaff, keyword } from './values.js';

const SCHEMES = new Map([
  ['hdl', 'Handle'],
  ['handle', 'Handle'],
  ...['DOI', 'ISBN', 'ISSN', 'ISMN', 'URN', 'URI', 'URL', 'ARK', 'PURL'].map(
    (scheme) => [scheme.toLowerCase(), scheme] as const,
  ),
]);

function identifier(element: XmlElement, type: string | undefined): Identifier[] {
  const value = text(element);
  return value === undefined ? [] : [{ value, type }];
}

/** Without those that were cancelled. */
export const ownIdentifiersOf = (item: XmlElement): Identifier[] =>
  children(item, 'identifier')
    .filter((each) => keyword(each, 'invalid') !== 'yes' && !isForStaff(each))
    .flatMap((each) =>
      identifier(each, SCHEMES.get(keyword(each, 'type')) ?? attribute(each, 'type')),
    );

/** Its identifiers, then its shelf marks. */
export function identifiersOf(item: XmlElement): Identifier[] {
  const shelfMarks = [
    ...select(item, 'location/shelfLocator'),
    ...select(item, 'location/holdingSimple/copyInformation/shelfLocator'),
    ...select(item, 'location/physicalLocation').filter(
      (each) => keyword(each, 'type') === 'shelfmark',
    ),
  ];
  return distinctValues([
    ...ownIdentifiersOf(item),
    ...shelfMarks.flatMap((each) => identifier(each, 'shelfmark')),
  ]);
}
