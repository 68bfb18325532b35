// What `dim` and `xoai` have in common: an item's metadata fields.
import type { Description } from '../../model/description.js';
import type { Reading } from '../format.js';
import { describeFields } from '../qdc/describe.js';
import { DC, nameOf, type Field } from '../qdc/field.js';
import { repositoryFilesAsMedia } from '../qdc/files.js';
import { rightsOfFields } from '../qdc/rights.js';

/** DSpace's own bookkeeping, which every item has. */
const SYSTEM_SCHEMAS = new Set(['dspace', 'relation', 'workflow']);

/** LA Referencia's guidelines name the institution and its repository in `source`, after these labels. */
const HOLDER = /^(?:instname|reponame|instacron):/;

/** A field from the parts of its name. `none` and `*` stand for no qualifier and no language. */
export function itemField(
  [schema = '', element = '', qualifier = '']: (string | undefined)[],
  value: string,
  { language, authority }: { language?: string; authority?: string },
): Field {
  const field = {
    schema: schema.toLowerCase().replace(/^dcterms$/, DC),
    element: element.toLowerCase(),
    qualifier: qualifier.toLowerCase().replace(/^none$/, ''),
    value,
    language: language && !/^(?:none|\*)$/.test(language) ? language : undefined,
    // Most authority keys are the repository's own, and mean nothing elsewhere.
    uri: /^https?:\/\/|^(?:\d{4}-){3}\d{3}[\dX]$/.test(authority ?? '') ? authority : undefined,
  };
  const isLog = field.element === 'provenance';
  return isLog ? { ...field, element: 'description', qualifier: 'provenance' } : field;
}

/** `more` is what the record gives beside its fields. */
export function readItem(
  written: Field[],
  defaultLanguage: string | undefined,
  more: Partial<Description> = {},
): Omit<Reading, 'namespace'> {
  const fields = written.map((field) => ({
    ...field,
    language: field.language ?? defaultLanguage,
  }));
  const { found, hasOthers } = describeFields(
    fields.filter(({ schema, value }) => !SYSTEM_SCHEMAS.has(schema) && !HOLDER.test(value)),
  );
  const valuesOf = (name: string): string[] =>
    fields
      .filter((field) => field.schema === DC && nameOf(field) === name)
      .map(({ value }) => value);
  const institution = valuesOf('source').find((value) => value.startsWith('instname:'));
  const dataProvider = institution?.slice('instname:'.length).trim() || more.dataProvider;
  return {
    identifier: valuesOf('identifier.uri')[0],
    content: {
      kind: 'resource',
      description: repositoryFilesAsMedia({ ...found, ...more, dataProvider }),
    },
    rights: rightsOfFields(fields, found),
    ...(hasOthers && { warnings: ['local fields were left out'] }),
  };
}
