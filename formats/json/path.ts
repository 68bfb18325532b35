// JSONPath (RFC 9535).
import type * as JsonP3 from 'json-p3';
import { messageOf } from '../../model/errors.js';
import { lazyRequire } from '../../model/lazy-require.js';
import { nearest } from '../../model/nearest.js';
import { memoize } from '../../model/memoize.js';
import { placeOfSelector, selectorsOf, type SourceSettings } from '../../model/source.js';
import { isObject, JSON_LIMITS, type Json } from './parse.js';

/** Loaded on first use, since most commands meet no JSON. */
const jsonP3 = lazyRequire('json-p3') as () => typeof JsonP3;

type Query = JsonP3.JSONPathQuery;
type Segment = Query['segments'][number];

/** One key alone, such as `title`, is short for `$['title']`. */
const ONE_KEY = /^[\p{L}\p{N}_:@ -]+$/u;

const compile = memoize((selector: string): Query => {
  const environment = new (jsonP3().JSONPathEnvironment)({
    maxRecursionDepth: JSON_LIMITS.depth + 2,
  });
  return environment.compile(ONE_KEY.test(selector) ? `$['${selector}']` : selector);
});

const valuesBy = (query: Query, value: Json): Json[] =>
  Array.from(query.lazyQuery(value), (node) => node.value as Json);

export const select = (selector: string, value: Json): Json[] => valuesBy(compile(selector), value);

/** The message for the first of a source's selectors that is no JSONPath. */
export function badSelector(settings: SourceSettings): string | undefined {
  const { records = '$', next = '$' } = settings;
  for (const selector of [records, next, ...selectorsOf(settings)]) {
    try {
      compile(selector);
    } catch (error) {
      const cause = selector.startsWith('$') ? messageOf(error) : `did you mean $.${selector}?`;
      return `${placeOfSelector(settings, selector)}"${selector}" is not a JSONPath: ${cause}`;
    }
  }
  return undefined;
}

/** The selector of a segment that has only one, and looks only one level down. */
function onlySelector(segment: Segment | undefined): Segment['selectors'][number] | undefined {
  if (segment?.selectors.length !== 1 || segment.toString().startsWith('..')) return undefined;
  return segment.selectors[0];
}

function keyOf(segment: Segment | undefined): string | undefined {
  const selector = onlySelector(segment);
  return selector instanceof jsonP3().jsonpath.selectors.NameSelector ? selector.name : undefined;
}

/** The key of the record itself that a selector starts with. */
export const firstKeyOf = (selector: string): string | undefined =>
  keyOf(compile(selector).segments[0]);

/** For a selector that finds nothing in these values: the key that was probably meant. */
export function meantKey(selector: string, values: Json[]): string | undefined {
  const { environment, segments } = compile(selector);
  let found = values;
  for (const segment of segments) {
    const step = new (jsonP3().JSONPathQuery)(environment, [segment]);
    const inner = found.flatMap((value) => valuesBy(step, value));
    const key = keyOf(segment);
    if (inner.length === 0 && key !== undefined) {
      return nearest(key, [...new Set(found.filter(isObject).flatMap(Object.keys))]);
    }
    found = inner;
  }
  return undefined;
}

/** How the records of a document can be found without holding all of it. */
export interface RecordsPlan {
  /** The keys that lead from the top to the value that holds the records. */
  keys: string[];
  /**
   * What is read at a time: each of its `items` if it is an array and otherwise all of it, each of
   * the `members` of an array or an object, or the `whole` value.
   */
  unit: 'items' | 'members' | 'whole';
  /** Gives the records in one unit. Without it, a unit is a record. */
  recordsIn?: (unit: Json) => Json[];
}

export function planFor(records = '$'): RecordsPlan {
  const { environment, segments } = compile(records);
  const { FilterSelector, WildcardSelector } = jsonP3().jsonpath.selectors;
  // A filter that mentions `$` needs the whole document.
  const looksAtTop = /\$\s*[.[]/.test(records.slice(1));
  const keys: string[] = [];
  for (const segment of looksAtTop ? [] : segments) {
    const key = keyOf(segment);
    if (key === undefined) break;
    keys.push(key);
  }
  const rest = segments.slice(keys.length);
  if (rest.length === 0) return { keys, unit: 'items' };
  const first = looksAtTop ? undefined : onlySelector(rest[0]);
  if (first instanceof WildcardSelector && rest.length === 1) return { keys, unit: 'members' };
  const query = new (jsonP3().JSONPathQuery)(environment, rest);
  return first instanceof WildcardSelector || first instanceof FilterSelector
    ? { keys, unit: 'members', recordsIn: (member) => valuesBy(query, [member]).flat() }
    : { keys, unit: 'whole', recordsIn: (whole) => valuesBy(query, whole).flat() };
}
