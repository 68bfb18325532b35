import type { Context } from '../loaders/context.js';
import { SheafError } from '../model/errors.js';
import type { RecordFilter } from '../model/filter.js';
import { distinct } from '../model/lists.js';
import { bareIdentifier } from '../model/repository.js';
import { DAY, hasTimeOfDay, parseTime, type Seconds } from '../model/time.js';
import { MAX_IDENTIFIERS, type RecordFilter as FilterInput } from '../schema/record-filter.js';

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

/** Checks a `RecordFilter` argument and puts it in the store's terms. Null means absent. */
export async function toFilter(
  given: FilterInput | null | undefined,
  { catalogue, repository }: Context,
): Promise<RecordFilter> {
  const input = given ?? {};
  const [from, until] = [bound('from', input), bound('until', input)];
  if (from !== undefined && until !== undefined && from > until) {
    throw new SheafError('BAD_INPUT', '`filter.from` is later than `filter.until`.');
  }
  const ids = input.identifiers?.map((identifier) => bareIdentifier(identifier, repository));
  if (ids && ids.length > MAX_IDENTIFIERS) {
    throw new SheafError(
      'BAD_INPUT',
      `\`filter.identifiers\` has ${ids.length} items, and the limit is ${MAX_IDENTIFIERS}.`,
    );
  }
  return {
    deleted: input.deleted ?? 'EXCLUDE',
    set: typeof input.set === 'string' ? await catalogue.selectSet(input.set) : undefined,
    source: input.source ?? undefined,
    format: input.format ?? undefined,
    ids: ids && distinct(ids),
    from,
    until,
  };
}
