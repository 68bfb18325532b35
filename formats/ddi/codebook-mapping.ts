import type { ItemOf, StudyField, StudySupplement } from '../../model/study.js';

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

export const SUPPLEMENT_MAPPINGS: {
  [Field in keyof StudySupplement]: Mapping<keyof StudySupplement[Field][number] & string>;
} = {
  subtitles: { path: `${CITATION}/titlStmt/subTitl`, ...PLAIN },
  alternativeTitles: { path: `${CITATION}/titlStmt/altTitl`, ...PLAIN },
  timePeriods: { ...MAPPINGS.collectionPeriods, path: `${SUMMARY}/timePrd` },
  specialPermissions: {
    path: `${USE}/specPerm`,
    ...PLAIN,
    attributes: { required: 'required', formNo: 'formNumber', URI: 'uri' },
    substance: ['value', 'formNumber', 'uri'],
  },
  accessNotes: {
    path: 'stdyDscr/dataAccs/notes',
    ...PLAIN,
    attributes: { type: 'type', level: 'level' },
  },
  documentDates: {
    path: 'docDscr/citation/distStmt/distDate',
    attributes: { date: 'value' },
  },
};

const SUBSTANCE = ['value', 'description'];

/** Editors leave blanks such as `<topcClas vocab="CESSDA"/>`. They are neither read nor written. */
export function hasSubstance(item: Item, { substance = SUBSTANCE }: Mapping): boolean {
  return substance.some((key) => item[key]);
}

/** The attributes whose values the schema lists. */
const ENUMERATIONS: Partial<Record<string, string[]>> = {
  event: ['start', 'end', 'single'],
  required: ['yes', 'no'],
};

/** An attribute's value as the schema spells it. Undefined if the schema does not allow it. */
export function allowedValue(attribute: string, value: string): string | undefined {
  const allowed = ENUMERATIONS[attribute];
  return allowed ? allowed.find((each) => each === value.toLowerCase()) : value;
}
