import type { Content } from '../content.js';
import { WITHHELD } from '../withhold.js';

// A selector or a rule can spell an address in endless ways, so no search would find them all.
// Instead the record is read once more with the withheld addresses taken out beforehand. A value
// that does not come out of that reading too was made from one of them.

const isObject = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null;

/** Media are compared by address alone, since their rights and groups differ between the readings. */
const keyOf = (item: unknown): string =>
  JSON.stringify(isObject(item) && 'group' in item ? item.url : item);

function shared(data: unknown, references: unknown[]): unknown {
  if (Array.isArray(data)) {
    const known = new Set(references.flat().map(keyOf));
    return data.filter((item) => known.has(keyOf(item)));
  }
  if (!isObject(data)) return references.includes(data) ? data : undefined;
  const inside = (name: string): unknown[] => references.filter(isObject).map((each) => each[name]);
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, shared(value, inside(name))]),
  );
}

/** The content with only those values that one of the references has in the same place. */
export function withoutDerivedValues(content: Content, references: Content[]): Content {
  if (content.kind === 'study') return content;
  const kept = shared(content, references) as typeof content;
  if (kept.description.titles.length === 0) kept.description.titles = [{ value: WITHHELD }];
  return kept;
}
