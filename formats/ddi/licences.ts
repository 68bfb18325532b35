import { studyRights } from '../../model/describe-study.js';
import { distinct, gather } from '../../model/lists.js';
import {
  detailsOf,
  restrictingOnly,
  type Claim,
  type RightsClaims,
} from '../../model/rights/claims.js';
import { signsIn } from '../../model/rights/signs.js';
import type { Study } from '../../model/study.js';
import { attribute, type XmlElement } from '../../xml/tree.js';
import { paragraphClaims, type NoteMarkup } from '../paragraph-claims.js';
import { prose } from './text.js';

/** DDI's own and XHTML's elements that stand inside a sentence. */
const INLINE =
  /^(?:ExtLink|Link|emph|hi|a|abbr|b|big|br|cite|code|em|font|i|img|q|small|span|strong|su[bp]|tt|u)$/i;

const MARKUP: NoteMarkup = {
  isBlock: ({ local }) => !INLINE.test(local),
  addressOf: (element) => attribute(element, 'URI') ?? attribute(element, 'href'),
  textOf: (element) => prose(element),
};

function hasAddress(claim: Claim): boolean {
  const { text, uri, links } = detailsOf(claim);
  const { stated, cited } = signsIn(text);
  return (uri ?? links ?? stated[0] ?? cited[0]) !== undefined;
}

/** Beside the study's own notes, `terms` also hold contacts and rules for citing, which state no licence. */
function claimsIn(terms: XmlElement): Claim[] {
  const claims = paragraphClaims(terms, MARKUP);
  if (terms.local === 'notes') return claims;
  return claims.map((claim) => (hasAddress(claim) ? claim : restrictingOnly(claim)));
}

/** The study's own notes, and each paragraph of the terms for its data and of their `availability`. */
export function rightsOf(
  study: Study,
  terms: XmlElement[],
  availability: XmlElement[] = [],
): RightsClaims {
  const { resource, access = [], ...claims } = studyRights(study);
  return {
    ...claims,
    resource: distinct([...resource, ...gather(terms, claimsIn)]),
    access: [...access, ...gather(availability, (each) => paragraphClaims(each, MARKUP))],
  };
}
