import { describe, titleOf, type Content } from '../../model/content.js';
import { valuesOf } from '../../model/field-values.js';
import { FIELDS, type Field } from '../../model/fields.js';
import type { RunChanges } from '../../model/kept-run.js';
import { distinct } from '../../model/lists.js';
import type { RightsClaims } from '../../model/rights/claims.js';
import { partnerStatements } from '../../model/rights/compare.js';
import { abbreviate } from '../../model/strings.js';

export const MOST_EXAMPLES = 3;
const MOST_VALUES = 5;
const LONGEST_VALUE = 200;
const MOST_TITLES = 20;

const NO_CLAIMS: RightsClaims = { resource: [], other: [], required: false };

/** A reading, or a published body. */
export interface Compared {
  content: Content;
  rights?: RightsClaims;
}

const clipped = (text: string): string => abbreviate(text, LONGEST_VALUE);

/** The first few values, from just before the first that the other version has not in its place. */
function excerpt(values: string[], others: string[]): string[] {
  const at = values.findIndex((value, index) => value !== others[index]);
  const start = Math.max(0, (at < 0 ? values.length : at) - MOST_VALUES + 2);
  const shown = values.slice(start, start + MOST_VALUES).map(clipped);
  return [
    ...(start > 0 ? ['…'] : []),
    ...shown,
    ...(start + MOST_VALUES < values.length ? ['…'] : []),
  ];
}

function fieldsOf({ content, rights = NO_CLAIMS }: Compared): (field: Field) => string[] {
  const description = describe(content);
  return (field) => {
    const values = valuesOf({ description, rights }, field).map(({ value }) => value);
    if (field !== 'rights') return values;
    // A medium's own statement is no note of the record's.
    const statements = partnerStatements({ ...rights, above: undefined }, description.media);
    return distinct([...values, ...statements]);
  };
}

/** Adds records to the figures of a run. */
export class ChangeCounter {
  private readonly titles: Map<string, number>;

  constructor(private readonly changes: RunChanges) {
    this.titles = new Map(changes.newTitles);
  }

  /** `read` is asked only for the first few, since reading an original is costly. */
  count(kind: 'created' | 'deleted', identifier: string, read: () => Compared | undefined): void {
    this.changes[kind]++;
    const examples = this.changes.examples[kind];
    if (examples.length === MOST_EXAMPLES) return;
    const content = read()?.content;
    const title = content && titleOf(content);
    examples.push({ identifier, title: title && clipped(title) });
  }

  updated(identifier: string, before: Compared | undefined, after: Compared | undefined): void {
    this.changes.updated++;
    if (!before || !after) return;
    const [earlier, later] = [fieldsOf(before), fieldsOf(after)];
    for (const field of FIELDS) {
      const [was, is] = [earlier(field), later(field)];
      if (was.length === is.length && was.every((value, at) => value === is[at])) continue;
      const figures = (this.changes.fields[field] ??= { changed: 0, emptied: 0, examples: [] });
      figures.changed++;
      if (is.length === 0) figures.emptied++;
      if (figures.examples.length < MOST_EXAMPLES) {
        figures.examples.push({ identifier, before: excerpt(was, is), after: excerpt(is, was) });
      }
      const [title] = is;
      if (field === 'titles' && title !== undefined && title !== was[0]) this.countTitle(title);
    }
  }

  private countTitle(title: string): void {
    const key = clipped(title);
    this.titles.set(key, (this.titles.get(key) ?? 0) + 1);
  }

  /** Keeps only the commonest titles for the next batch. Of equally common ones, the latest are kept. */
  finish(): void {
    const latestFirst = [...this.titles].reverse();
    this.changes.newTitles = latestFirst.sort(([, a], [, b]) => b - a).slice(0, MOST_TITLES);
  }
}
