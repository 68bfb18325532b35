import { BadQuery, compare, compileFilter, isJson, valuesAt, type Json } from './docstore-query.js';

const KEY = '_aggregator_identifier';
const DATES = ['created', 'updated', 'deleted'];

const BODY_KEYS: Record<string, string[]> = {
  select: ['_filter', 'fields', 'skip', 'limit', 'sort_by', 'sort_order'],
  count: ['_filter'],
  distinct: ['_filter', 'fieldname'],
};

/** Milliseconds that a study's dates have but never show. Two of the fixtures tie even in these. */
const HIDDEN: Record<string, number> = {
  '83d8ec04': 100,
  e158a5c9: 400,
  '99be48d6': 400,
  d61bf733: 900,
};

function stored(study: Json): Json {
  if (!isJson(study._metadata)) return study;
  const hidden = HIDDEN[String(study[KEY]).slice(0, 8)] ?? 250;
  const _metadata = { ...study._metadata };
  for (const name of DATES) {
    const time = typeof _metadata[name] === 'string' ? Date.parse(_metadata[name]) : NaN;
    if (!Number.isNaN(time)) _metadata[name] = new Date(time % 1000 ? time : time + hidden);
  }
  return { ...study, _metadata };
}

function shown(study: Json, fields?: string[]): string {
  const names = fields ? ['_id', ...fields] : Object.keys(study);
  const view = Object.fromEntries(names.map((name) => [name, study[name]]));
  if (isJson(view._metadata)) {
    const entries = Object.entries(view._metadata).map(([name, value]) => [
      name,
      value instanceof Date ? `${value.toISOString().slice(0, 19)}Z` : value,
    ]);
    view._metadata = Object.fromEntries(entries);
  }
  return JSON.stringify(view);
}

/** The `studies` collection, with an index on `_aggregator_identifier`. */
export class Collection {
  private readonly studies: Json[];
  private queries = 0;

  constructor(studies: Iterable<Json>) {
    this.studies = Array.from(studies, stored).sort((a, b) => compare(a[KEY], b[KEY]));
  }

  /** Inserts, or replaces the study with the same identifier. Its dates are taken as given. */
  put(study: Json): void {
    const at = this.firstFrom(study[KEY]);
    const isThere = study[KEY] !== undefined && this.studies[at]?.[KEY] === study[KEY];
    this.studies.splice(at, Number(isThere), stored(study));
  }

  /** As the DocStore's replace: sets the fields given, and `updated` to now. */
  update(id: string, changes: Json = {}): void {
    this.change(id, changes, { updated: new Date(), deleted: null, status: 'created' });
  }

  softDelete(id: string): void {
    this.change(id, {}, { updated: new Date(), deleted: new Date(), status: 'deleted' });
  }

  /** The JSON objects of the reply. */
  query(type: string, body: unknown): string[] {
    const allowed = BODY_KEYS[type];
    if (!allowed) throw new BadQuery(`invalid query_type ${type}`);
    if (!isJson(body)) throw new BadQuery('the body must be an object');
    for (const [key, value] of Object.entries(body)) {
      if (!allowed.includes(key) || value === null) throw new BadQuery(`invalid key ${key}`);
    }
    if (type === 'select') return this.select(body);
    const found = this.find(body._filter);
    if (type === 'count') return [JSON.stringify({ count: found.length })];
    const { fieldname } = body;
    if (typeof fieldname !== 'string') throw new BadQuery('fieldname is required');
    const values = new Set(found.flatMap((study) => valuesAt(study, fieldname.split('.'))));
    values.delete(undefined);
    return [JSON.stringify({ [fieldname]: this.disorder([...values]) })];
  }

  private select(body: Json): string[] {
    const { _filter, fields, skip = 0, limit = 0, sort_by, sort_order = 1 } = body;
    if (!Number.isInteger(skip) || !Number.isInteger(limit)) throw new BadQuery('not an integer');
    if (fields !== undefined && !Array.isArray(fields)) throw new BadQuery('invalid fields');
    if (sort_order !== 1 && sort_order !== -1) throw new BadQuery('invalid sort_order');
    if (sort_by !== undefined && typeof sort_by !== 'string') throw new BadQuery('invalid sort_by');
    const end = limit ? Number(skip) + Number(limit) : Infinity;
    const isIndexed = sort_by === KEY && sort_order === 1;
    let found = isIndexed ? this.find(_filter, end) : this.disorder(this.find(_filter));
    if (sort_by !== undefined && !isIndexed) {
      found = found
        .map((study) => ({ study, value: valuesAt(study, sort_by.split('.'))[0] }))
        .sort((a, b) => sort_order * compare(a.value, b.value))
        .map(({ study }) => study);
    }
    return found.slice(Number(skip), end).map((study) => shown(study, fields));
  }

  private find(filter: unknown = {}, most = Infinity): Json[] {
    const matches = compileFilter(filter);
    const range = (filter as Json)[KEY];
    const bounds =
      isJson(range) && Array.isArray(range.$in) ? range.$in.toSorted(compare) : undefined;
    const lowest = bounds ? bounds[0] : isJson(range) ? range.$gt : range;
    const stop = bounds ? this.firstFrom(bounds.at(-1)) + 1 : Infinity;
    const found: Json[] = [];
    for (let at = this.firstFrom(lowest); at < stop && found.length < most; at++) {
      const study = this.studies[at];
      if (!study) break;
      if (matches(study)) found.push(study);
    }
    return found;
  }

  /** Where no order is promised, two queries in a row give opposite ones. */
  private disorder<Item>(items: Item[]): Item[] {
    return this.queries++ % 2 ? items.reverse() : items;
  }

  private firstFrom(key: unknown): number {
    let [low, high] = [0, this.studies.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(this.studies[middle]?.[KEY], key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private change(id: string, changes: Json, metadata: Json): void {
    const at = this.firstFrom(id);
    const old = this.studies[at];
    if (old?.[KEY] !== id) throw new Error(`no study ${id}`);
    this.studies[at] = {
      ...old,
      ...changes,
      _metadata: { ...(old._metadata as Json), ...metadata },
    };
  }
}
