import {
  description,
  type Agent,
  type DateText,
  type Form,
  type Identifier,
  type Relation,
  type RightsNote,
  type Term,
  type Text,
  type Title,
} from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import { bareDoi } from '../../model/openaire.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { accessTermsIn } from '../../model/rights/access-terms.js';
import { detailsOf, type Claim } from '../../model/rights/claims.js';
import { validityOf } from '../../model/rights/validity.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { resolverAddress } from '../../model/values/persistent-identifiers.js';
import {
  attribute,
  children,
  collapse,
  first,
  language,
  rawText,
  select,
  text,
  type XmlElement,
} from '../../xml/tree.js';
import { embargoEndOf } from '../dc/embargo.js';
import type { XmlReader, Reading, ReadOptions } from '../format.js';
import { linksAmong } from '../links.js';
import { GRANT_AGREEMENT, grantAgreement, mergeFunders } from './funders.js';
import { agentUri } from './name-identifiers.js';
import { PUBLICATION_YEAR } from './publication-year.js';
import { dateType, identifierType } from './vocabularies.js';

const KERNEL = /datacite\.org\/(?:schema|meta)\/(kernel-[234](?:\.\d)?)/i;
const OPENAIRE = /namespace\.openaire\.eu\/schema\/oaire/i;
/** None, or a wrapper's that was inherited by accident. */
const UNDECLARED = /^$|openarchives\.org\/OAI\/2\.0\/?$|schema\.datacite\.org\/oai\//i;

const declaredKernel = (root: XmlElement): string | undefined =>
  KERNEL.exec(
    attribute(root, 'schemaLocation') ?? attribute(root, 'noNamespaceSchemaLocation') ?? '',
  )?.[1];

function matches(root: XmlElement): boolean {
  if (root.local !== 'resource') return false;
  if (!UNDECLARED.test(root.namespace))
    return KERNEL.test(root.namespace) || OPENAIRE.test(root.namespace);
  const { parent } = root;
  const isPayload = parent?.local === 'payload' && parent.parent?.local === 'oai_datacite';
  const isMetadata = parent?.local === 'metadata' && parent.parent?.local === 'record';
  return isPayload || isMetadata || declaredKernel(root) !== undefined;
}

function namespaceOf(root: XmlElement): string {
  if (!UNDECLARED.test(root.namespace)) return root.namespace;
  return `http://datacite.org/schema/${declaredKernel(root) ?? 'kernel-4'}`;
}

/** A list's items. Kernel 2 and OpenAIRE write some of them without the wrapper. */
function listed(root: XmlElement, wrapper: string, item: string): XmlElement[] {
  return [...select(root, `${wrapper}/${item}`), ...children(root, item)];
}

/** A `br` separates words as white space does. */
function prose(element: XmlElement): string | undefined {
  const pieces = element.children.map((node) =>
    typeof node !== 'string' && node.local === 'br' ? ` ${rawText(node)}` : rawText(node),
  );
  return collapse(pieces.join('')) || undefined;
}

function identifierOf(element: XmlElement | undefined, typeName: string): Identifier | undefined {
  const value = text(element);
  if (value === undefined) return undefined;
  const stated = attribute(element, typeName);
  return { value, type: identifierType(stated) ?? stated ?? (bareDoi(value) && 'DOI') };
}

function resolverLink({ value, type }: Identifier): string | undefined {
  if (isWebAddress(value)) return value;
  const doi = bareDoi(value);
  if (doi) return resolverAddress({ scheme: 'DOI', name: doi });
  if (type === 'Handle')
    return resolverAddress({ scheme: 'Handle', name: value.replace(/^hdl:/i, '') });
  return undefined;
}

function uriOf(identifier: XmlElement): string | undefined {
  const value = text(identifier);
  const scheme =
    attribute(identifier, 'nameIdentifierScheme') ?? attribute(identifier, 'funderIdentifierType');
  return value && agentUri(value, scheme, attribute(identifier, 'schemeURI'));
}

function agentOf(element: XmlElement, nameElement: string, role?: string): Agent | undefined {
  const name = first(element, nameElement);
  const parts = ['familyName', 'givenName'].map((part) => text(first(element, part)));
  const value = text(name) ?? parts.filter(isDefined).join(', ');
  if (value === '') return undefined;
  const affiliations = children(element, 'affiliation').map(text).filter(isDefined);
  const identifiers = [
    ...children(element, 'nameIdentifier'),
    ...children(element, 'funderIdentifier'),
  ];
  return {
    value,
    language: language(name),
    role,
    affiliation: affiliations.join('; ') || undefined,
    uri: identifiers.map(uriOf).find(isDefined),
  };
}

function funderOf(reference: XmlElement): Agent | undefined {
  const funder = agentOf(reference, 'funderName', 'Funder');
  const award = first(reference, 'awardNumber');
  const uri = attribute(award, 'awardURI');
  const number = uri?.startsWith(GRANT_AGREEMENT) ? uri : text(award);
  if (!funder || number === undefined) return funder;
  const programme = text(first(reference, 'fundingStream'));
  return { ...funder, grants: [grantAgreement({ funder: funder.value, programme, number })] };
}

function contributorsOf(root: XmlElement): Agent[] {
  const contributors = listed(root, 'contributors', 'contributor').map((each) =>
    agentOf(each, 'contributorName', attribute(each, 'contributorType')),
  );
  const funders = select(root, 'fundingReferences/fundingReference')
    .map(funderOf)
    .filter(isDefined);
  return [...contributors.filter(isDefined), ...mergeFunders(funders)];
}

