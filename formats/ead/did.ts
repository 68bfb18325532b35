import type { Container } from '../../model/archival-unit.js';
import type { Agent, DateText, Identifier, Text } from '../../model/description.js';
import { distinct, distinctValues, gather, isDefined, wordSet } from '../../model/lists.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { persistentIdentifier } from '../../model/values/persistent-identifiers.js';
import { yearsOf, type Reckoning } from '../../model/values/date-years.js';
import { attribute, children, first, outermost, select, type XmlElement } from '../../xml/tree.js';
import { texts, words } from './text.js';

// What a unit's `did` (descriptive identification) says. A unit is `archdesc` or a component.

type Unit = XmlElement | undefined;

const AGENTS = wordSet('corpname famname name persname');

const LINKS = wordSet('extptr extref ptr ref');

const wholeText = (id: XmlElement): string | undefined => words(id) ?? attribute(id, 'identifier');

/** The first `unitid`, with any link's label. Stored identifiers are made from it, so it must not change. */
export function firstUnitId(unit: Unit): string | undefined {
  return select(unit, 'did/unitid').map(wholeText).find(isDefined);
}

function linkedAddresses(id: XmlElement): string[] {
  const links = children(id).filter(({ local }) => LINKS.has(local));
  return links.map((link) => attribute(link, 'href') ?? '').filter(startsAsWebAddress);
}

/** The reference codes. A link's text is a label, such as "Permalink", unless it has a digit. */
export function unitIds(unit: Unit): string[] {
  const values = select(unit, 'did/unitid').map((id) => {
    if (linkedAddresses(id).length === 0) return wholeText(id);
    const whole = words(id) ?? '';
    const isCode = /\d/.test(whole) && !startsAsWebAddress(whole);
    return words(id, ...LINKS) ?? (isCode ? whole : undefined);
  });
  return distinct(values.filter(isDefined));
}

/** The reference codes, then the addresses and persistent identifiers that stand beside them. */
export function identifiers(unit: Unit): Identifier[] {
  const beside = gather(select(unit, 'did/unitid'), (id) => {
    const value = attribute(id, 'identifier');
    return value && persistentIdentifier({ value })
      ? [value, ...linkedAddresses(id)]
      : linkedAddresses(id);
  });
  return distinct([...unitIds(unit), ...beside]).map((value) => ({ value }));
}

export function containers(unit: Unit): Container[] {
  return gather(select(unit, 'did/container'), (container) => {
    const value = words(container);
    const type = ['localtype', 'type', 'label'].map((name) => attribute(container, name));
    return value ? [{ type: type.find(isDefined), value }] : [];
  });
}

/** `unitdate` and `unitdatestructured` have these attributes. */
function reckoningOf(unitDate: XmlElement): Reckoning {
  return { era: attribute(unitDate, 'era'), calendar: attribute(unitDate, 'calendar') };
}

function dateOf(element: XmlElement, reckoning: Reckoning): DateText | undefined {
  const ends = element.local === 'daterange' ? ['fromdate', 'todate'] : [];
  const points = ends.length > 0 ? ends.map((end) => first(element, end)) : [element];
  const normals = points.map((at) => attribute(at, 'normal') ?? attribute(at, 'standarddate'));
  const written = points.map((at, index) => words(at) ?? normals[index]);
  if (!written.some(isDefined)) return undefined;
  const value = written.join('-');
  const normal = normals.filter(isDefined).join('/');
  // The normal form should be ISO 8601, but some only repeat the year of their era or calendar.
  const isRepeated = /^\d/.test(normal) && value.includes(String(parseInt(normal, 10)));
  const years = yearsOf(normal, isRepeated ? reckoning : {});
  if (years.fromYear !== undefined) return { value, ...years };
  // Era and calendar are kept only where they are the reason that there is no year.
  const read = yearsOf(value, reckoning);
  const isReason = read.fromYear === undefined && yearsOf(value).fromYear !== undefined;
  return { value, ...(isReason ? reckoning : read) };
}

