import type { Context } from '../loaders/context.js';
import { SheafError } from '../model/errors.js';
import { distinct } from '../model/lists.js';
import { bareIdentifier } from '../model/repository.js';
import { BODY_FACETS, facetKey } from '../search/facets.js';
import { parseText } from '../search/text.js';
import type { Condition, SearchFilter } from '../search/query.js';
import { DAY, hasTimeOfDay, parseTime, type Seconds } from '../model/time.js';
import { MAX_LIST_LENGTH, type RecordFilter as FilterInput } from '../schema/record-filter.js';

function bound(name: 'from' | 'until', input: FilterInput): Seconds | undefined {
  const text = input[name] ?? undefined;
  if (text === undefined) return undefined;
  const time = parseTime(text);
  if (time === undefined) {
    throw new SheafError(
      'BAD_INPUT',
      `\`filter.${name}\` must be a day or a time, such as 2024-05-01 or 2024-05-01T12:00:00Z, not "${text.slice(0, 40)}".`,
    );
  }
  return name === 'until' && !hasTimeOfDay(text) ? time + DAY - 1 : time;
}

/** The filter's lists of values. `has` and `lacks` ask for `field`, and `text` for `textLanguage`. */
const FACET_FIELDS = [
  'sources',
  ...BODY_FACETS.filter((facet) => facet !== 'field' && facet !== 'textLanguage'),
] as const;

function checkLength(name: string, items: unknown[]): void {
  if (items.length <= MAX_LIST_LENGTH) return;
  throw new SheafError(
    'BAD_INPUT',
    `\`filter.${name}\` has ${items.length} items, and the limit is ${MAX_LIST_LENGTH}.`,
  );
}

/** An empty list is a facet with nothing ticked, so it is no condition. */
function conditionsOf(input: FilterInput): Condition[] {
  const conditions: Condition[] = distinct(input.has ?? []).map((key) => ({
    facet: 'field',
    keys: [key],
  }));
  if (input.lacks?.length)
    conditions.push({ facet: 'field', keys: distinct(input.lacks), not: true });
  for (const name of FACET_FIELDS) {
    const facet = name === 'sources' ? 'source' : name;
    const values = input[name] ?? [];
    checkLength(name, values);
    const keys = values.map((value) => (value === null ? null : facetKey(facet, String(value))));
    if (keys.length > 0) conditions.push({ facet, keys });
  }
  return conditions;
}

function yearsOf({ yearFrom, yearTo }: FilterInput): SearchFilter['years'] {
  const [from, to] = [yearFrom ?? undefined, yearTo ?? undefined];
  if (from !== undefined && to !== undefined && from > to) {
    throw new SheafError('BAD_INPUT', '`filter.yearFrom` is later than `filter.yearTo`.');
  }
  return (from ?? to) === undefined ? undefined : { from, to };
}

/** Checks a `RecordFilter` argument and puts it in the store's terms. Null means absent. */
export async function toFilter(
  given: FilterInput | null | undefined,
  { catalogue, repository }: Context,
): Promise<SearchFilter> {
  const input = given ?? {};
  const [from, until] = [bound('from', input), bound('until', input)];
  if (from !== undefined && until !== undefined && from > until) {
    throw new SheafError('BAD_INPUT', '`filter.from` is later than `filter.until`.');
  }
  const ids = input.identifiers?.map((identifier) => bareIdentifier(identifier, repository));
  checkLength('identifiers', ids ?? []);
  return {
    deleted: input.deleted ?? 'EXCLUDE',
    set: typeof input.set === 'string' ? await catalogue.selectSet(input.set) : undefined,
    source: input.source ?? undefined,
    format: input.format ?? undefined,
    ids: ids && distinct(ids),
    from,
    until,
    text: parseText(input.text ?? ''),
    typedText: input.text ?? undefined,
    conditions: conditionsOf(input),
    years: yearsOf(input),
    topLevel: input.topLevel ?? undefined,
    withinId:
      typeof input.within === 'string' ? bareIdentifier(input.within, repository) : undefined,
  };
}
