import type { Agent } from '../../model/description.js';
import { qualifiedName } from '../../model/values/names.js';
import { BYTE_ORDER_MARK, csvLine, type Cell } from './csv.js';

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

export type Facts = Record<(typeof FACTS)[number], Cell>;

/** A record's other fields, as the GraphQL API gives them. */
type Fields = Record<(typeof LISTS)[number], readonly (Agent | { url: string })[]> &
  Record<(typeof CLEAN_VALUES)[number], Cell> &
  Record<(typeof DETAILS)[number], unknown> & {
    dataset?: { resourceTypeGeneral?: string; version?: string };
  };

interface ExportFormat {
  start: string;
  line(facts: Facts, record: Fields): string;
}

const csv: ExportFormat = {
  start: BYTE_ORDER_MARK + csvLine([...FACTS, ...LISTS, ...CLEAN_VALUES]),
  line(facts, record) {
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
  line(facts, record) {
    const object: Record<string, unknown> = { ...facts };
    for (const name of CLEAN_VALUES) object[name] = record[name];
    if (!facts.deleted) for (const name of [...LISTS, ...DETAILS]) object[name] = record[name];
    const { dataset } = record;
    object.dataset = dataset && {
      resourceTypeGeneral: dataset.resourceTypeGeneral,
      version: dataset.version,
    };
    // JSON leaves these as they are. Terminals obey the controls, and some readers end a line at the rest.
    const json = JSON.stringify(object).replace(
      /[\x7f-\x9f\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    return `${json}\n`;
  },
};

export const EXPORT_FORMATS = { csv, jsonl };