function datesOf(root: XmlElement): DateText[] {
  const dated = (element: XmlElement | undefined, type: string | undefined): DateText[] => {
    const value = text(element);
    return value === undefined ? [] : [{ value, type: dateType(type) ?? type }];
  };
  return [
    ...dated(first(root, 'publicationYear'), PUBLICATION_YEAR),
    ...listed(root, 'dates', 'date').flatMap((date) => dated(date, attribute(date, 'dateType'))),
  ];
}

function relationsOf(root: XmlElement): Relation[] {
  const related = (owner: XmlElement, target: Identifier | undefined): Relation | undefined =>
    target && {
      value: target.value,
      type: attribute(owner, 'relationType'),
      identifierType: target.type,
    };
  const identifiers = listed(root, 'relatedIdentifiers', 'relatedIdentifier').map((each) =>
    related(each, identifierOf(each, 'relatedIdentifierType')),
  );
  const items = select(root, 'relatedItems/relatedItem').map((item) => {
    const title = text(first(item, 'titles/title'));
    const target = identifierOf(first(item, 'relatedItemIdentifier'), 'relatedItemIdentifierType');
    return related(item, target ?? (title === undefined ? undefined : { value: title }));
  });
  return [...identifiers, ...items].filter(isDefined);
}

function rightsNoteOf(element: XmlElement): RightsNote | undefined {
  const uri = attribute(element, 'rightsURI') ?? attribute(element, 'uri');
  const value = text(element) ?? uri ?? attribute(element, 'rightsIdentifier');
  return value === undefined ? undefined : { value, language: language(element), uri };
}

/** A `rightsIdentifier` that is no statement or access term is the partner's own key, and says nothing. */
function claimsOf(element: XmlElement): Claim[] {
  const note = rightsNoteOf(element);
  if (!note) return [];
  const identifier = attribute(element, 'rightsIdentifier') ?? '';
  const { value, uri = value } = note;
  const claim = uri === value ? value : { text: value, uri };
  const isKnown = recogniseStatement(identifier) ?? accessTermsIn(identifier)[0];
  const claims = isKnown ? [claim, identifier] : [claim];
  // OpenAIRE's `licenseCondition` may say from when it holds.
  const validity = validityOf(attribute(element, 'startDate'));
  return validity ? claims.map((each) => ({ ...detailsOf(each), validity })) : claims;
}

export function readDataCite(
  root: XmlElement,
  { defaultLanguage }: ReadOptions,
): Reading & { content: { kind: 'dataset' } } {
  const texts = (
    elements: XmlElement[],
    more?: (element: XmlElement) => Partial<Title & Term & Form>,
  ): Text[] =>
    elements.flatMap((element) => {
      const value = prose(element);
      if (value === undefined) return [];
      return { value, language: language(element) ?? defaultLanguage, ...more?.(element) };
    });

  const main = identifierOf(first(root, 'identifier'), 'identifierType');
  const alternates = listed(root, 'alternateIdentifiers', 'alternateIdentifier')
    .map((each) => identifierOf(each, 'alternateIdentifierType'))
    .filter(isDefined);
  const addresses = [main && resolverLink(main), ...alternates.map(({ value }) => value)];
  const dates = datesOf(root);
  const terms = [...listed(root, 'rightsList', 'rights'), ...children(root, 'licenseCondition')];
  const rightsNotes = terms.map(rightsNoteOf).filter(isDefined);

  const titles: Title[] = texts(listed(root, 'titles', 'title'), (title) => ({
    type: attribute(title, 'titleType'),
  }));

  const found = description({
    // The main title is the one with no type, wherever it stands.
    titles: [...titles.filter(({ type }) => !type), ...titles.filter(({ type }) => type)],
    creators: listed(root, 'creators', 'creator')
      .map((creator) => agentOf(creator, 'creatorName'))
      .filter(isDefined),
    contributors: contributorsOf(root),
    subjects: texts(listed(root, 'subjects', 'subject'), (subject) => ({
      uri: attribute(subject, 'valueURI'),
      scheme: attribute(subject, 'subjectScheme'),
      schemeUri: attribute(subject, 'schemeURI'),
    })),
    abstracts: texts(listed(root, 'descriptions', 'description'), (each) => {
      const type = attribute(each, 'descriptionType');
      return { type: type === 'Abstract' ? undefined : type };
    }),
    publishers: texts(children(root, 'publisher')),
    dates,
    places: texts(select(root, 'geoLocations/geoLocation/geoLocationPlace')),
    types: texts(children(root, 'resourceType'), (type) => ({ uri: attribute(type, 'uri') })),
    formats: [
      ...texts(listed(root, 'formats', 'format')),
      ...texts(listed(root, 'sizes', 'size'), () => ({ isExtent: true })),
    ],
    languages: children(root, 'language').map(text).filter(isDefined),
    identifiers: main ? [main, ...alternates] : alternates,
    links: linksAmong(addresses.filter(isDefined)),
    relations: relationsOf(root),
    rightsNotes,
  });
  return {
    identifier: main?.value,
    namespace: namespaceOf(root),
    content: {
      kind: 'dataset',
      description: found,
      resourceTypeGeneral: attribute(first(root, 'resourceType'), 'resourceTypeGeneral'),
      version: text(first(root, 'version')),
    },
    rights: {
      resource: terms.flatMap(claimsOf),
      other: [],
      required: false,
      embargoEnd: embargoEndOf(found),
    },
  };
}

export const dataciteReader: XmlReader = {
  name: 'datacite',
  version: 2,
  kind: 'dataset',
  roots: ['resource'],
  matches,
  read: readDataCite,
};
