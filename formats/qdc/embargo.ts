import type { Description } from '../../model/description.js';
import { isDefined } from '../../model/lists.js';
import type { Claim } from '../../model/rights/claims.js';
import { periodOf } from '../../model/rights/validity.js';
import { latestOf, type Seconds } from '../../model/time.js';
import { nameOf, type Field } from './field.js';

const EMBARGOED = 'info:eu-repo/semantics/embargoedAccess';

/** DSpace leaves it to each repository to name these fields: `embargo.terms`, `date.embargoEnd`… */
export const isAboutEmbargo = (field: Field): boolean => nameOf(field).includes('embargo');

const NONE = /^(?:no|none|false|0|n\/a|(?:no|not|without) embargo(?:ed)?|open(?: ?access)?)\.?$/i;
const NO_END = /forever|permanent|indefinite/i;
const DAY = /\b\d{4}-\d\d-\d\d\b/g;

/** The date that a text is or, in a sentence, the last day that it names as its end. */
function endIn(text: string): Seconds | undefined {
  const named = /\b(?:until|till|to|lift|end|expir)/i.test(text)
    ? text.match(DAY)?.at(-1)
    : undefined;
  return (periodOf(text) ?? periodOf(named ?? ''))?.[0];
}

/** An embargo in the partner's own words. It ends at `until`, or never. */
export function embargoClaim(text: string, until?: Seconds): Claim {
  // With dates of its own it does not end with any other embargo of the record.
  return { text, uri: EMBARGOED, restrictsOnly: true, validity: { text, until } };
}

export interface Embargo {
  end?: Seconds;
  /** For an embargo whose end is not known. */
  claims: Claim[];
}

/** What the fields about an embargo come to. The latest date is its end. */
export function embargoOf(fields: Field[]): Embargo {
  const said = fields.filter((field) => isAboutEmbargo(field) && !NONE.test(field.value));
  const ends = said
    .filter((field) => !/start|begin|from/.test(nameOf(field)))
    .map(({ value }) => endIn(value))
    .filter(isDefined);
  const lasting = said.filter(({ value }) => ends.length === 0 || NO_END.test(value));
  return { end: latestOf(ends), claims: lasting.map(({ value }) => embargoClaim(value)) };
}

/**
 * The date `Available` ends an embargo, unless it only repeats the day of deposit. That day is
 * `Accessioned` in DSpace, and `Accepted` in OpenAIRE.
 */
export function withoutDayOfDeposit(found: Description): Description {
  const deposits = found.dates.filter(({ type }) => type === 'Accessioned' || type === 'Accepted');
  const days = new Set(deposits.map(({ value }) => value.slice(0, 10)));
  const dates = found.dates.filter(
    ({ type, value }) => type !== 'Available' || !days.has(value.slice(0, 10)),
  );
  return { ...found, dates };
}
