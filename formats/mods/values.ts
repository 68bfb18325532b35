import type { Term, Text } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { attribute, language, select, text, type XmlElement } from '../../xml/tree.js';
import { trimmed } from '../marc/punctuation.js';

export const textsAt = (element: XmlElement | undefined, path: string): string[] =>
  select(element, path).map(text).filter(isDefined);

/** An attribute as lower-case letters. Partners write both `use and reproduction` and `useAndReproduction`. */
export const keyword = (element: XmlElement | undefined, name: string): string =>
  attribute(element, name)
    ?.toLowerCase()
    .replace(/[^a-z]/g, '') ?? '';

export function addressIn(element: XmlElement, name: string): string | undefined {
  const value = attribute(element, name);
  return value !== undefined && isWebAddress(value) ? value : undefined;
}

export const withoutStop = (value: string): string =>
  value.endsWith('.') ? trimmed(value) : value;

/** A list of one value, in the element's language, or an empty list. */
export function asText(element: XmlElement, value = text(element)): Text[] {
  if (!value) return [];
  const tag =
    element.attributes['xml:lang'] === undefined
      ? (attribute(element, 'lang') ?? language(element))
      : language(element);
  return [tag === undefined ? { value } : { value, language: tag }];
}

/** The same, with the authority that the element names, and without the full stop that MARC leaves. */
export function asTerm(element: XmlElement, value = text(element)): Term[] {
  return asText(element, value && withoutStop(value)).map((each) => ({
    ...each,
    uri: addressIn(element, 'valueURI'),
    scheme: attribute(element, 'authority'),
    schemeUri: addressIn(element, 'authorityURI'),
  }));
}

/** Joins with a mark, unless the part before it ends in punctuation of its own. */
export function joined(parts: (string | undefined)[], mark: '.' | ',' | ':'): string {
  // A full stop before a comma or a colon may end an initial or an abbreviation.
  const ending = mark === '.' ? /[.,:;?!]/ : /[,:;]/;
  return parts
    .filter(isDefined)
    .filter((part) => part !== '')
    .map((part, at, all) =>
      at === all.length - 1 || ending.test(part.slice(-1)) ? part : part + mark,
    )
    .join(' ');
}

const STAFF =
  /admin|internal|intern\b|private|staff|non.?public|not public|confidential|suppress|hidden|provenance|acquisition|\baction\b|catalogu?er/i;

/** The partner marks it as not for the public. DSpace's `provenance` names depositors and their addresses. */
export function isForStaff(element: XmlElement): boolean {
  const marks = ['type', 'displayLabel', 'audience', 'access'].map((name) =>
    attribute(element, name),
  );
  return keyword(element, 'shareable') === 'no' || STAFF.test(marks.join(' '));
}
