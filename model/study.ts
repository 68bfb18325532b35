/**
 * One item of a study field. The DocStore names the value key after its field
 * (`study_titles[].study_title`); here it is always `value`. Absent, null and empty are all
 * `undefined`, and real items often lack the value itself.
 */
export interface StudyItem {
  value?: string;
  language?: string;
}

const VOCABULARY = ['systemName', 'uri', 'description'] as const;

/** The 37 content fields of the CESSDA Study, each with its attributes. */
export const STUDY_FIELDS = {
  identifiers: ['agency'],
  studyTitles: [],
  documentTitles: [],
  parallelStudyTitles: [],
  principalInvestigators: [
    'organization',
    'externalLink',
    'externalLinkRole',
    'externalLinkTitle',
    'externalLinkUri',
  ],
  publishers: ['abbreviation'],
  distributors: ['abbreviation', 'uri'],
  documentUris: ['location', 'description'],
  studyUris: ['location', 'description'],
  publicationDates: [],
  publicationYears: ['distributionDate'],
  distributionDates: ['description'],
  abstracts: [],
  classifications: VOCABULARY,
  keywords: VOCABULARY,
  timeMethods: VOCABULARY,
  samplingProcedures: VOCABULARY,
  collectionModes: VOCABULARY,
  analysisUnits: VOCABULARY,
  researchInstruments: VOCABULARY,
  collectionPeriods: ['event', 'description'],
  dataKinds: [],
  studyAreaCountries: ['abbreviation'],
  geographicCoverages: [],
  universes: ['included'],
  dataAccess: [],
  dataAccessDescriptions: ['elementVersion'],
  citationRequirements: [],
  depositRequirements: [],
  fileNames: [],
  instruments: ['instrumentName'],
  relatedPublications: ['description', 'distributionDate', 'uri', 'identifier', 'identifierAgency'],
  studyGroups: ['name', 'description', 'uri'],
  copyrights: [],
  dataCollectionCopyrights: [],
  fundingAgencies: ['abbreviation', 'role'],
  grantNumbers: ['agency', 'role'],
} as const;

export type StudyField = keyof typeof STUDY_FIELDS;

export type ItemOf<Field extends StudyField> = StudyItem & {
  [Attribute in (typeof STUDY_FIELDS)[Field][number]]?: Attribute extends 'included'
    ? boolean
    : string;
};

export type Study = { [Field in StudyField]: ItemOf<Field>[] };

/**
 * What DDI says of a study beyond the CESSDA fields. Every study that was read from DDI has one. A
 * DocStore's study has none, and is then served exactly as the CESSDA repo handler serves it.
 */
export interface StudySupplement {
  subtitles: StudyItem[];
  alternativeTitles: StudyItem[];
  /** The time that the data are about. `value` is a date, and `description` the wording. */
  timePeriods: ItemOf<'collectionPeriods'>[];
  specialPermissions: (StudyItem & { required?: string; formNumber?: string; uri?: string })[];
  /** Dataverse and others give their terms of use so. */
  accessNotes: (StudyItem & { type?: string; level?: string })[];
  /** When the description itself was published. It dates a study that has no date of its own. */
  documentDates: StudyItem[];
}

export const STUDY_FIELD_NAMES = Object.keys(STUDY_FIELDS) as StudyField[];

export function study(known: Partial<Study>): Study {
  const fields = STUDY_FIELD_NAMES.map((field) => [field, known[field] ?? []]);
  return Object.fromEntries(fields) as Study;
}
