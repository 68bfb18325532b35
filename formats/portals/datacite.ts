import type { Abstract, RightsNote } from '../../model/description.js';
import { accessTermOf } from '../../model/rights/access-terms.js';
import { languageCodesOf } from '../../model/values/languages.js';
import { descriptionsOf } from '../../model/values/previews.js';
import { escapeText } from '../../xml/escape.js';
import {
  attributeList,
  element,
  languageTag,
  leaf,
  wrapper,
  XSI_NAMESPACE,
} from '../../xml/write.js';
import { withStatement } from '../datacite/rights.js';
import * as kernel3 from '../datacite/vocabularies.js';
import { tagged } from '../tagged.js';
import { CREATOR_CHECK, IDENTIFIER_CHECK, RESOURCE_TYPE_CHECK, TITLE_CHECK } from './citation.js';
import { issuedDateOf, mainIdentifierOf, publicationYearOf } from './citation.js';
import { ACCESS_RIGHTS } from './coar.js';
import { fundingReferences } from './funding.js';
import { citedDescription, KERNEL_4, sharedProperties, type Kernel } from './kernel-4.js';
import { optionalAddress, writeDistinct } from './markup.js';
import { hasText, isWritten, type PortalRecord } from './portal-record.js';
import type { Check, PortalWriter } from './portal-writer.js';

const SCHEMA = 'http://schema.datacite.org/meta/kernel-4/metadata.xsd';

const ROOT_ATTRIBUTES = attributeList({
  xmlns: KERNEL_4,
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${KERNEL_4} ${SCHEMA}`,
});

const { extended } = kernel3;

const KERNEL: Kernel = {
  prefix: '',
  contributorType: extended(kernel3.contributorType, 'Translator'),
  dateType: extended(kernel3.dateType, 'Coverage Other Withdrawn'),
  relationType: extended(
    kernel3.relationType,
    `IsPublishedIn Describes IsDescribedBy HasVersion IsVersionOf Requires IsRequiredBy Obsoletes
    IsObsoletedBy Collects IsCollectedBy HasTranslation IsTranslationOf`,
  ),
  identifierType: extended(kernel3.identifierType, 'CSTR IGSN RAiD RRID SWHID w3id'),
};

const descriptionType = extended(kernel3.descriptionType, 'TechnicalInfo');

/** The six properties that the schema of kernel 4 demands. */
const DATACITE_CHECKS: Check[] = [
  CREATOR_CHECK,
  {
    rule: 'publisher',
    message: 'It names no publisher.',
    mend: 'Use { add: publishers, value: … }.',
    passes: ({ about }) => hasText(about.publishers),
  },
  TITLE_CHECK,
  RESOURCE_TYPE_CHECK,
  {
    rule: 'publication-year',
    message: 'It has no date that gives one year of publication.',
    mend: 'Select one with "dates" under "fields".',
    passes: (record) => publicationYearOf(record) !== undefined,
  },
  IDENTIFIER_CHECK,
];

const rights = ({ value, uri, language }: RightsNote): string =>
  leaf('rights', value, { 'xml:lang': languageTag(language), rightsURI: optionalAddress(uri) });

const abstract = ({ value, language, type = 'Abstract' }: Abstract): string =>
  leaf('description', value, {
    'xml:lang': languageTag(language),
    descriptionType: descriptionType(type) ?? 'Other',
  });

function write(record: PortalRecord): string {
  const { content, resourceType, statement } = record;
  const about = citedDescription(record);
  const main = mainIdentifierOf(record) ?? { type: 'URL', value: '' };
  const publisher = about.publishers.find(({ value }) => isWritten(value)) ?? { value: '' };
  const term = accessTermOf(content);
  const notes = [...withStatement(about.rightsNotes, statement)];
  const access = term && ACCESS_RIGHTS[term];
  if (access && !notes.some(({ uri }) => uri === access.uri)) notes.push(access);
  const formats = about.formats.filter((form) => !form.isExtent);
  const markup =
    leaf('identifier', main.value, { identifierType: main.type }) +
    sharedProperties(KERNEL, about, main, issuedDateOf(record)) +
    tagged('publisher', publisher) +
    leaf('publicationYear', publicationYearOf(record)) +
    element('resourceType', escapeText(about.types[0]?.value ?? ''), {
      resourceTypeGeneral: resourceType,
    }) +
    leaf('language', languageTag(languageCodesOf(about)[0])) +
    wrapper(
      'formats',
      writeDistinct(formats, ({ value }) => leaf('format', value)),
    ) +
    leaf('version', content.kind === 'dataset' ? content.version : undefined) +
    wrapper('rightsList', writeDistinct(notes, rights)) +
    wrapper('descriptions', writeDistinct(descriptionsOf(about), abstract)) +
    fundingReferences(about, '');
  return `<resource${ROOT_ATTRIBUTES}>${markup}</resource>`;
}

export const kernel4Writer: PortalWriter = {
  prefix: 'datacite',
  namespace: KERNEL_4,
  schema: SCHEMA,
  version: 1,
  checks: DATACITE_CHECKS,
  write,
};
