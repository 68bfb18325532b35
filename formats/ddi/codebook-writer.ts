import { NAME_RE } from 'xmlchars/xml/1.0/ed4.js';
import { groupBy } from '../../model/lists.js';
import type { ItemOf, Study } from '../../model/study.js';
import { escapeText } from '../../xml/escape.js';
import { element, languageTag, leaf, wrapper, XSI_NAMESPACE } from '../../xml/write.js';
import type { FormatWriter } from '../format.js';
import {
  CODEBOOK_NAMESPACE,
  collectionEvent,
  hasSubstance,
  MAPPINGS,
  type Item,
  type MappedField,
  type Mapping,
  type Shape,
} from './codebook-mapping.js';

const SCHEMA = 'http://www.ddialliance.org/Specification/DDI-Codebook/2.5/XMLSchema/codebook.xsd';

type Attributes = Record<string, string | undefined>;

function inLanguage({ language }: { language?: string }): Attributes {
  return { 'xml:lang': languageTag(language) };
}

/** XML Schema 1.0, and so libxml2, judges an NCName by the narrower letters of XML's 4th edition. */
function claimId(code: string, used: Set<string>): string | undefined {
  if (used.has(code) || code.includes(':') || !NAME_RE.test(code)) return undefined;
  used.add(code);
  return code;
}

function attributesOf(item: Item, shape: Shape, ids: Set<string>): Attributes {
  const written: Attributes = {};
  for (const [name, key] of Object.entries(shape.attributes ?? {})) {
    const value = item[key];
    if (typeof value === 'boolean') written[name] = value ? 'I' : 'E';
    else if (!value) continue;
    else if (name === 'ID') written[name] = claimId(value, ids);
    else written[name] = name === 'event' ? collectionEvent(value) : value;
  }
  return written;
}

function textOf(item: Item, { text, attributes }: Shape): string {
  // An ID may have to go, here or in a page, and a subject with no label would go with it.
  const value = (text && item[text]) || (attributes?.ID && item.value);
  return typeof value === 'string' ? escapeText(value) : '';
}

function writeChild(item: Item, { child }: Mapping, ids: Set<string>): string {
  if (!child) return '';
  const markup = textOf(item, child);
  const attributes = attributesOf(item, child, ids);
  if (markup === '' && Object.keys(attributes).length === 0) return '';
  const required = child.name === 'ExtLink' ? { URI: '' } : {};
  return element(child.name, markup, { ...required, ...attributes });
}

function writeItems(items: Item[], mapping: Mapping, ids: Set<string>): string[] {
  const name = mapping.path.slice(mapping.path.lastIndexOf('/') + 1);
  return items
    .filter((item) => hasSubstance(item, mapping))
    .map((item) =>
      element(name, textOf(item, mapping) + writeChild(item, mapping, ids), {
        ...inLanguage(item),
        ...attributesOf(item, mapping, ids),
      }),
    );
}

/** The schema demands a `titl`, even an empty one. */
function titleStatement(title: string | undefined, rest = ''): string {
  return element('titlStmt', (title || '<titl/>') + rest);
}

function writeInstrument(item: ItemOf<'instruments'>): string {
  if (!item.instrumentName && !item.value) return '';
  const language = inLanguage(item);
  const titles = titleStatement(
    leaf('titl', item.instrumentName, language),
    leaf('IDNo', item.value, language),
  );
  return element('relMat', element('citation', titles), language);
}

function writePublication(item: ItemOf<'relatedPublications'>): string {
  const { value, identifier, identifierAgency, distributionDate: date, uri } = item;
  if (!value && !identifier && !date && !uri) return '';
  const language = inLanguage(item);
  const number = leaf('IDNo', identifier, { ...language, agency: identifierAgency });
  return element(
    'citation',
    titleStatement(leaf('titl', value, language), number) +
      (date ? element('distStmt', element('distDate', '', { ...language, date })) : '') +
      (uri ? element('holdings', '', { ...language, URI: uri }) : ''),
  );
}

