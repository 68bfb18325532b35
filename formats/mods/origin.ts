import type { DateText, Description, Text } from '../../model/description.js';
import { distinctValues, firstOf } from '../../model/lists.js';
import { attribute, children, select, type XmlElement } from '../../xml/tree.js';
import { datesIn } from './dates.js';
import { isName, nameOf, rolesOf } from './names.js';
import { asText, keyword, textsAt } from './values.js';

/** In the order in which they are listed, since harvesters take the first. */
const DATE_TYPES = new Map([
  ['dateIssued', 'Issued'],
  ['dateCreated', 'Created'],
  ['displayDate', undefined],
  ['copyrightDate', 'Copyrighted'],
  ['dateOther', 'Other'],
  ['dateCaptured', 'Captured'],
  ['dateValid', 'Valid'],
  ['dateModified', 'Updated'],
]);
const ORDER = [...DATE_TYPES.keys()];

/** The DFG's profile marks it with an edition, which older records have in place of an event type. */
const isDigitisation = (origin: XmlElement): boolean =>
  /digiti[sz]|digitalisierung|onlinepublication/.test(keyword(origin, 'eventType')) ||
  textsAt(origin, 'edition').some((edition) => /^\[electronic ed\.?\]$/i.test(edition));

/** `dateCaptured` is when a work was scanned, unless the partner makes it the key date. */
const isDate = (element: XmlElement): boolean =>
  DATE_TYPES.has(element.local) &&
  (element.local !== 'dateCaptured' || keyword(element, 'keyDate') === 'yes');

function datesOf(origins: XmlElement[]): DateText[] {
  const typeOf = (date: XmlElement): string | undefined =>
    (date.local === 'dateOther' ? attribute(date, 'type') : undefined) ??
    DATE_TYPES.get(date.local);
  const dates = origins.flatMap((origin) => {
    const elements = children(origin).filter(isDate);
    return datesIn(
      elements.sort((a, b) => ORDER.indexOf(a.local) - ORDER.indexOf(b.local)),
      typeOf,
    );
  });
  return distinctValues(dates.sort((a, b) => Number(b.isKey ?? false) - Number(a.isKey ?? false)));
}

function publishersIn(origin: XmlElement): Text[] {
  const agents = children(origin, 'agent').filter((agent) => {
    const roles = rolesOf(agent);
    return roles.length === 0 || roles.some((role) => /publisher/i.test(role));
  });
  return [
    ...children(origin, 'publisher').flatMap((publisher) => asText(publisher)),
    ...agents.flatMap((agent) => asText(agent, nameOf(agent))),
  ]
    .map((each) => ({ ...each, value: each.value.replace(/ ?[,:;]$/, '') }))
    .filter(({ value }) => value !== '' && isName(value));
}

/** The dates and publishers of the work, and not those of its scanning. */
export function originOf(mods: XmlElement): Pick<Description, 'dates' | 'publishers'> {
  const own = children(mods, 'originInfo').filter((origin) => !isDigitisation(origin));
  const ofOriginal = children(mods, 'relatedItem')
    .filter((item) => keyword(item, 'type') === 'original')
    .flatMap((item) => children(item, 'originInfo'));
  const published = own.filter(
    (origin) => !/manufactur|distribut/.test(keyword(origin, 'eventType')),
  );
  // DSpace's day of deposit.
  const deposit = datesIn(select(mods, 'extension/dateAccessioned'), () => 'Accessioned');
  return {
    dates: firstOf(datesOf(own), datesOf(ofOriginal), deposit),
    publishers: distinctValues(published.flatMap(publishersIn)),
  };
}
