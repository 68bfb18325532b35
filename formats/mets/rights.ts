// What the `rightsMD` sections of `amdSec` say.
import { Repeats } from '../../model/expansion.js';
import { distinct, isDefined } from '../../model/lists.js';
import { restrictingOnly, type DetailedClaim } from '../../model/rights/claims.js';
import { validityOf } from '../../model/rights/validity.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { conditionsOf, type Conditions } from '../mods/rights.js';
import { addressIn, keyword } from '../mods/values.js';
import { idsIn } from './structure.js';

/** The DFG Viewer's words for `license`. Those such as `cc-by` name no version, and so no statement. */
const DFG_LICENCES = new Map([
  ['pdm', 'http://creativecommons.org/publicdomain/mark/1.0/'],
  ['cc0', 'http://creativecommons.org/publicdomain/zero/1.0/'],
  ['reserved', 'All rights reserved'],
]);

/** The elements that state terms: in the DFG Viewer's schema, Dublin Core, METSRights and PREMIS. */
const TERMS =
  /^(?:licen[cs]e|rights|RightsDeclaration|licenseTerms|(?:license|copyright|otherRights)(?:Documentation)?IdentifierValue)$/;
const ACCESS = /^(?:access|accessRights|accessStatus)$/;
/** These can restrict, and are not published. */
const SIGNS =
  /^(?:copyrightStatus|(?:copyright|license|rightsGranted|otherRights)Note|ConstraintDescription)$/;

/** METSRights lists who may do what. DSpace writes an embargo as the day on which the public may start. */
function accessByContext(declaration: XmlElement): DetailedClaim[] {
  const contexts = children(declaration, 'Context');
  const forPublic = contexts.filter((each) => keyword(each, 'CONTEXTCLASS') === 'generalpublic');
  const isDenied = (context: XmlElement): boolean =>
    /^(?:false|0)$/.test(attribute(first(context, 'Permissions'), 'DISPLAY') ?? '');
  if (contexts.length > 0 && forPublic.every(isDenied)) return [{ text: 'restricted' }];
  return forPublic
    .map((context) => attribute(context, 'start-date'))
    .filter(isDefined)
    .map((start) => ({ text: 'embargoed', validity: validityOf('', start) }));
}

/** PREMIS says which acts are not allowed, and for how long. */
function accessByGrant(granted: XmlElement): DetailedClaim[] {
  const isAboutAccess = /disseminat|publish|display|access/i.test(
    text(first(granted, 'act')) ?? '',
  );
  const isLimited = children(granted, 'restriction').some((each) =>
    /disallow|conditional/i.test(text(each) ?? ''),
  );
  if (!isAboutAccess || !isLimited) return [];
  const dateAt = (name: string): string | undefined =>
    text(first(granted, `termOfRestriction/${name}`));
  return [{ text: 'restricted', validity: validityOf(dateAt('startDate'), dateAt('endDate')) }];
}

function collect(element: XmlElement, into: Conditions): void {
  const { local } = element;
  if (local === 'accessCondition') {
    const { resource, access, other, notes } = conditionsOf([element]);
    into.resource.push(...resource);
    into.access.push(...access);
    into.other.push(...other);
    into.notes.push(...notes);
    return;
  }
  if (local === 'rightsGranted') into.access.push(...accessByGrant(element));
  if (local === 'RightsDeclarationMD') {
    into.access.push(...accessByContext(element));
    const category = attribute(element, 'RIGHTSCATEGORY');
    if (category) into.resource.push(restrictingOnly(category));
  }
  const inner = children(element);
  for (const child of inner) collect(child, into);
  if (inner.length > 0) return;

  const uri = addressIn(element, 'href') ?? addressIn(element, 'resource');
  const written = text(element) ?? uri;
  if (written === undefined) return;
  const value = DFG_LICENCES.get(written.toLowerCase()) ?? written;
  if (SIGNS.test(local)) into.resource.push(restrictingOnly(value));
  else if (TERMS.test(local) || ACCESS.test(local)) {
    into[ACCESS.test(local) ? 'access' : 'resource'].push({ text: value, uri });
    // PREMIS also has identifiers that mean nothing outside the repository.
    if (!local.endsWith('IdentifierValue') || /^https?:/.test(value))
      into.notes.push({ value, uri });
  }
}

/** A depositor's agreement with the repository is for staff, and grants the public nothing. */
export const isDepositLicence = (wrap: XmlElement): boolean =>
  keyword(wrap, 'OTHERMDTYPE').includes('deposit');

export function conditionsIn(sections: XmlElement[]): Conditions {
  const found: Conditions = { resource: [], access: [], other: [], notes: [] };
  for (const part of sections.flatMap((section) => children(section))) {
    if (isDepositLicence(part)) continue;
    const uri = part.local === 'mdRef' ? addressIn(part, 'href') : undefined;
    if (uri) found.resource.push({ text: uri });
    for (const data of select(part, 'xmlData/*')) collect(data, found);
  }
  return found;
}

/** Gives the `rightsMD`s that an element's `ADMID` names, each by its own ID or by that of its `amdSec`. */
export function rightsFinder(mets: XmlElement): (element: XmlElement | undefined) => XmlElement[] {
  const named = new Map<string | undefined, XmlElement[]>();
  for (const amdSec of children(mets, 'amdSec')) {
    const sections = children(amdSec, 'rightsMD');
    named.set(attribute(amdSec, 'ID'), sections);
    for (const section of sections) named.set(attribute(section, 'ID'), [section]);
  }
  const repeats = new Repeats();
  const sectionsAt = (id: string): XmlElement[] => repeats.counted(named.get(id) ?? []);
  return (element) => distinct(idsIn(element, 'ADMID').flatMap(sectionsAt));
}
