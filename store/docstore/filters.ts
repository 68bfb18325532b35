import type { RecordFilter } from '../../model/filter.js';
import { compareText, distinct } from '../../model/lists.js';
import { OPENAIRE_IDENTIFIER_TYPES } from '../../model/openaire.js';
import type { Header } from '../../model/record.js';
import { SET_SPEC_PART } from '../../model/set-spec.js';
import { currentTime, DAY, formatTime, LAST_SECOND, type Seconds } from '../../model/time.js';
import type { JsonObject } from '../../formats/docstore/document.js';
import { HEADER_FIELDS, studyWriters } from './records.js';
import type { Branch } from './scan.js';

export const LANGUAGE = 'study_titles.language';
export const LIVE = { '_metadata.status': { $ne: 'deleted' } };
export const DELETED = { '_metadata.status': 'deleted' };
const OPENAIRE = { 'identifiers.agency': { $in: OPENAIRE_IDENTIFIER_TYPES } };

/** As separate dotted paths, the two conditions could be met by different items. */
export function directlyFrom(baseUrls: readonly string[], identifiers?: string[]): JsonObject {
  const base_url = baseUrls.length === 1 ? baseUrls[0] : { $in: baseUrls };
  return {
    _provenance: {
      $elemMatch: {
        base_url,
        direct: true,
        ...(identifiers && { identifier: { $in: identifiers } }),
      },
    },
  };
}

/** What a filter asks for, apart from dates and deletion. */
interface Selection {
  conditions: JsonObject;
  /** Sorted, with no repeats. */
  ids?: readonly string[];
}

function within(some: readonly string[] | undefined, others: string[]): string[] {
  const allowed = some && new Set(some);
  return allowed ? others.filter((each) => allowed.has(each)) : others;
}

function isOffered(format: string | undefined, isOpenaire: boolean): boolean {
  return format === undefined || studyWriters(isOpenaire).some(({ prefix }) => prefix === format);
}

function needsOpenaire({ set, format }: Pick<RecordFilter, 'set' | 'format'>): boolean {
  return set?.by === 'openaire' || !isOffered(format, false);
}

/** Undefined when nothing can match, which takes no request to know. */
export async function selectionOf(
  { set, source, format, ids: given, from = 0, until = LAST_SECOND }: RecordFilter,
  urlsOf: (sources: string[]) => Promise<string[]>,
): Promise<Selection | undefined> {
  if (Math.max(from, 0) > Math.min(until, LAST_SECOND)) return undefined;
  const conditions: JsonObject = {};

  if (!isOffered(format, true)) return undefined;
  if (needsOpenaire({ set, format })) Object.assign(conditions, OPENAIRE);

  if (set?.by === 'language') {
    if (set.language !== undefined && !SET_SPEC_PART.test(set.language)) return undefined;
    conditions[LANGUAGE] = set.language ?? { $gt: '' };
  }

  let baseUrls: string[] | undefined;
  if (set?.by === 'origin') baseUrls = distinct([...set.baseUrls, ...(await urlsOf(set.sources))]);
  if (source !== undefined) baseUrls = within(baseUrls, await urlsOf([source]));
  if (baseUrls) Object.assign(conditions, directlyFrom(baseUrls));

  let ids = set?.by === 'identifiers' ? set.ids : undefined;
  if (given) ids = within(ids, distinct(given)).sort(compareText);
  return baseUrls?.length === 0 || ids?.length === 0 ? undefined : { conditions, ids };
}

/** Dates are stored with milliseconds, so "until T" is "before T plus one second". */
export function between(from: Seconds | undefined, until?: Seconds): JsonObject {
  const date = (time: Seconds): JsonObject => ({ $isodate: formatTime(Math.max(time, 0)) });
  const hasEnd = until !== undefined && until < LAST_SECOND;
  return {
    ...((from !== undefined || !hasEnd) && { $gte: date(from ?? 0) }),
    ...(hasEnd && { $lt: date(until + 1) }),
  };
}

const STATUS = { EXCLUDE: LIVE, INCLUDE: {}, ONLY: DELETED };

/**
 * Filters with no study in common, that together select by the datestamp that a header shows:
 * `updated` for a live study and `deleted` for a deleted one. They are separate because dates
 * inside `$or` are not known to work.
 */
export function partsOf({ deleted, from, until }: RecordFilter): JsonObject[] {
  if (from === undefined && until === undefined) return [STATUS[deleted]];
  const range = between(from, until);
  return [
    ...(deleted === 'ONLY' ? [] : [{ ...LIVE, '_metadata.updated': range }]),
    ...(deleted === 'EXCLUDE' ? [] : [{ ...DELETED, '_metadata.deleted': range }]),
  ];
}

/**
 * The queries for one round of a list. They select a little too much, so that a deleted study with
 * no date of deletion is found too, and `isSelected` must follow.
 *
 * A full harvest has an `until` as well: the moment that it began. That leaves out so few studies
 * that the first round goes without dates, and so takes one request and meets malformed documents.
 * Should it fall short, the rest is selected by `updated`, which a deletion sets too.
 */
export function branchesOf(
  { deleted, from, until }: RecordFilter,
  fields: readonly string[],
  round: number,
): Branch[] {
  const isFull = from === undefined && (until === undefined || until > currentTime() - DAY);
  if (isFull && (round === 0 || until === undefined)) return [{ filter: STATUS[deleted], fields }];
  const range = between(from, until);
  const byUpdate = { filter: { ...STATUS[deleted], '_metadata.updated': range }, fields };
  if (isFull || deleted === 'EXCLUDE') return [byUpdate];
  return [byUpdate, { filter: { ...DELETED, '_metadata.deleted': range }, fields: HEADER_FIELDS }];
}

/** A query only comes close, most of all for a malformed document. The header has the last word. */
export function isSelected(header: Header, filter: RecordFilter): boolean {
  const { datestamp, languages, openaire } = header;
  const { set, from = datestamp, until = datestamp } = filter;
  if (set?.by === 'language' && !languages.some((tag) => tag === (set.language ?? tag)))
    return false;
  return (openaire || !needsOpenaire(filter)) && datestamp >= from && datestamp <= until;
}
