import { FIELDS, type Field } from '../../model/fields.js';
import { distinct } from '../../model/lists.js';
import { nearest } from '../../model/nearest.js';
import {
  placeOfSelector,
  selectorsOf,
  type Mapping,
  type SourceSettings,
} from '../../model/source.js';
import { looseName, meaningOf, type Meaning } from '../mapped/names.js';

/** What a source's mapping makes of a table's headings. Columns are counted from 0. */
export interface Columns {
  id: number | undefined;
  fields: Map<Field, number[]>;
  restrictions: { use: number[]; access: number[] };
  /** The selectors that name no column. */
  missing: string[];
  /** The headings of the columns that reach no field. */
  leftOut: string[];
}

const MOST_LISTED = 60;

export function columnsOf(headings: readonly string[], mapping: Mapping = {}): Columns {
  const where = (test: (heading: string, column: number) => boolean): number[] =>
    headings.flatMap((heading, column) => (heading !== '' && test(heading, column) ? column : []));
  const meaning = (test: (meant: Meaning) => boolean): number[] =>
    where((heading) => test(meaningOf(heading)));
  /** A heading may stand over several columns. The exact spelling beats a loose one. */
  const selected = (selector: string): number[] => {
    const exact = where((heading) => heading === selector);
    const loose = looseName(selector);
    return exact.length > 0 ? exact : where((heading) => looseName(heading) === loose);
  };

  const mapped = new Set(
    Object.values(mapping.fields ?? {})
      .flat()
      .flatMap(selected),
  );
  const columnsFor = (field: Field): number[] =>
    mapping.fields?.[field]?.flatMap(selected) ??
    // A column of media stays gated, whatever other field it is mapped to.
    meaning((meant) => meant.field === field).filter((at) => field === 'media' || !mapped.has(at));
  const fields = new Map(FIELDS.map((field) => [field, columnsFor(field)]));
  const [id] =
    mapping.id === undefined
      ? [...meaning(({ field }) => field === 'identifiers'), ...meaning(({ isId }) => isId)]
      : selected(mapping.id);
  const used = new Set([id, ...[...fields.values()].flat()]);
  return {
    id,
    fields,
    restrictions: {
      use: meaning(({ restricts }) => restricts === 'use'),
      access: meaning(({ restricts }) => restricts === 'access'),
    },
    missing: selectorsOf(mapping).filter((selector) => selected(selector).length === 0),
    leftOut: distinct(where((_, column) => !used.has(column)).map((at) => headings[at] ?? '')),
  };
}

/** Quotes names for a message, and counts those past the limit. */
export function listed(names: readonly string[]): string {
  const all = distinct(names.filter(Boolean));
  const shown = all.slice(0, MOST_LISTED).map((name) => JSON.stringify(name.slice(0, 100)));
  const more = all.length - shown.length;
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function noSuchColumn(
  selector: string,
  headings: readonly string[],
  settings: SourceSettings,
): string {
  const meant = nearest(selector, headings.filter(Boolean));
  const hint =
    meant === undefined ? `The headings are ${listed(headings)}` : `Did you mean "${meant}"?`;
  return `${placeOfSelector(settings, selector)}there is no column "${selector}". ${hint}`;
}
