import type { Agent, Description, Identifier, Place, Relation } from '../../model/description.js';
import { distinctValues, gather } from '../../model/lists.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { withQualifiedNames } from '../../model/values/names.js';
import { persistentIdentifier } from '../../model/values/persistent-identifiers.js';
import { element, languageTag, leaf, wrapper } from '../../xml/write.js';
import { datasetOf } from '../datacite/from-study.js';
import { writeNameIdentifier } from '../datacite/name-identifiers.js';
import * as kernel3 from '../datacite/vocabularies.js';
import { optionalAddress, writeDistinct } from './markup.js';
import { isWritten, type PortalRecord } from './portal-record.js';

// The properties of DataCite's kernel 4 that OpenAIRE has too, there under a prefix.

export const KERNEL_4 = 'http://datacite.org/schema/kernel-4';

/** OpenAIRE's schema has the lists of kernel 4.1, which later versions extend. */
export interface Kernel {
  prefix: '' | 'datacite:';
  contributorType: kernel3.Vocabulary;
  dateType: kernel3.Vocabulary;
  relationType: kernel3.Vocabulary;
  identifierType: kernel3.Vocabulary;
}

/** A study's own fields say more of its authors and funders than the common description does. */
export function citedDescription({ content, about }: PortalRecord): Description {
  if (content.kind !== 'study') return about;
  const { creators, contributors } = datasetOf(content.study, content.supplement).description;
  return { ...about, creators, contributors };
}

export const isFunder = ({ role = '' }: Agent): boolean => /^funder$/i.test(role);

/** MARC's relator terms, where DataCite has another word for the role. */
const ROLES = new Map([
  ['thesis advisor', 'Supervisor'],
  ['degree supervisor', 'Supervisor'],
  ['advisor', 'Supervisor'],
  ['copyright holder', 'RightsHolder'],
  ['host institution', 'HostingInstitution'],
  ['repository', 'HostingInstitution'],
]);

function agent({ prefix }: Kernel, name: string, who: Agent, contributorType?: string): string {
  if (!isWritten(who.value)) return '';
  const markup =
    leaf(`${prefix}${name}Name`, who.value) +
    writeNameIdentifier(who.uri, prefix) +
    leaf(`${prefix}affiliation`, who.affiliation);
  return element(prefix + name, markup, { contributorType });
}

function alternate({ prefix }: Kernel, identifier: Identifier, main: Identifier): string {
  const { value } = identifier;
  const persistent = persistentIdentifier(identifier);
  if (value === main.value || persistent?.name === main.value) return '';
  const type = persistent?.scheme ?? identifier.type ?? (isWebAddress(value) ? 'URL' : 'local');
  return leaf(`${prefix}alternateIdentifier`, value, { alternateIdentifierType: type });
}

/** A relation needs both its types, and neither is guessed. */
function related(kernel: Kernel, { value, type, identifierType }: Relation): string {
  const relationType = kernel.relationType(type);
  if (!relationType) return '';
  const relatedIdentifierType =
    kernel.identifierType(identifierType) ??
    (isWebAddress(value) ? 'URL' : persistentIdentifier({ value })?.scheme);
  if (!relatedIdentifierType) return '';
  return leaf(`${kernel.prefix}relatedIdentifier`, value, { relatedIdentifierType, relationType });
}

function geoLocation({ prefix }: Kernel, { value, position }: Place): string {
  const point =
    position &&
    leaf(`${prefix}pointLongitude`, String(position.longitude)) +
      leaf(`${prefix}pointLatitude`, String(position.latitude));
  return wrapper(
    `${prefix}geoLocation`,
    leaf(`${prefix}geoLocationPlace`, value) + wrapper(`${prefix}geoLocationPoint`, point ?? ''),
  );
}

/** `issued` is written once, in place of the record's own dates of that type. */
export function sharedProperties(
  kernel: Kernel,
  about: Description,
  main: Identifier,
  issued: string | undefined,
): string {
  const { prefix } = kernel;
  const list = <Item>(name: string, items: Item[], write: (item: Item) => string): string =>
    items.length === 0 ? '' : wrapper(prefix + name, writeDistinct(items, write));
  const contributorType = ({ role }: Agent): string =>
    kernel.contributorType(ROLES.get(role ?? '') ?? role) ?? 'Other';
  const dates = gather(about.dates, ({ value, type }) => {
    const dateType = kernel.dateType(type);
    return dateType === undefined || dateType === 'Issued' ? [] : [{ value, dateType }];
  });
  if (issued !== undefined) dates.unshift({ value: issued, dateType: 'Issued' });
  const contributors = withQualifiedNames(about.contributors.filter((who) => !isFunder(who)));

  return (
    list('creators', distinctValues(withQualifiedNames(about.creators)), (who) =>
      agent(kernel, 'creator', who),
    ) +
    list('titles', about.titles, ({ value, language, type }) =>
      leaf(`${prefix}title`, value, {
        'xml:lang': languageTag(language),
        titleType: type === undefined ? undefined : (kernel3.titleType(type) ?? 'Other'),
      }),
    ) +
    list('subjects', about.subjects, ({ value, language, scheme, schemeUri, uri }) =>
      leaf(`${prefix}subject`, value, {
        'xml:lang': languageTag(language),
        subjectScheme: scheme,
        schemeURI: optionalAddress(schemeUri),
        valueURI: optionalAddress(uri),
      }),
    ) +
    list('contributors', contributors, (who) =>
      agent(kernel, 'contributor', who, contributorType(who)),
    ) +
    list('dates', dates, ({ value, dateType }) => leaf(`${prefix}date`, value, { dateType })) +
    list('alternateIdentifiers', about.identifiers, (item) => alternate(kernel, item, main)) +
    list('relatedIdentifiers', about.relations, (item) => related(kernel, item)) +
    list('sizes', about.formats, ({ value, isExtent }) =>
      isExtent ? leaf(`${prefix}size`, value) : '',
    ) +
    list('geoLocations', about.places, (place) => geoLocation(kernel, place))
  );
}