function writePublications(items: Study['relatedPublications']): string {
  const groups = groupBy(
    items,
    (item) => `${languageTag(item.language) ?? ''} ${item.description ?? ''}`,
  );
  return Array.from(groups.values(), (group) => {
    const [shared = {}] = group;
    const markup = escapeText(shared.description ?? '') + group.map(writePublication).join('');
    return wrapper('relPubl', markup, inLanguage(shared));
  }).join('');
}

/** Older studies have the distribution date only beside the publication year. */
function withDistributionDates(study: Study): Study {
  if (study.distributionDates.some((date) => date.value ?? date.description)) return study;
  const distributionDates = study.publicationYears.map(({ distributionDate, language }) => ({
    value: distributionDate,
    language,
  }));
  return { ...study, distributionDates };
}

function writeCodebook(study: Study): string {
  const ids = new Set<string>();
  const each = (field: MappedField): string[] =>
    writeItems(study[field] as Item[], MAPPINGS[field], ids);
  const all = (...fields: MappedField[]): string => fields.flatMap(each).join('');
  const titleOnly = (title: string): string => element('citation', titleStatement(title));

  const [documentTitle, ...documentTitles] = each('documentTitles');
  const documentCitation =
    titleStatement(documentTitle) +
    wrapper('prodStmt', all('publishers', 'copyrights')) +
    all('documentUris');

  const [title, ...titles] = each('studyTitles');
  const citation =
    titleStatement(title, all('parallelStudyTitles', 'identifiers')) +
    wrapper('rspStmt', all('principalInvestigators')) +
    wrapper(
      'prodStmt',
      all('dataCollectionCopyrights', 'publicationYears', 'fundingAgencies', 'grantNumbers'),
    ) +
    wrapper('distStmt', all('distributors', 'distributionDates')) +
    wrapper('verStmt', all('publicationDates')) +
    all('studyUris');

  const information =
    wrapper('subject', all('keywords', 'classifications')) +
    all('abstracts') +
    wrapper(
      'sumDscr',
      all('collectionPeriods', 'studyAreaCountries', 'geographicCoverages') +
        all('analysisUnits', 'universes', 'dataKinds'),
    );
  const method = all('timeMethods', 'samplingProcedures', 'collectionModes', 'researchInstruments');
  const use =
    all('dataAccess', 'citationRequirements', 'depositRequirements') +
    all('dataAccessDescriptions');
  const materials =
    study.instruments.map(writeInstrument).join('') + writePublications(study.relatedPublications);
  const files = each('fileNames').map((name) => element('fileTxt', name));

  const markup =
    [element('citation', documentCitation), ...documentTitles.map(titleOnly)]
      .map((written) => element('docDscr', written))
      .join('') +
    element(
      'stdyDscr',
      element('citation', citation) +
        titles.map(titleOnly).join('') +
        wrapper('stdyInfo', information) +
        wrapper('method', wrapper('dataColl', method)) +
        wrapper('dataAccs', wrapper('useStmt', use)) +
        wrapper('othrStdyMat', materials),
    ) +
    wrapper('fileDscr', files.join(''));
  return element('codeBook', markup, {
    xmlns: CODEBOOK_NAMESPACE,
    'xmlns:xsi': XSI_NAMESPACE,
    version: '2.5',
    'xsi:schemaLocation': `${CODEBOOK_NAMESPACE} ${SCHEMA}`,
  });
}

export const codebookWriter: FormatWriter = {
  prefix: 'oai_ddi25',
  version: 2,
  kinds: ['study'],
  namespace: CODEBOOK_NAMESPACE,
  schema: SCHEMA,
  offers: ({ content }) => content.kind === 'study',
  write({ content }) {
    if (content.kind !== 'study') throw new TypeError(`A ${content.kind} has no oai_ddi25`);
    return writeCodebook(withDistributionDates(content.study));
  },
};
