import type { Document } from 'mongodb';
import type { RecordFilter } from '../../model/filter.js';
import type { Key } from '../keys.js';
import { listedIds, TERM, termsOfSet } from '../terms.js';
import { lookup, oneOf, placeOf, type Documents } from './schema.js';
import type { Session } from './session.js';

/** MongoDB merges up to 200 ranges of an index in order. With more, it would sort for each page. */
const MOST_MERGED = 100;

/** Names by number. */
export async function sourceNames(session: Session, ids?: number[]): Promise<Map<number, string>> {
  const filter = { _id: ids && { $in: [...new Set(ids)] } };
  const rows = await session.fields<Documents['sources']>('sources', filter, {
    projection: { name: 1 },
  });
  return new Map(rows.map(({ _id, name }) => [_id, JSON.parse(name) as string]));
}

export const numbersOf = (sources: Map<number, string>, names: readonly unknown[]): number[] =>
  [...sources].filter(([, name]) => names.includes(name)).map(([id]) => id);

/** An expression. In one, text that starts with a dollar would be a field's name. */
export const hasOneOf = (terms: string[]): Document => ({
  $gt: [{ $size: { $setIntersection: ['$terms', { $literal: terms.map(lookup) }] } }, 0],
});

export interface Selection {
  match: Document;
  hint: string;
  /** Set when it selects this term's members, and tests nothing else but dates and deletion. */
  term?: string;
}

/** A filter as a query that reads one range of the index for each term. */
export async function select(
  session: Session,
  filter: RecordFilter,
  after?: Key,
): Promise<Selection> {
  const { set, source, from, until } = filter;
  const needsSources = source !== undefined || set?.by === 'origin';
  const sources = needsSources ? await sourceNames(session) : new Map<number, string>();
  const inSet = termsOfSet(set, (names) => numbersOf(sources, names));
  const sourceIds = source === undefined ? undefined : numbersOf(sources, [source]);
  const formatTerm = filter.format === undefined ? TERM.all : TERM.format(filter.format);
  const format = formatTerm === TERM.all ? undefined : filter.format;
  const ids = listedIds(filter);

  const isSetLeading = inSet !== undefined && inSet.length <= MOST_MERGED;
  const leading = isSetLeading ? inSet : (sourceIds?.map(TERM.source) ?? [formatTerm]);
  // Numbers start at 1, so nothing is at a second's very start.
  const bounds = [placeOf(from ?? -Infinity, 0), after ? placeOf(...after) : ''];
  const match: Document = {
    id: ids && oneOf(ids),
    terms: oneOf(leading),
    place: { $gt: bounds.sort().at(-1), $lte: placeOf(until ?? Infinity, Infinity) },
    source: sourceIds && { $in: sourceIds },
    // Where the term says as much, leaving this out lets the index alone answer.
    formats: leading.includes(formatTerm) ? undefined : format,
    $expr: inSet && !isSetLeading ? hasOneOf(inSet) : undefined,
  };
  // A record is deleted in a format that it has lost.
  if (filter.deleted === 'EXCLUDE') {
    Object.assign(match, { deleted: false }, format !== undefined && { lost: { $ne: format } });
  } else if (filter.deleted === 'ONLY') {
    match.$or = [{ deleted: true }, ...(format === undefined ? [] : [{ lost: format }])];
  }
  const conditions = [inSet, sourceIds, format].filter((each) => each !== undefined);
  const isOneTerm = !ids && conditions.length <= 1 && leading.length === 1 && !match.$expr;
  return { match, hint: ids ? 'id' : 'terms', term: isOneTerm ? leading[0] : undefined };
}

/** A whole list is counted from its term's tally, less the few that are later than its end. */
export async function countSelected(
  session: Session,
  filter: RecordFilter,
  maxTimeMS?: number,
): Promise<number> {
  const { match, hint, term } = await select(session, filter);
  if (term === undefined || filter.from !== undefined) {
    return session.count('records', match, { hint, maxTimeMS });
  }
  const [tally] = await session.fields<Documents['terms']>('terms', { _id: lookup(term) });
  const { total, live } = tally ?? { total: 0, live: 0 };
  const all = { INCLUDE: total, EXCLUDE: live, ONLY: total - live }[filter.deleted];
  if (filter.until === undefined) return all;
  const later = { ...match, place: { $gt: placeOf(filter.until, Infinity) } };
  return all - (await session.count('records', later, { hint, maxTimeMS }));
}
