import { SheafError } from '../../model/errors.js';
import type { OriginDescription, Provenance } from '../../model/provenance.js';
import { STUDY_FIELD_NAMES, STUDY_FIELDS, type Study, type StudyField } from '../../model/study.js';
import { LAST_SECOND, normaliseTime, parseTime, type Seconds } from '../../model/time.js';

/** A document of the DocStore's `studies` collection. */
export interface StudyDocument {
  /** `_aggregator_identifier`. It is fixed at first insert, and never computed again. */
  id: string;
  datestamp: Seconds;
  deleted: boolean;
  study: Study;
  provenance: Provenance;
  /** That of the direct provenance item, which decides the source set. */
  baseUrl?: string;
  /** `_direct_base_url`, which the publisher gauges count by. Older documents lack it. */
  publisher?: string;
  /** Names of the fields that had the wrong shape, and were read as far as they could be. */
  malformed: string[];
}

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, '_$&').toLowerCase();

/** The DocStore's name for a field: `study_titles` for `studyTitles`. */
export const documentKey = (field: StudyField): string => snakeCase(field);

const singular = (key: string): string => key.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');

/** The DocStore's own name for the value of these is unconfirmed. */
const UNCONFIRMED: StudyField[] = ['dataAccessDescriptions', 'instruments', 'fundingAgencies'];

const LAYOUTS = STUDY_FIELD_NAMES.map((field) => ({
  field,
  key: documentKey(field),
  valueKey: singular(documentKey(field)),
  isConfirmed: !UNCONFIRMED.includes(field),
  attributes: ['language', ...STUDY_FIELDS[field]].map((name) => ({ name, key: snakeCase(name) })),
}));

type Layout = (typeof LAYOUTS)[number];

/** Absent, null and blank are alike. Other text stays as it is, since filters match it exactly. */
function textOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function valueOf(item: JsonObject, layout: Layout): string | undefined {
  if (layout.isConfirmed || layout.valueKey in item) return textOf(item[layout.valueKey]);
  const unrecognised = Object.entries(item).filter(
    ([key, value]) => typeof value === 'string' && !layout.attributes.some((a) => a.key === key),
  );
  return unrecognised.length === 1 ? textOf(unrecognised[0]?.[1]) : undefined;
}

function readItem(item: JsonObject, layout: Layout): Record<string, string | boolean> {
  const value = valueOf(item, layout);
  const read: Record<string, string | boolean> = value === undefined ? {} : { value };
  for (const { name, key } of layout.attributes) {
    const given = item[key];
    const attribute = name === 'included' ? booleanOf(given) : textOf(given);
    if (attribute !== undefined) read[name] = attribute;
  }
  return read;
}

function booleanOf(value: unknown): boolean | undefined {
  return typeof value === 'boolean' ? value : undefined;
}

/** A lone object counts as a list of one, as it does for the DocStore's own filters. */
function itemsOf(document: JsonObject, key: string, malformed: string[]): JsonObject[] {
  const value = document[key];
  if (value === undefined || value === null || value === '') return [];
  if (Array.isArray(value) && value.every(isObject)) return value;
  malformed.push(key);
  return [value].flat().filter(isObject);
}

/** Plain text, or one of MongoDB's spellings: `$date` with text, milliseconds or `$numberLong`. */
export function timeOf(value: unknown): Seconds | undefined {
  const date = isObject(value) ? (value.$date ?? value.$isodate) : value;
  if (typeof date === 'string') return parseTime(date);
  const milliseconds = isObject(date) ? Number(date.$numberLong) : isObject(value) && date;
  if (typeof milliseconds !== 'number') return undefined;
  const time = Math.floor(milliseconds / 1000);
  return time >= 0 && time <= LAST_SECOND ? time : undefined;
}

/** In the protocol's spelling where it can be read, as in a chain that arrives as XML. */
function dateOf(value: unknown): string {
  const text = textOf(value) ?? '';
  return normaliseTime(text) ?? text;
}

function readOrigin(item: JsonObject): OriginDescription {
  return {
    baseUrl: textOf(item.base_url) ?? '',
    identifier: textOf(item.identifier) ?? '',
    datestamp: dateOf(item.datestamp),
    metadataNamespace: textOf(item.metadata_namespace) ?? '',
    harvestDate: dateOf(item.harvest_date),
    altered: item.altered === true,
  };
}

/** The key that lists are sorted and paged by. Any text is one, also text unfit for an identifier. */
export function keyOf(json: unknown): string | undefined {
  const key = isObject(json) ? json._aggregator_identifier : undefined;
  return typeof key === 'string' ? key : undefined;
}

/** Takes what it can from a document of any age. Only an identifier and a date are required. */
export function readStudyDocument(json: unknown): StudyDocument {
  if (!isObject(json)) throw new SheafError('BAD_INPUT', 'a study must be a JSON object');
  const id = textOf(keyOf(json));
  if (id === undefined) {
    throw new SheafError('BAD_INPUT', 'the study has no text in _aggregator_identifier');
  }

  const metadata = isObject(json._metadata) ? json._metadata : {};
  const deleted = metadata.status === 'deleted';
  const stated = timeOf(deleted ? metadata.deleted : metadata.updated);
  const datestamp = stated ?? timeOf(metadata.updated) ?? timeOf(metadata.created);
  if (datestamp === undefined) {
    throw new SheafError('BAD_INPUT', `study ${id} has no readable date in _metadata`);
  }

  const malformed = stated === undefined ? ['_metadata'] : [];
  const fields = LAYOUTS.map((layout) => [
    layout.field,
    itemsOf(json, layout.key, malformed).map((item) => readItem(item, layout)),
  ]);
  const origins = itemsOf(json, '_provenance', malformed);
  return {
    id,
    datestamp,
    deleted,
    study: Object.fromEntries(fields) as Study,
    provenance: origins.map(readOrigin),
    baseUrl: textOf(origins.find((origin) => origin.direct === true)?.base_url),
    publisher: textOf(json._direct_base_url),
    malformed,
  };
}
