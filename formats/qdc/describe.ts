import { description, type Description, type Text } from '../../model/description.js';
import { bareDoi } from '../../model/openaire.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { agentUri } from '../datacite/name-identifiers.js';
import { identifierType } from '../datacite/vocabularies.js';
import { isDepositLog } from '../dc/staff-text.js';
import { adderFor } from '../dc/terms.js';
import { isFile } from '../media.js';
import { isAboutEmbargo } from './embargo.js';
import { DC, nameOf, type Field } from './field.js';

const STAFF_NAME =
  /provenance|internal|private|nonpublic|admin(?!istrator)|staff|submitter|depositor|mail/;

/** Repositories add qualifiers of their own to `description`, often for staff. These are public. */
const ABSTRACT = /^(?:$|abstract|summary|resum[eo])/;
const PUBLIC_NOTE =
  /^(?:notes?|sponsorship|funding|statementofresponsibility|version|edition|degree|thesis|uri)$/;

/** These are facts about the person named before, and not names. */
const ABOUT_A_PERSON = /orcid|lattes|affiliation|identifier|(?:id|ur[il])\d*$/;
const ORCID = /^(?:https?:\/\/orcid\.org\/)?(?:\d{4}-){3}\d{3}[\dX]$/;

/** DataCite's word where it has one, so that a role is the same in every format. */
const ROLES = new Map([
  ['advisor', 'Supervisor'],
  ['committeemember', 'Committee member'],
  ['other', undefined],
  ['', undefined],
]);

const HANDLE = /^https?:\/\/(?:hdl\.handle\.net|.*\/handle)\/\d[\d.]*\/[^/]+$/i;

/** Plain `coverage` is a place or a period. */
const YEARS = /^\d{4}s?(?: ?[-–/] ?\d{2,4}s?)?$/;

const SUBJECT_SCHEMES = /^(?:lcsh|lcc|ddc|udc|mesh|fast|aat|tgm|tgn|gnd|jel|agrovoc|ysa|yso)$/i;

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Text that is never published, and that no warning needs to point out. */
export function isForStaff(field: Field): boolean {
  // As an element, `provenance` is the history of custody.
  return (
    (field.element !== 'provenance' && STAFF_NAME.test(nameOf(field))) || isDepositLog(field.value)
  );
}

function addAgent(into: Description, field: Field, item: Text): void {
  const { element, qualifier, uri = '' } = field;
  if (ABOUT_A_PERSON.test(qualifier)) return;
  // Spanish and Latin American repositories put an ORCID iD after the name.
  const [name = '', ...after] = item.value.split('|||').map((part) => part.trim());
  if (name === '') return;
  const orcid = [...after, uri].find((each) => ORCID.test(each));
  const address = orcid === undefined ? uri : agentUri(orcid, 'ORCID');
  const agent = {
    ...item,
    value: name,
    uri: address && isWebAddress(address) ? address : undefined,
  };
  const word = qualifier.replace(/\d+$/, '');
  if (element === 'creator' || word === 'author') into.creators.push(agent);
  else
    into.contributors.push({
      ...agent,
      role: ROLES.has(word) ? ROLES.get(word) : capitalised(word),
    });
}

function addIdentifier(into: Description, { qualifier, scheme }: Field, item: Text): void {
  const { value } = item;
  if (qualifier.endsWith('citation')) into.relations.push(item);
  else if (!qualifier.includes('orcid')) {
    const type = bareDoi(value) ? 'DOI' : identifierType(scheme ?? qualifier);
    into.identifiers.push({ value, type });
    // DSpace's own `identifier.uri` is a Handle, but depositors also give a DOI or a file there.
    const isOwnPage = qualifier === 'uri' && HANDLE.test(value) && !isFile(value);
    if (isWebAddress(value)) into.links.push({ url: value, isLandingPage: isOwnPage || undefined });
  }
}

function addDescription(into: Description, { qualifier }: Field, item: Text): boolean {
  if (qualifier === 'tableofcontents') into.abstracts.push({ ...item, type: 'TableOfContents' });
  else if (ABSTRACT.test(qualifier)) into.abstracts.push(item);
  else if (PUBLIC_NOTE.test(qualifier)) into.abstracts.push({ ...item, type: 'Other' });
  else return false;
  return true;
}

/** ETD-MS, which DSpace and Digital Commons use for theses. False for any other field. */
function addThesis(into: Description, field: Field, item: Text): boolean {
  const name = `${field.schema}.${nameOf(field)}`;
  const part = /^(?:dc\.)?thesis\.degree\.(\w+)$/.exec(name)?.[1];
  if (part === 'grantor') into.contributors.push({ ...item, role: 'Degree grantor' });
  else if (part === 'discipline') into.subjects.push(item);
  else if (part === 'level') into.types.push(item);
  else if (part === 'name') into.abstracts.push({ ...item, type: 'Other' });
  else return false;
  return true;
}

/** The name under which simple Dublin Core's table has the right place for a field. */
function termOf(field: Field): string {
  const name = nameOf(field);
  if (name === 'rights.holder') return 'rightsholder';
  if (name === 'coverage' && YEARS.test(field.value)) return 'temporal';
  if (name === 'relation.ispartofseries') return 'ispartof';
  // Only a title with no qualifier is the main one.
  const isOtherTitle =
    field.element === 'title' && !/^(?:|subtitle|translated)$/.test(field.qualifier);
  return isOtherTitle ? 'alternative' : name;
}

/** False if the field has no place in a description. */
function add(into: Description, field: Field): boolean {
  const { element, qualifier, value, language, uri } = field;
  const item = { value, language };
  if (addThesis(into, field, item)) return true;
  if (field.schema !== DC) return false;
  if (element === 'description') return addDescription(into, field, item);
  if (element === 'creator' || element === 'contributor') addAgent(into, field, item);
  else if (element === 'identifier') addIdentifier(into, field, item);
  else if (element === 'subject') {
    const scheme = SUBJECT_SCHEMES.exec(field.scheme ?? qualifier)?.[0].toUpperCase();
    into.subjects.push({ ...item, scheme, uri });
  } else if (element === 'type') into.types.push({ ...item, uri });
  else {
    const addValue = adderFor(termOf(field));
    if (!addValue) return false;
    addValue(
      into,
      uri !== undefined && /rights|license/.test(element) ? Object.assign(item, { uri }) : item,
    );
  }
  return true;
}

/** Lower for what should come first in its list. Other fields keep the partner's order. */
function orderOf(field: Field): number {
  const name = nameOf(field);
  if (/(?:^|\.)(?:issued|created|abstract)$|^identifier\.uri$/.test(name)) return 0;
  if (/(?:^|\.)(?:accessioned|available|updated|modified)$/.test(name)) return 2;
  const isNote = field.element === 'description' && !ABSTRACT.test(field.qualifier);
  return isNote || field.element === 'provenance' || name.startsWith('degree.') ? 2 : 1;
}

/** What the fields describe, without media. `hasOthers` is true if some had no place. */
export function describeFields(fields: Field[]): { found: Description; hasOthers: boolean } {
  const found = description({});
  let hasOthers = false;
  const described = fields.filter((field) => !isForStaff(field) && !isAboutEmbargo(field));
  for (const field of described.sort((a, b) => orderOf(a) - orderOf(b))) {
    if (!add(found, field)) hasOthers = true;
  }
  return { found, hasOthers };
}
