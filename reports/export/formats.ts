import type { Context } from '../../loaders/context.js';
import { servedIdentifier } from '../../model/repository.js';
import { qualifiedName } from '../../model/values/names.js';
import { facetValues } from '../../search/facets.js';
import type { RecordView } from '../../resolvers/record-view.js';
import { enumName } from '../../schema/enum-members.js';
import { BYTE_ORDER_MARK, csvLine, type Cell } from './csv.js';

export interface ExportFormat {
  start: string;
  line(record: RecordView, context: Context): string;
}

const FACTS = [
  'identifier',
  'datestamp',
  'deleted',
  'source',
  'sourceIdentifier',
  'kind',
  'title',
  'year',
  'language',
  'descriptionLanguage',
  'access',
  'rights',
  'sets',
  'parent',
] as const;

/** A CSV cell has the `value` of each item, with any qualifier, or its `url`. */
const LISTS = [
  'titles',
  'creators',
  'contributors',
  'subjects',
  'abstracts',
  'publishers',
  'dates',
  'places',
  'types',
  'identifiers',
  'links',
  'media',
] as const;

/** Last in CSV, so that the columns before them keep their places. */
const CLEAN_VALUES = ['resourceType', 'dataProvider', 'landingPage', 'thumbnail'] as const;

const DETAILS = [
  'forms',
  'languages',
  'relations',
  'rightsNotes',
  'provenance',
  'study',
  'museumObject',
  'archivalUnit',
] as const;

function factsOf(record: RecordView, context: Context): Record<(typeof FACTS)[number], Cell> {
  const { identifier, datestamp, deleted, sourceIdentifier, kind, access, stored } = record;
  const values = stored.body && facetValues(stored.body);
  return {
    identifier,
    datestamp,
    deleted,
    source: record.sourceName,
    sourceIdentifier,
    kind: kind && enumName(kind),
    title: record.titles[0]?.value,
    year: record.year,
    language: values?.language,
    descriptionLanguage: values?.descriptionLanguage,
    access,
    rights: record.rights?.uri,
    sets: context.catalogue.setsOf(stored).map(({ spec }) => spec),
    parent: stored.parentId && servedIdentifier(stored.parentId, context.repository),
  };
}

const csv: ExportFormat = {
  start: BYTE_ORDER_MARK + csvLine([...FACTS, ...LISTS, ...CLEAN_VALUES]),
  line(record, context) {
    const facts = factsOf(record, context);
    return csvLine([
      ...FACTS.map((name) => facts[name]),
      ...LISTS.map((name) =>
        record[name].map((item) => ('url' in item ? item.url : qualifiedName(item))),
      ),
      ...CLEAN_VALUES.map((name) => record[name]),
    ]);
  },
};

const jsonl: ExportFormat = {
  start: '',
  line(record, context) {
    const object: Record<string, unknown> = factsOf(record, context);
    for (const name of CLEAN_VALUES) object[name] = record[name];
    if (!record.deleted) for (const name of [...LISTS, ...DETAILS]) object[name] = record[name];
    const { dataset } = record;
    object.dataset = dataset && {
      resourceTypeGeneral: dataset.resourceTypeGeneral,
      version: dataset.version,
    };
    // Some readers end a line at these three.
    const json = JSON.stringify(object).replace(
      /[\x85\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    return `${json}\n`;
  },
};

export const EXPORT_FORMATS = { csv, jsonl };
