import { COUNTED_FIELDS } from '../search/facets.js';
import { SORTS } from '../search/query.js';
import * as value from './values.js';

const one = { only: ['flag'] } as const;
const many = { ...one, list: true } as const;
const year = value.integer(-9999, 9999);
const field = { ...value.choice(COUNTED_FIELDS), placeholder: 'field' };

/** "unknown" selects the records that have no value. */
function orUnknown<T>(type: value.ValueType<T>): value.ValueType<T | null> {
  return {
    ...type,
    expected: `${type.expected}, or "unknown"`,
    parse: (text, ...rest) => (text === 'unknown' ? null : type.parse(text, ...rest)),
  };
}

const language = orUnknown(value.text('language'));
const name = orUnknown(value.text('name'));

/** The rows of the table of options that only `sheaf export` has. */
export const EXPORT_ONLY_OPTIONS = {
  format: { ...one, type: value.choice(['csv', 'jsonl']), default: 'csv', help: 'What to write' },
  sort: {
    ...one,
    type: { ...value.choice(SORTS), placeholder: 'order' },
    help: `The order: ${SORTS.join(', ')}`,
  },
  text: { ...one, type: value.text('words'), help: 'Only records that this search finds' },
  identifier: { ...many, type: value.text('id'), help: 'Only the record with our identifier' },
  deleted: {
    ...one,
    type: value.choice(['exclude', 'include', 'only']),
    default: 'exclude',
    help: 'Whether to write deleted records',
  },
  language: { ...many, type: language, help: 'Only resources in this language' },
  descriptionLanguage: { ...many, type: language, help: 'Only records described in this language' },
  kind: {
    ...many,
    type: {
      ...value.choice(['study', 'resource', 'dataset', 'museum-object', 'archival-unit']),
      placeholder: 'kind',
    },
    help: 'Only this kind: study, resource, dataset, museum-object or archival-unit',
  },
  subject: { ...many, type: name, help: 'Only records with this subject' },
  creator: { ...many, type: name, help: 'Only records with this creator' },
  publisher: { ...many, type: name, help: 'Only records with this publisher' },
  place: { ...many, type: name, help: 'Only records with this place' },
  type: { ...many, type: name, help: 'Only records of this resource type, such as Dissertation' },
  year: { ...many, type: orUnknown(year), help: 'Only records of this year' },
  yearFrom: { ...one, type: year, help: 'Only records of this year or a later one' },
  yearTo: { ...one, type: year, help: 'Only records of this year or an earlier one' },
  rightsUri: {
    ...many,
    type: orUnknown(value.statement),
    help: 'Only records under this rights statement',
  },
  access: {
    ...many,
    type: value.choice(['open', 'metadata-only']),
    help: 'Only records with this access',
  },
  has: { ...many, type: field, help: 'Only records that have this field, such as abstracts' },
  lacks: { ...many, type: field, help: 'Only records that lack this field' },
  topLevel: { ...one, type: value.toggle, help: 'Leave out the components of finding aids' },
  within: {
    ...one,
    type: value.text('id'),
    help: 'Only components below this finding aid or series',
  },
} as const;
