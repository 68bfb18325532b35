import { firstOf, isDefined } from '../../model/lists.js';
import type { Study } from '../../model/study.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { byLanguage, type LifecycleDocument, type Tagged } from './lifecycle-document.js';

const ORGANIZATION_NAME = 'OrganizationIdentification/OrganizationName';

function agentOf(document: LifecycleDocument, reference?: XmlElement): XmlElement | undefined {
  return document.resolve(reference, 'Organization', 'Individual');
}

function personNames(document: LifecycleDocument, person: XmlElement): Tagged[] {
  const names = [
    ...select(person, 'IndividualIdentification/IndividualName'),
    ...children(person, 'IndividualName'),
  ];
  const name = names.find((each) => attribute(each, 'isPreferred') === 'true') ?? names[0];
  if (!name) return [];
  const words = (...parts: string[]): string =>
    parts
      .flatMap((part) => children(name, part).map(text))
      .filter(isDefined)
      .join(' ');
  const value = [words('LastFamily', 'Last'), words('FirstGiven', 'First', 'Middle')]
    .filter(Boolean)
    .join(', ');
  const composed = value ? [{ value, language: document.languageOf(name) }] : [];
  return firstOf(document.texts(name, 'FullName'), composed);
}

function agentNames(document: LifecycleDocument, agent: XmlElement | undefined): Tagged[] {
  document.countVisit(agent);
  if (agent?.local === 'Individual') return personNames(document, agent);
  return firstOf(
    document.texts(agent, ORGANIZATION_NAME),
    document.texts(agent, 'OrganizationName'),
  );
}

/** Each person's organisation, from relations that run in either direction. */
function affiliations(document: LifecycleDocument): Map<XmlElement, XmlElement> {
  const found = new Map<XmlElement, XmlElement>();
  for (const relation of document.all('Relation')) {
    const party = (kind: string): XmlElement | undefined =>
      document.follow(relation, `SourceObject/${kind}`)[0] ??
      document.follow(relation, `TargetObject/${kind}`)[0];
    const [person, organization] = [party('Individual'), party('Organization')];
    if (person && organization && !found.has(person)) found.set(person, organization);
  }
  return found;
}

/** A `Creator` or a `Publisher` has a name, a reference or both; in 3.1 it is the name. */
function rolesIn(
  document: LifecycleDocument,
  owner: XmlElement | undefined,
  role: 'Creator' | 'Publisher',
): { names: Tagged[]; agent?: XmlElement; affiliation?: string }[] {
  return select(owner, `Citation/${role}`).map((element) => {
    const agent = agentOf(document, first(element, `${role}Reference`));
    const plain = children(element).length === 0 ? text(element) : undefined;
    const names = plain
      ? [{ value: plain, language: document.languageOf(element) }]
      : firstOf(document.texts(element, `${role}Name`), agentNames(document, agent));
    const affiliation = attribute(first(element, `${role}Name`) ?? element, 'affiliation');
    return { names, agent, affiliation };
  });
}

export function creators(
  document: LifecycleDocument,
  unit: XmlElement,
): Study['principalInvestigators'] {
  const employers = affiliations(document);
  const found = rolesIn(document, unit, 'Creator').flatMap(({ names, agent, affiliation }) => {
    const employerIn = byLanguage(agentNames(document, agent && employers.get(agent)));
    const researcher = first(agent, 'IndividualIdentification/ResearcherID');
    return names.map((name) => ({
      ...name,
      organization: affiliation ?? employerIn(name.language),
      externalLink: text(first(researcher, 'ResearcherIdentification')),
      externalLinkRole: researcher && 'PID',
      externalLinkTitle: text(first(researcher, 'TypeOfID')),
      externalLinkUri: text(first(researcher, 'URI')),
    }));
  });
  return firstOf<Study['principalInvestigators'][number]>(
    found,
    document.texts(unit, 'Citation/creator'),
    document.texts(unit, 'Citation/DCElements/creator'),
  );
}

function institution(
  document: LifecycleDocument,
  agent: XmlElement | undefined,
  names = agentNames(document, agent),
): (Tagged & { abbreviation?: string })[] {
  const abbreviationIn = byLanguage(document.texts(agent, `${ORGANIZATION_NAME}/Abbreviation`));
  return names.map((name) => ({ ...name, abbreviation: abbreviationIn(name.language) }));
}

export function publishers(
  document: LifecycleDocument,
  owner: XmlElement | undefined,
): Study['publishers'] {
  return rolesIn(document, owner, 'Publisher').flatMap(({ names, agent }) =>
    institution(document, agent, names),
  );
}

export function archives(document: LifecycleDocument, holdings: XmlElement[]): Study['publishers'] {
  return holdings
    .flatMap((holding) => children(holding, 'ArchiveOrganizationReference'))
    .flatMap((reference) => institution(document, agentOf(document, reference)));
}

export function funding(
  document: LifecycleDocument,
  unit: XmlElement,
): Pick<Study, 'fundingAgencies' | 'grantNumbers'> {
  const sources = children(unit, 'FundingInformation').map((information) => {
    const role = text(first(information, 'FunderRole')) ?? attribute(information, 'role');
    const agencies = children(information, 'AgencyOrganizationReference')
      .flatMap((reference) => institution(document, agentOf(document, reference)))
      .map((agency) => ({ ...agency, role }));
    const agencyIn = byLanguage(agencies);
    const grants = document
      .texts(information, 'GrantNumber')
      .map((grant) => ({ ...grant, agency: agencyIn(grant.language), role }));
    return { agencies, grants };
  });
  return {
    fundingAgencies: sources.flatMap(({ agencies }) => agencies),
    grantNumbers: sources.flatMap(({ grants }) => grants),
  };
}
