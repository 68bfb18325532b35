import type { RightsNote } from '../../model/description.js';
import { detailsOf, restrictingOnly, type DetailedClaim } from '../../model/rights/claims.js';
import { periodOf, validityOf } from '../../model/rights/validity.js';
import { attribute, first, text, type XmlElement } from '../../xml/tree.js';
import { paragraphClaims, type NoteMarkup } from '../paragraph-claims.js';
import { addressIn, asText, isForStaff, keyword } from './values.js';

/** What some `accessCondition`s say, by scope, and what of that the public may read. */
export interface Conditions {
  resource: DetailedClaim[];
  access: DetailedClaim[];
  other: DetailedClaim[];
  notes: RightsNote[];
}

const MARKUP: NoteMarkup = {
  isBlock: ({ local }) => local === 'p' || local === 'div',
  addressOf: (element) => (element.local === 'a' ? attribute(element, 'href') : undefined),
  textOf: text,
};

function scopeOf(condition: XmlElement): 'resource' | 'access' | 'other' {
  const type = keyword(condition, 'type');
  const marks = type + keyword(condition, 'displayLabel');
  if (/metadat|record/.test(marks)) return 'other';
  return /access|embargo|^restrictions?$/.test(type || marks) && !type.includes('use')
    ? 'access'
    : 'resource';
}

/** The California Digital Library's copyrightMD also has the rights holder's address, which is left out. */
function copyrightStatus(condition: XmlElement): string | undefined {
  return attribute(first(condition, 'copyright'), 'copyright.status');
}

function claimsIn(condition: XmlElement, uri: string | undefined): DetailedClaim[] {
  const status = copyrightStatus(condition);
  if (status !== undefined) return [restrictingOnly(status), ...(uri ? [{ text: uri }] : [])];
  const said = text(condition);
  if (keyword(condition, 'type').includes('embargo') && said !== undefined && periodOf(said)) {
    return [{ text: 'embargoed', validity: validityOf('', said) }];
  }
  if (uri !== undefined) return [{ text: said ?? uri, uri }];
  return paragraphClaims(condition, MARKUP).map(detailsOf);
}

export function conditionsOf(elements: XmlElement[]): Conditions {
  const found: Conditions = { resource: [], access: [], other: [], notes: [] };
  for (const condition of elements) {
    const uri = addressIn(condition, 'href') ?? addressIn(condition, 'valueURI');
    const [scope, isPrivate] = [scopeOf(condition), isForStaff(condition)];
    for (const claim of claimsIn(condition, uri)) {
      found[scope].push(isPrivate ? restrictingOnly(claim) : claim);
    }
    // Among the notes, a licence for the metadata would be taken for the work's.
    if (isPrivate || scope === 'other') continue;
    const value = copyrightStatus(condition) ?? text(condition) ?? uri ?? '';
    found.notes.push(...asText(condition, value).map((note) => ({ ...note, uri })));
  }
  return found;
}
