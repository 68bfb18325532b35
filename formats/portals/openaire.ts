import type { Description, Medium } from '../../model/description.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { accessTermOf } from '../../model/rights/access-terms.js';
import { formatTime } from '../../model/time.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { isPreview } from '../../model/values/images.js';
import { languageCodesOf } from '../../model/values/languages.js';
import { isKindOfText } from '../../model/values/resource-type.js';
import type { ResourceType } from '../../model/values/type-vocabulary.js';
import { attributeList, leaf, XSI_NAMESPACE } from '../../xml/write.js';
import * as kernel3 from '../datacite/vocabularies.js';
import { DC_ELEMENTS } from '../dc/namespaces.js';
import { COVERAGE } from '../dc/terms.js';
import { tagged } from '../tagged.js';
import { CREATOR_CHECK, IDENTIFIER_CHECK, RESOURCE_TYPE_CHECK, TITLE_CHECK } from './citation.js';
import { issuedDateOf, mainIdentifierOf } from './citation.js';
import { ACCESS_RIGHTS, coarTypeOf } from './coar.js';
import { fundingReferences } from './funding.js';
import { citedDescription, KERNEL_4, sharedProperties, type Kernel } from './kernel-4.js';
import { address, writeDistinct } from './markup.js';
import type { PortalRecord } from './portal-record.js';
import type { Check, PortalWriter } from './portal-writer.js';

const NAMESPACE = 'http://namespace.openaire.eu/schema/oaire/';
const SCHEMA = 'https://www.openaire.eu/schema/repo-lit/4.0/openaire.xsd';

const ROOT_ATTRIBUTES = attributeList({
  'xmlns:oaire': NAMESPACE,
  'xmlns:datacite': KERNEL_4,
  'xmlns:dc': DC_ELEMENTS,
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${NAMESPACE} ${SCHEMA}`,
});

const KERNEL: Kernel = {
  prefix: 'datacite:',
  contributorType: kernel3.contributorType,
  dateType: kernel3.dateType,
  relationType: kernel3.extended(
    kernel3.relationType,
    'Describes IsDescribedBy HasVersion IsVersionOf Requires IsRequiredBy',
  ),
  identifierType: kernel3.extended(kernel3.identifierType, 'IGSN PISSN WOS'),
};

/** The six mandatory fields of the Guidelines for Literature Repository Managers 4.0. */
const OPENAIRE_CHECKS: Check[] = [
  CREATOR_CHECK,
  {
    rule: 'access-rights',
    message:
      'It does not say whether access is open, embargoed, restricted or closed. A licence does not say so.',
    mend: 'Use { add: rights, value: "info:eu-repo/semantics/openAccess" }, or the term that is true.',
    passes: ({ content }) => accessTermOf(content) !== undefined,
  },
  TITLE_CHECK,
  RESOURCE_TYPE_CHECK,
  {
    rule: 'date-issued',
    message: 'It has no date of issue.',
    mend: 'Select one with "dates" under "fields".',
    passes: (record) => issuedDateOf(record) !== undefined,
  },
  IDENTIFIER_CHECK,
];

function generalTypeOf(type: ResourceType | undefined): string {
  if (type === 'Dataset') return 'dataset';
  if (type === 'Software' || type === 'ComputationalNotebook') return 'software';
  return isKindOfText(type) ? 'literature' : 'other research product';
}

function file({ url, mediaType, role = '' }: Medium, accessRightsURI: string | undefined): string {
  const objectType = /^(?:fulltext|dataset|software|other)$/.test(role) ? role : undefined;
  return leaf('oaire:file', address(url), { mimeType: mediaType, accessRightsURI, objectType });
}

/** OpenAIRE reads the end of an embargo from the date of availability. */
function withEmbargoEnd(about: Description, end: number | undefined): Description {
  if (end === undefined) return about;
  const others = about.dates.filter(({ type }) => type !== 'Available');
  return {
    ...about,
    dates: [...others, { value: formatTime(end).slice(0, 10), type: 'Available' }],
  };
}

function write(record: PortalRecord): string {
  const about = withEmbargoEnd(citedDescription(record), record.body.embargoEnd);
  const main = mainIdentifierOf(record) ?? { type: 'URL', value: '' };
  const term = accessTermOf(record.content);
  const access = term && ACCESS_RIGHTS[term];
  const type = coarTypeOf(record);
  const licence = recogniseStatement(record.statement ?? '');
  const files = about.media.filter(
    (medium) => startsAsWebAddress(medium.url) && !isPreview(medium),
  );
  const markup =
    sharedProperties(KERNEL, about, main, issuedDateOf(record)) +
    fundingReferences(about, 'oaire:') +
    writeDistinct(languageCodesOf(about), (code) => leaf('dc:language', code)) +
    writeDistinct(about.publishers, (item) => tagged('dc:publisher', item)) +
    leaf('oaire:resourceType', type.value, {
      resourceTypeGeneral: generalTypeOf(record.resourceType),
      uri: type.uri,
    }) +
    writeDistinct(about.abstracts, (item) => tagged('dc:description', item)) +
    writeDistinct(about.formats, (item) => (item.isExtent ? '' : tagged('dc:format', item))) +
    leaf('datacite:identifier', main.value, { identifierType: main.type.toUpperCase() }) +
    leaf('datacite:rights', access?.value, { rightsURI: access?.uri }) +
    writeDistinct(about.relations, (item) =>
      item.type === 'IsDerivedFrom' ? tagged('dc:source', item) : '',
    ) +
    writeDistinct(about.dates, (item) =>
      item.type === COVERAGE ? tagged('dc:coverage', item) : '',
    ) +
    leaf('oaire:licenseCondition', licence?.label, { uri: licence?.uri }) +
    writeDistinct(files, (medium) => file(medium, term === 'open' ? access?.uri : undefined));
  return `<oaire:resource${ROOT_ATTRIBUTES}>${markup}</oaire:resource>`;
}

export const openaireWriter: PortalWriter = {
  prefix: 'oai_openaire',
  namespace: NAMESPACE,
  schema: SCHEMA,
  version: 1,
  checks: OPENAIRE_CHECKS,
  write,
};
