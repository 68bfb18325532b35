import type { Content } from '../content.js';
import type { Field } from '../fields.js';
import { distinct, gather, groupBy } from '../lists.js';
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

/** What one rule makes of each value that it changes. */
type Table = Map<string | undefined, string[]>;

/** By a list's name. The changes of one rule are made together, so that a map can swap two values. */
function tablesFor(lists: Lists, changes: Change[]): Map<string, Table[]> {
  const tablesOf = (name: string): Table[] => {
    const own = changes.filter(({ field }) => lists[field]?.includes(name));
    return Array.from(
      groupBy(own, ({ rule }) => rule).values(),
      (together) => new Map(together.map(({ before, after }) => [before, after])),
    );
  };
  const names = distinct(gather(changes, ({ field }) => lists[field] ?? []));
  return new Map(names.map((name) => [name, tablesOf(name)]));
}

function changedItems(items: Item[], tables: Table[]): Item[] {
  let result = items;
  for (const table of tables) {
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

function changedLists<Data extends object>(data: Data, tables: Map<string, Table[]>): Data {
  const result = { ...data } as Record<string, unknown>;
  for (const [name, own] of tables) {
    const items = result[name];
    if (Array.isArray(items)) result[name] = changedItems(items as Item[], own);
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
    return { ...content, unit: changedLists(content.unit, tablesFor(IN_UNIT, changes)) };
  }
  if (content.kind === 'museum-object') {
    const tables = tablesFor(IN_OBJECT, changes);
    const events = content.object.events.map((event) => changedLists(event, tables));
    return { ...content, object: changedLists({ ...content.object, events }, tables) };
  }
  return {
    ...content,
    description: changedLists(content.description, tablesFor(IN_DESCRIPTION, changes)),
  };
}
