import type { Description } from '../../model/description.js';
import { accessTermsIn } from '../../model/rights/access-terms.js';
import { restrictingOnly, type Claim, type RightsClaims } from '../../model/rights/claims.js';
import { attribute, text, type XmlElement } from '../../xml/tree.js';
import { embargoEndInRepository } from './embargo.js';

const ABOUT_RIGHTS = /^(?:rights(?:\.|$|holder)|accessrights|licen[cs]e)/i;
const HOLDER = /holder/i;
const ABOUT_ACCESS = /access/i;

/** The address that an element of Dublin Core stands for, under any of the attributes in use. */
export const uriOf = (element: XmlElement): string | undefined =>
  attribute(element, 'resource') ?? attribute(element, 'rightsURI') ?? attribute(element, 'uri');

function claimOf(element: XmlElement): Claim | undefined {
  const uri = uriOf(element);
  const value = text(element);
  return value === undefined || uri === undefined ? (value ?? uri) : { text: value, uri };
}

/** `isRead` tells the Dublin Core elements. Others, such as OpenAIRE's, can still restrict. */
export function rightsOf(
  root: XmlElement,
  found: Description,
  isRead: (element: XmlElement) => boolean,
): RightsClaims {
  const resource: Claim[] = [];
  const access: Claim[] = [];
  for (const element of root.children) {
    if (typeof element === 'string' || !ABOUT_RIGHTS.test(element.local)) continue;
    const claim = claimOf(element);
    if (claim === undefined) continue;
    const canOpen = isRead(element) && !HOLDER.test(element.local);
    resource.push(canOpen ? claim : restrictingOnly(claim));
    if (ABOUT_ACCESS.test(element.local)) access.push(claim);
  }
  return rightsFrom(found, resource, access);
}

/** A record's rights, from the claims of its fields about rights and from its types and dates. */
export function rightsFrom(found: Description, stated: Claim[], access: Claim[]): RightsClaims {
  const resource = [...stated];
  // Some repositories list the access term among the types, with the other `info:eu-repo` terms.
  for (const { value } of found.types) {
    if (value.includes('/') && accessTermsIn(value).length > 0)
      resource.push(restrictingOnly(value));
  }
  return {
    resource,
    access: access.length > 0 ? access : undefined,
    other: [],
    required: false,
    embargoEnd: embargoEndInRepository(found, resource),
  };
}
