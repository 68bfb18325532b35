import { distinct, isDefined } from '../../model/lists.js';
import { recogniseStatement } from '../../model/rights-statements.js';
import { children, type XmlElement } from '../../xml/tree.js';
import { addressOf } from './media.js';
import { paragraphs } from './text.js';

const ADDRESS_IN_PROSE = /(?:https?:\/\/|\b(?:creativecommons|rightsstatements)\.org\/)[^\s<>"]+/gi;
const LAST_PUNCTUATION = /[.,;:!?)\]'”’]{1,8}$/;

function linkedFrom(element: XmlElement): string[] {
  return [addressOf(element), ...children(element).flatMap(linkedFrom)].filter(isDefined);
}

/** The statements that notes link or cite, then each paragraph, for the operator's mappings. */
export function claimsIn(notes: XmlElement[]): string[] {
  const prose = notes.flatMap(paragraphs);
  const cited = prose
    .flatMap((paragraph) => paragraph.match(ADDRESS_IN_PROSE) ?? [])
    .map((address) => address.replace(LAST_PUNCTUATION, ''))
    .filter((address) => recogniseStatement(address));
  return distinct([...notes.flatMap(linkedFrom), ...cited, ...prose]);
}
