import type { ItemOf, StudyField } from '../../model/study.js';

export const CODEBOOK_NAMESPACE = 'ddi:codebook:2_5';

/** An item of any field, for code that follows the table. */
export type Item = Partial<Record<string, string | boolean>>;

/** Which of an item's keys an element holds, and where. */
export interface Shape<Key extends string = string> {
  text?: Key;
  attributes?: Record<string, Key>;
}

export interface Mapping<Key extends string = string> extends Shape<Key> {
  /** From `codeBook`. */
  path: string;
  child?: Shape<Key> & { name: string };
  /** The keys that say something by themselves. The default is `value` and `description`. */
  substance?: Key[];
  /** The text is a name, so a link inside it is no part of it. */
  isName?: true;
}

/** These have no element of their own for each item, so reader and writer spell them out. */
type Nested = 'instruments' | 'relatedPublications' | 'studyGroups';

export type MappedField = Exclude<StudyField, Nested>;

const DOCUMENT = 'docDscr/citation';
const CITATION = 'stdyDscr/citation';
const SUMMARY = 'stdyDscr/stdyInfo/sumDscr';
const COLLECTION = 'stdyDscr/method/dataColl';
const USE = 'stdyDscr/dataAccs/useStmt';

const VOCABULARY = { vocab: 'systemName', vocabURI: 'uri' } as const;
const PLAIN = { text: 'value' } as const;
const HOLDINGS = {
  text: 'description',
  attributes: { URI: 'value', location: 'location' },
} as const;
const SUBJECT = { text: 'description', attributes: { ID: 'value', ...VOCABULARY } } as const;
const CONCEPT = {
  text: 'description',
  child: { name: 'concept', text: 'value', attributes: VOCABULARY },
} as const;

/** One table for both directions, so that what is written is what is read. */
export const MAPPINGS: { [Field in MappedField]: Mapping<keyof ItemOf<Field> & string> } = {
  documentTitles: { path: `${DOCUMENT}/titlStmt/titl`, ...PLAIN },
  publishers: {
    path: `${DOCUMENT}/prodStmt/producer`,
    ...PLAIN,
    attributes: { abbr: 'abbreviation' },
    substance: ['value', 'abbreviation'],
    isName: true,
  },
  copyrights: { path: `${DOCUMENT}/prodStmt/copyright`, ...PLAIN },
  documentUris: { path: `${DOCUMENT}/holdings`, ...HOLDINGS },
  studyTitles: { path: `${CITATION}/titlStmt/titl`, ...PLAIN },
  parallelStudyTitles: { path: `${CITATION}/titlStmt/parTitl`, ...PLAIN },
  identifiers: { path: `${CITATION}/titlStmt/IDNo`, ...PLAIN, attributes: { agency: 'agency' } },
  principalInvestigators: {
    path: `${CITATION}/rspStmt/AuthEnty`,
    ...PLAIN,
    attributes: { affiliation: 'organization' },
    child: {
      name: 'ExtLink',
      text: 'externalLink',
      attributes: { URI: 'externalLinkUri', role: 'externalLinkRole', title: 'externalLinkTitle' },
    },
    substance: ['value', 'organization', 'externalLink', 'externalLinkUri'],
  },
  dataCollectionCopyrights: { path: `${CITATION}/prodStmt/copyright`, ...PLAIN },
  publicationYears: { path: `${CITATION}/prodStmt/prodDate`, ...PLAIN },
  fundingAgencies: {
    path: `${CITATION}/prodStmt/fundAg`,
    ...PLAIN,
    attributes: { abbr: 'abbreviation', role: 'role' },
    substance: ['value', 'abbreviation'],
    isName: true,
  },
  grantNumbers: {
    path: `${CITATION}/prodStmt/grantNo`,
    ...PLAIN,
    attributes: { agency: 'agency', role: 'role' },
    substance: ['value', 'agency'],
  },
  distributors: {
    path: `${CITATION}/distStmt/distrbtr`,
    ...PLAIN,
    attributes: { abbr: 'abbreviation', URI: 'uri' },
    substance: ['value', 'abbreviation', 'uri'],
    isName: true,
  },
  distributionDates: {
    path: `${CITATION}/distStmt/distDate`,
    text: 'description',
    attributes: { date: 'value' },
  },
  publicationDates: { path: `${CITATION}/verStmt/version`, attributes: { date: 'value' } },
  studyUris: { path: `${CITATION}/holdings`, ...HOLDINGS },
  keywords: { path: 'stdyDscr/stdyInfo/subject/keyword', ...SUBJECT },
  classifications: { path: 'stdyDscr/stdyInfo/subject/topcClas', ...SUBJECT },
  abstracts: { path: 'stdyDscr/stdyInfo/abstract', ...PLAIN },
  collectionPeriods: {
    path: `${SUMMARY}/collDate`,
    text: 'description',
    attributes: { date: 'value', event: 'event' },
  },
  studyAreaCountries: {
    path: `${SUMMARY}/nation`,
    ...PLAIN,
    attributes: { abbr: 'abbreviation' },
    substance: ['value', 'abbreviation'],
  },
  geographicCoverages: { path: `${SUMMARY}/geogCover`, ...PLAIN },
  analysisUnits: { path: `${SUMMARY}/anlyUnit`, ...CONCEPT },
  universes: { path: `${SUMMARY}/universe`, ...PLAIN, attributes: { clusion: 'included' } },
  dataKinds: { path: `${SUMMARY}/dataKind`, ...PLAIN },
  timeMethods: { path: `${COLLECTION}/timeMeth`, ...CONCEPT },
  samplingProcedures: { path: `${COLLECTION}/sampProc`, ...CONCEPT },
  collectionModes: { path: `${COLLECTION}/collMode`, ...CONCEPT },
  researchInstruments: { path: `${COLLECTION}/resInstru`, ...CONCEPT },
  dataAccess: { path: `${USE}/restrctn`, ...PLAIN },
  citationRequirements: { path: `${USE}/citReq`, ...PLAIN },
  depositRequirements: { path: `${USE}/deposReq`, ...PLAIN },
  dataAccessDescriptions: {
    path: `${USE}/conditions`,
    ...PLAIN,
    attributes: { elementVersion: 'elementVersion' },
  },
  fileNames: { path: 'fileDscr/fileTxt/fileName', ...PLAIN },
};

const SUBSTANCE = ['value', 'description'];

/** Editors leave blanks such as `<topcClas vocab="CESSDA"/>`. They are neither read nor written. */
export function hasSubstance(item: Item, { substance = SUBSTANCE }: Mapping): boolean {
  return substance.some((key) => item[key]);
}

/** One of the three values that the schema allows for `event`, or undefined. */
export function collectionEvent(event: string | undefined): string | undefined {
  const lower = event?.toLowerCase();
  return lower === 'start' || lower === 'end' || lower === 'single' ? lower : undefined;
}
