import type { Content } from '../../model/content.js';
import type {
  Abstract,
  Agent,
  DateText,
  Identifier,
  Relation,
  RightsNote,
  Term,
  Text,
  Title,
} from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { bareDoi, isOpenaireData, openaireIdentifier } from '../../model/openaire.js';
import { accessTermOf } from '../../model/rights/access-terms.js';
import { isWebAddress } from '../../model/values/addresses.js';
import { isLanguageTag, languageCodesIn } from '../../model/values/languages.js';
import { withQualifiedNames } from '../../model/values/names.js';
import { descriptionsOf } from '../../model/values/previews.js';
import { escapeText, removeForbidden } from '../../xml/escape.js';
import { uriReference } from '../../xml/uri.js';
import { element, languageTag, leaf, wrapper, writeAll, XSI_NAMESPACE } from '../../xml/write.js';
import type { FormatWriter } from '../format.js';
import { datasetOf, type Dataset } from './from-study.js';
import { onePerAward } from './funders.js';
import { writeNameIdentifier } from './name-identifiers.js';
import { publicationYear } from './publication-year.js';
import { withAccessTerm, withStatement } from './rights.js';
import * as kernel3 from './vocabularies.js';

const NAMESPACE = 'http://datacite.org/schema/kernel-3';
const SCHEMA = 'http://schema.datacite.org/meta/kernel-3/metadata.xsd';

const ROOT_ATTRIBUTES = {
  xmlns: NAMESPACE,
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${NAMESPACE} ${SCHEMA}`,
};

const { UNAVAILABLE } = kernel3;

const lang = (item: Text): { 'xml:lang'?: string } => ({ 'xml:lang': languageTag(item.language) });

const uri = (value: string | undefined): string | undefined =>
  value && uriReference(removeForbidden(value).trim());

function agent(name: 'creator' | 'contributor', who: Agent, contributorType?: string): string {
  const named = leaf(`${name}Name`, who.value);
  if (named === '') return '';
  const details = writeNameIdentifier(who.uri) + leaf('affiliation', who.affiliation, lang(who));
  return element(name, named + details, { contributorType });
}

const creator = (who: Agent): string => agent('creator', who);

const contributor = (who: Agent): string =>
  agent('contributor', who, kernel3.contributorType(who.role) ?? 'Other');

const title = (item: Title): string =>
  leaf('title', item.value, { ...lang(item), titleType: kernel3.titleType(item.type) });

const subject = (item: Term): string =>
  leaf('subject', item.value, {
    ...lang(item),
    subjectScheme: item.scheme,
    schemeURI: uri(item.schemeUri),
  });

function date({ value, type }: DateText): string {
  const dateType = kernel3.dateType(type);
  return dateType ? leaf('date', value, { dateType }) : '';
}

/** A type that kernel 3 lacks survives as the text. */
function resourceType({ description, resourceTypeGeneral: general }: Dataset): string {
  const named = description.types[0]?.value ?? general;
  if (named === undefined) return '';
  const resourceTypeGeneral = kernel3.resourceType(general ?? named) ?? 'Other';
  return element('resourceType', escapeText(named), { resourceTypeGeneral });
}

const alternate = ({ value, type = UNAVAILABLE }: Identifier): string =>
  leaf('alternateIdentifier', value, { alternateIdentifierType: type });

function related({ value, type, identifierType }: Relation): string {
  const relationType = kernel3.relationType(type);
  const relatedIdentifierType =
    kernel3.identifierType(identifierType) ?? (isWebAddress(value) ? 'URL' : undefined);
  if (!relationType || !relatedIdentifierType) return '';
  return leaf('relatedIdentifier', value, { relatedIdentifierType, relationType });
}

const rights = (note: RightsNote): string =>
  leaf('rights', note.value, { rightsURI: uri(note.uri) });

const abstract = (item: Abstract): string =>
  leaf('description', item.value, {
    ...lang(item),
    descriptionType: kernel3.descriptionType(item.type ?? 'Abstract') ?? 'Other',
  });

const place = (item: Text): string =>
  wrapper('geoLocation', leaf('geoLocationPlace', item.value, lang(item)));

function resource(content: Content, statement?: string): string {
  const dataset: Dataset =
    content.kind === 'study'
      ? datasetOf(content.study, content.supplement)
      : { ...content, kind: 'dataset' };
  // A DocStore's study is served as the repo handler serves it, without what OpenAIRE asks for.
  const isFromDocStore = content.kind === 'study' && !content.supplement;
  const year = publicationYear(content);
  const issued = isFromDocStore ? '' : leaf('date', year, { dateType: 'Issued' });
  const { description: about } = dataset;
  const main = openaireIdentifier(content) ?? { type: 'DOI', value: UNAVAILABLE };
  const alternates = about.identifiers.filter(
    ({ type, value }) =>
      type !== main.type || (value !== main.value && bareDoi(value) !== main.value),
  );
  const languages = about.languages.map((value) =>
    isLanguageTag(value) ? languageTag(value) : languageCodesIn(value)[0],
  );
  const notes = isFromDocStore
    ? about.rightsNotes
    : withAccessTerm(withStatement(about.rightsNotes, statement), accessTermOf(content));
  const sizes = about.formats.filter((form) => form.isExtent);
  const formats = about.formats.filter((form) => !form.isExtent);
  return (
    element('identifier', escapeText(main.value), { identifierType: main.type }) +
    element(
      'creators',
      writeAll(withQualifiedNames(about.creators), creator) || creator({ value: UNAVAILABLE }),
    ) +
    element('titles', writeAll(about.titles, title) || title({ value: UNAVAILABLE })) +
    (leaf('publisher', about.publishers[0]?.value) || leaf('publisher', UNAVAILABLE)) +
    leaf('publicationYear', year) +
    wrapper('subjects', writeAll(about.subjects, subject)) +
    wrapper(
      'contributors',
      writeAll(withQualifiedNames(about.contributors).flatMap(onePerAward), contributor),
    ) +
    wrapper('dates', writeAll(about.dates, date) || issued) +
    leaf('language', languages.find(isDefined)) +
    resourceType(dataset) +
    wrapper('alternateIdentifiers', writeAll(alternates, alternate)) +
    wrapper('relatedIdentifiers', distinct(about.relations.map(related)).join('')) +
    wrapper(
      'sizes',
      writeAll(sizes, ({ value }) => leaf('size', value)),
    ) +
    wrapper(
      'formats',
      writeAll(formats, ({ value }) => leaf('format', value)),
    ) +
    leaf('version', dataset.version) +
    wrapper('rightsList', writeAll(notes, rights)) +
    wrapper('descriptions', writeAll(descriptionsOf(about), abstract)) +
    wrapper('geoLocations', writeAll(about.places, place))
  );
}

export const dataciteWriter: FormatWriter = {
  prefix: 'oai_datacite',
  version: 2,
  namespace: NAMESPACE,
  schema: SCHEMA,
  offers: ({ content }) => isOpenaireData(content),
  write: ({ content, statement }) =>
    element('resource', resource(content, statement), ROOT_ATTRIBUTES),
};
