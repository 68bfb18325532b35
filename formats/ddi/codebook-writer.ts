import { NAME_RE } from 'xmlchars/xml/1.0/ed4.js';
import { distinct, groupBy } from '../../model/lists.js';
import type { ItemOf, Study, StudySupplement } from '../../model/study.js';
import { escapeText } from '../../xml/escape.js';
import { element, languageTag, leaf, wrapper, XSI_NAMESPACE } from '../../xml/write.js';
import type { FormatWriter } from '../format.js';
import {
  CODEBOOK_NAMESPACE,
  allowedValue,
  hasSubstance,
  MAPPINGS,
  SUPPLEMENT_MAPPINGS,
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
    else written[name] = allowedValue(name, value);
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

/** Items that share a code or an address are one series in several languages. */
function writeSeries(items: Study['studyGroups'], ids: Set<string>): string {
  const groups = groupBy(items, (item) => item.value ?? item.uri ?? item);
  return Array.from(groups.values(), (group) => {
    const [{ value, uri } = {}] = group;
    const all = (name: string, key: 'name' | 'description'): string =>
      distinct(group.map((item) => leaf(name, item[key], inLanguage(item)))).join('');
    const markup = all('serName', 'name') + all('serInfo', 'description');
    return element('serStmt', markup, { ID: value && claimId(value, ids), URI: uri });
  }).join('');
}

/** The statement stands alone in a note, so that a harvester can rely on it. */
function withStatement(supplement: StudySupplement, statement?: string): StudySupplement {
  const { accessNotes } = supplement;
  if (!statement || accessNotes.some(({ value }) => value === statement)) return supplement;
  return { ...supplement, accessNotes: [...accessNotes, { value: statement, type: 'rights' }] };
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

function writeCodebook(study: Study, supplement?: StudySupplement): string {
  const ids = new Set<string>();
  const each = (field: MappedField): string[] =>
    writeItems(study[field] as Item[], MAPPINGS[field], ids);
  const all = (...fields: MappedField[]): string => fields.flatMap(each).join('');
  const added = (field: keyof StudySupplement): string =>
    writeItems((supplement?.[field] ?? []) as Item[], SUPPLEMENT_MAPPINGS[field], ids).join('');
  const titleOnly = (title: string): string => element('citation', titleStatement(title));

  const [documentTitle, ...documentTitles] = each('documentTitles');
  const documentCitation =
    titleStatement(documentTitle) +
    wrapper('prodStmt', all('publishers', 'copyrights')) +
    wrapper('distStmt', added('documentDates')) +
    all('documentUris');

  const [title, ...titles] = each('studyTitles');
  const citation =
    titleStatement(
      title,
      added('subtitles') + added('alternativeTitles') + all('parallelStudyTitles', 'identifiers'),
    ) +
    wrapper('rspStmt', all('principalInvestigators')) +
    wrapper(
      'prodStmt',
      all('dataCollectionCopyrights', 'publicationYears', 'fundingAgencies', 'grantNumbers'),
    ) +
    wrapper('distStmt', all('distributors', 'distributionDates')) +
    // The repo handler leaves out the series.
    (supplement ? writeSeries(study.studyGroups, ids) : '') +
    wrapper('verStmt', all('publicationDates')) +
    all('studyUris');

  const information =
    wrapper('subject', all('keywords', 'classifications')) +
    all('abstracts') +
    wrapper(
      'sumDscr',
      added('timePeriods') +
        all('collectionPeriods', 'studyAreaCountries', 'geographicCoverages') +
        all('analysisUnits', 'universes', 'dataKinds'),
    );
  const method = all('timeMethods', 'samplingProcedures', 'collectionModes', 'researchInstruments');
  const use =
    added('specialPermissions') +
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
        wrapper('dataAccs', wrapper('useStmt', use) + added('accessNotes')) +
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
  write({ content, statement }) {
    if (content.kind !== 'study') throw new TypeError(`A ${content.kind} has no oai_ddi25`);
    const { study, supplement } = content;
    return writeCodebook(
      withDistributionDates(study),
      supplement && withStatement(supplement, statement),
    );
  },
};
