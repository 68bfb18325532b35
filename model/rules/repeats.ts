import type { Content } from '../content.js';
import type { Field } from '../fields.js';
import { groupBy } from '../lists.js';
import type { Change } from './rule.js';

// A record has some values twice: a maker is also an event's actor, and Dublin Core's link is also
// an identifier. A name that a rule drops or corrects must not stay in the other place.

type Lists = Partial<Record<Field, string[]>>;

const IN_OBJECT: Lists = {
  creators: ['actors'],
  contributors: ['actors'],
  subjects: ['classifications', 'cultures', 'periods'],
  abstracts: ['inscriptions'],
  publishers: ['repositories'],
  dataProvider: ['repositories'],
  dates: ['dates'],
  places: ['places'],
  types: ['classifications'],
  forms: ['materials'],
  identifiers: ['recordIds', 'inventoryNumbers'],
};

const IN_UNIT: Lists = { identifiers: ['unitIds'], abstracts: ['history', 'arrangement'] };

const IN_DESCRIPTION: Lists = {
  identifiers: ['links'],
  links: ['identifiers'],
  landingPage: ['identifiers'],
  thumbnail: ['identifiers', 'relations'],
  media: ['identifiers'],
};

type Item = string | { value?: string; url?: string };

function changedItems(items: Item[], changes: Change[]): Item[] {
  let result = items;
  // The changes of one rule are made together, so that a map which swaps two values does so.
  for (const together of groupBy(changes, ({ rule }) => String(rule)).values()) {
    const table = new Map(together.map(({ before, after }) => [before, after]));
    result = result.flatMap((item): Item[] => {
      if (typeof item === 'string') return table.get(item) ?? [item];
      const after = table.get(item.url ?? item.value);
      if (!after) return [item];
      if (item.url === undefined) return after.map((value) => ({ ...item, value }));
      return after.filter((url) => /^https?:\/\//i.test(url)).map((url) => ({ ...item, url }));
    });
  }
  return result;
}

function changedLists<Data extends object>(data: Data, lists: Lists, changes: Change[]): Data {
  const result = { ...data } as Record<string, unknown>;
  for (const [name, items] of Object.entries(result)) {
    const own = changes.filter(({ field }) => lists[field]?.includes(name));
    if (own.length > 0 && Array.isArray(items)) result[name] = changedItems(items as Item[], own);
  }
  return result as Data;
}

/** Makes the same changes wherever the record repeats a changed value. */
export function withChangedRepeats(
  content: Exclude<Content, { kind: 'study' }>,
  changes: Change[],
): Content {
  if (changes.length === 0) return content;
  if (content.kind === 'archival-unit') {
    return { ...content, unit: changedLists(content.unit, IN_UNIT, changes) };
  }
  if (content.kind === 'museum-object') {
    const events = content.object.events.map((event) => changedLists(event, IN_OBJECT, changes));
    return { ...content, object: changedLists({ ...content.object, events }, IN_OBJECT, changes) };
  }
  return { ...content, description: changedLists(content.description, IN_DESCRIPTION, changes) };
}
