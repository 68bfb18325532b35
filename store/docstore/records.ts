import type { FormatWriter, Renderable } from '../../formats/format.js';
import { render, writersFor } from '../../formats/render.js';
import { studyRights } from '../../model/describe-study.js';
import type { Content } from '../../model/content.js';
import { isOpenaireData } from '../../model/openaire.js';
import { publish } from '../../model/publish.js';
import { titleLanguageTags, type Body, type Header, type Rendering } from '../../model/record.js';
import { study, STUDY_FIELD_NAMES, type Study, type StudyField } from '../../model/study.js';
import type { StoredRecord } from '../read-store.js';
import { documentKey, type StudyDocument } from '../../formats/docstore/document.js';
import { KEY } from './scan.js';

const fields = (names: readonly StudyField[]): string[] => [
  KEY,
  '_metadata',
  '_provenance',
  ...names.map(documentKey),
];

const IN_HEADER: StudyField[] = ['studyTitles', 'identifiers'];

export const HEADER_FIELDS = fields(IN_HEADER);
export const ALL_FIELDS = fields(STUDY_FIELD_NAMES);

/** What each format's writer reads. A test holds this to the writers. */
const WRITTEN: Partial<Record<string, StudyField[]>> = {
  oai_dc: [
    'documentUris',
    'studyUris',
    'principalInvestigators',
    'publishers',
    'abstracts',
    'keywords',
    'publicationYears',
    'dataCollectionCopyrights',
    'studyAreaCountries',
  ],
  oai_datacite: [
    'principalInvestigators',
    'distributors',
    'publishers',
    'publicationYears',
    'publicationDates',
    'distributionDates',
    'collectionPeriods',
    'keywords',
    'classifications',
    'grantNumbers',
    'relatedPublications',
    'dataAccess',
    'abstracts',
    'geographicCoverages',
  ],
};

export function fieldsFor(prefix: string): string[] {
  const written = WRITTEN[prefix];
  return written ? fields([...IN_HEADER, ...written]) : ALL_FIELDS;
}

const writersOf = (content: Content): FormatWriter[] => writersFor({ content, withheld: [] });

const writersWith = (identifiers: Study['identifiers']): FormatWriter[] =>
  writersOf({ kind: 'study', study: study({ identifiers }) });

const FOR_ANY_STUDY = writersWith([]);
const FOR_OPENAIRE = writersWith([{ agency: 'DOI' }]);

/** The formats of every study, or of one in `openaire_data`: all that a query can tell apart. */
export const studyWriters = (isOpenaire: boolean): FormatWriter[] =>
  isOpenaire ? FOR_OPENAIRE : FOR_ANY_STUDY;

export type SourceNamer = (baseUrl: string) => string;

export function headerOf(document: StudyDocument, nameOf: SourceNamer): Header {
  const { id, datestamp, deleted, baseUrl } = document;
  const content: Content = { kind: 'study', study: document.study };
  return {
    id,
    datestamp,
    deleted,
    languages: titleLanguageTags(content),
    openaire: isOpenaireData(content),
    source: baseUrl === undefined ? undefined : nameOf(baseUrl),
    baseUrl,
  };
}

/** By the rule that our own stores publish by, so that a copy gives the same output. */
function bodyOf({ study, provenance, deleted, datestamp }: StudyDocument): Body | undefined {
  const content: Content = { kind: 'study', study };
  const holding = {
    sourceName: '',
    provenance,
    deleted,
    read: () => ({ content, rights: studyRights(study) }),
  };
  return publish([holding], [], () => ({}), datestamp).body;
}

function renderingOf(body: Body | undefined, prefix: string): Rendering | undefined {
  if (!body) return undefined;
  const record: Renderable = {
    content: body.content,
    statement: body.tier.statement,
    withheld: [],
  };
  const writer = writersFor(record).find((each) => each.prefix === prefix);
  return writer && render(writer, record, body.provenance);
}

export function renderDocument(document: StudyDocument, prefix: string): Rendering | undefined {
  return renderingOf(bodyOf(document), prefix);
}

export function recordOf(document: StudyDocument, nameOf: SourceNamer): StoredRecord {
  const body = bodyOf(document);
  return {
    ...headerOf(document, nameOf),
    sourceIdentifier: document.provenance[0]?.identifier || undefined,
    formats: writersOf({ kind: 'study', study: document.study }).map(({ prefix }) => prefix),
    body,
    render: (prefix) => renderingOf(body, prefix),
  };
}