const isBulk = (date: XmlElement): boolean =>
  (attribute(date, 'unitdatetype') ?? attribute(date, 'type'))?.toLowerCase() === 'bulk';

export function dates(unit: Unit): DateText[] {
  const elements = gather(select(unit, 'did'), (did) =>
    outermost(did, ({ local }) => local === 'unitdate' || local === 'unitdatestructured'),
  );
  elements.sort((a, b) => Number(isBulk(a)) - Number(isBulk(b)));
  const found = gather(elements, (element) => {
    const type = isBulk(element) ? 'bulk' : attribute(element, 'datechar');
    const each =
      element.local === 'unitdate'
        ? [element]
        : outermost(element, ({ local }) => local === 'datesingle' || local === 'daterange');
    return each
      .map((date) => dateOf(date, reckoningOf(element)))
      .filter(isDefined)
      .map((date) => Object.assign(date, { type }));
  });
  return distinctValues(found);
}

export function titles(unit: Unit, language?: string): Text[] {
  return texts(select(unit, 'did/unittitle'), language);
}

/** The first title with no space added. Stored identifiers are made from it, so it must not change. */
export function firstTitleAsWritten(unit: Unit): string | undefined {
  return texts(select(unit, 'did/unittitle'), undefined, words)[0]?.value;
}

/** What a component with no title is known by. */
export function standInTitle(unit: Unit): string | undefined {
  const place = containers(unit).map(({ type, value }) => (type ? `${type} ${value}` : value));
  return dates(unit)[0]?.value ?? firstUnitId(unit) ?? (place.join(', ') || undefined);
}

/** A name or a heading. EAD3 divides it into parts and leaves the punctuation to us. */
export function heading(element: XmlElement): string | undefined {
  const parts = children(element, 'part').map((part) => words(part));
  if (parts.length === 0) return words(element);
  const separator = AGENTS.has(element.local) ? ', ' : ' -- ';
  const join = (left: string, right: string): string =>
    left + (left === '' ? '' : left.endsWith(',') ? ' ' : separator) + right;
  return parts.filter(isDefined).reduce(join, '') || undefined;
}

export function authorityUri(element: XmlElement): string | undefined {
  const id = attribute(element, 'identifier') ?? attribute(element, 'authfilenumber');
  return id && startsAsWebAddress(id) ? id : undefined;
}

export function originators(unit: Unit): Agent[] {
  return select(unit, 'did/origination').flatMap((origination) => {
    const named = children(origination).filter(({ local }) => AGENTS.has(local));
    const label = attribute(origination, 'label')?.replace(/\s*:$/, '');
    return (named.length > 0 ? named : [origination]).flatMap((agent) => {
      const value = heading(agent);
      // ArchivesSpace files donors and dealers under `origination` with this label.
      const stated = attribute(agent, 'relator') ?? attribute(agent, 'role');
      const role = label?.toLowerCase() === 'source' ? 'source' : (stated ?? label);
      return value ? [{ value, role, uri: authorityUri(agent) }] : [];
    });
  });
}

export function repositories(unit: Unit): string[] {
  return select(unit, 'did/repository').flatMap((repository) => {
    const named = children(repository).filter(({ local }) => AGENTS.has(local));
    const values = named.length > 0 ? named.map(heading) : [words(repository, 'address')];
    return values.filter(isDefined);
  });
}

export function extents(unit: Unit, language?: string): Text[] {
  const elements = gather(children(first(unit, 'did')), (child) => {
    if (child.local === 'physdescset') return children(child);
    return child.local === 'physdesc' || child.local === 'physdescstructured' ? [child] : [];
  });
  return texts(elements, language);
}

export function languageCodes(holder: XmlElement | undefined): string[] {
  const elements = holder ? outermost(holder, ({ local }) => local === 'language') : [];
  return elements.map((each) => attribute(each, 'langcode') ?? words(each)).filter(isDefined);
}
