import { wordingKey, type RightsPolicy } from '../model/rights/policy.js';
import type { SourceSettings } from '../model/source.js';
import { oneOrMany, readKeys, schemaOfKeys, type Key, type Keys } from './keys.js';
import { MAPPING_KEYS } from './mapping-keys.js';
import { pattern, RULES_SCHEMA } from './rule-keys.js';
import * as value from './values.js';
import type { YamlEntry } from './yaml-entry.js';

function valueKey<Field extends keyof SourceSettings>(
  field: Field,
  type: value.ValueType<NonNullable<SourceSettings[Field]>>,
  help: string,
): Key<SourceSettings> {
  return { help, schema: type.schema, read: (entry) => ({ [field]: entry.read(type) }) };
}

/** Two spellings of one statement must not give it two values, of which one would win unseen. */
function readTable<T>(
  table: YamlEntry,
  keyType: value.ValueType<string>,
  valueType: value.ValueType<T>,
): Record<string, T> {
  const rows = new Map<string, { row: YamlEntry; found: T }>();
  for (const row of table.entries()) {
    const [key, found] = [row.readKey(keyType), row.read(valueType)];
    const earlier = rows.get(key);
    if (earlier && earlier.row.name !== row.name && earlier.found !== found) {
      throw row.mistake(`contradicts ${earlier.row.line}, which is another spelling of the same`);
    }
    rows.set(key, { row, found });
  }
  return Object.fromEntries([...rows].map(([key, { found }]) => [key, found]));
}

const tier = value.choice(['OPEN', 'METADATA_ONLY']);

/** In the form in which wordings are compared, so that a source's own replaces the general one. */
const wording: value.ValueType<string> = {
  ...value.text('wording'),
  parse: (text) => wordingKey(text) || undefined,
};

export const RIGHTS_KEYS: Keys<RightsPolicy> = {
  tiers: {
    help: "A statement's URI and its tier, OPEN or METADATA_ONLY, where you depart from the built-in one",
    schema: { type: ['object', 'null'], additionalProperties: tier.schema },
    read: (entry) => ({ tiers: readTable(entry, value.statement, tier) }),
  },
  mappings: {
    help: "A partner's wording and the URI of the statement that it stands for",
    schema: { type: ['object', 'null'], additionalProperties: value.statement.schema },
    read: (entry) => ({ mappings: readTable(entry, wording, value.statement) }),
  },
  patterns: {
    help: 'A regular expression, matched in any letter case, and the URI of the statement for each wording that it is found in',
    schema: { type: ['object', 'null'], additionalProperties: value.statement.schema },
    read: (entry) => ({ patterns: readTable(entry, pattern, value.statement) }),
  },
  'addresses-in-text': {
    help: "Whether a licence's address counts inside a sentence too",
    schema: value.toggle.schema,
    read: (entry) => ({ addressesInText: entry.read(value.toggle) }),
  },
};

const headerName = value.matching('name', /^[\w!#$%&'*+.^`|~-]+$/, "a header's name");

/** The message does not quote the value, which may be a secret. */
function readHeader(entry: YamlEntry): [name: string, value: string] {
  const text = entry.read(value.text('value'));
  if (!/^[\x20-\x7E]+$/.test(text)) throw entry.mistake('expected one line of ASCII text');
  return [entry.readKey(headerName), text];
}

const paths: Key<SourceSettings> = {
  help: 'The file or folder, or a list of them, that holds the whole collection',
  schema: oneOrMany(value.path.schema),
  read: (entry) => ({ paths: entry.items().map((item) => item.read(value.path)) }),
};

export const SOURCE_KEYS: Keys<SourceSettings> = {
  label: valueKey('label', value.text('text'), "The partner's name for people. It is public"),
  homepage: valueKey('homepage', value.publicUrl, "The partner's own site. It is public"),
  contact: valueKey(
    'contact',
    value.text('text'),
    'Whom to ask at the partner. It is never public',
  ),
  url: valueKey(
    'url',
    value.httpUrl,
    "The partner's OAI-PMH base URL, or its JSON API. With a path, it is only recorded as the provenance of files that name none",
  ),
  protocol: valueKey(
    'protocol',
    value.choice(['oai-pmh', 'json']),
    'What the url speaks: oai-pmh (the default) or json',
  ),
  headers: {
    help: "HTTP headers for the url's own origin. Write a secret as ${VARIABLE}",
    schema: { type: ['object', 'null'], additionalProperties: { type: 'string' } },
    read: (entry) => ({ headers: Object.fromEntries(entry.entries().map(readHeader)) }),
  },
  next: valueKey(
    'next',
    value.matching('selector', /\S/, 'a JSONPath'),
    "The JSONPath of the next page's address in a JSON API's reply, or of the value for {cursor}",
  ),
  path: paths,
  paths: { ...paths, help: 'The same as path' },
  prefix: valueKey('prefix', value.prefix, 'The metadata format to ask for'),
  set: valueKey('set', value.setSpec, "Harvest only this one of the partner's sets"),
  'keep-sets': valueKey(
    'keepSets',
    value.toggle,
    "Publish the sets in the partner's headers as source:NAME:SPEC",
  ),
  encoding: valueKey(
    'encoding',
    value.encoding,
    "The true encoding, such as windows-1250, where the partner's bytes or declaration mislead",
  ),
  ...MAPPING_KEYS,
  rules: {
    help: 'What to mend in each record, in order: split, move, replace, map, add, drop, skip, or use a rule set',
    schema: RULES_SCHEMA,
    // They are read together with the file's rule sets.
    read: () => ({}),
  },
  draft: valueKey(
    'draft',
    value.toggle,
    'Take a new source in and report on it, but keep it from the public until "sheaf source publish"',
  ),
  every: valueKey('every', value.duration, 'The time between scheduled runs, such as 6h'),
  'full-every': valueKey(
    'fullEvery',
    value.duration,
    'The time between scheduled runs that read the whole collection and notice silent deletions',
  ),
  'default-rights': valueKey(
    'defaultRights',
    value.statement,
    'The statement for records that have no recognised one',
  ),
  'require-rights': valueKey(
    'requireRights',
    value.toggle,
    'Quarantine records that have no recognised statement',
  ),
  'default-language': valueKey(
    'defaultLanguage',
    value.language,
    'The language of text that names none',
  ),
  'recognise-dois': valueKey(
    'recogniseDois',
    value.toggle,
    "Recognise a study's DOI by its value, whatever its agency",
  ),
  'show-thumbnails': valueKey(
    'showThumbnails',
    value.toggle,
    'The partner allows previews of images that are not open',
  ),
  rights: {
    help: 'Tiers, mappings and patterns for this source alone, laid over the general ones',
    schema: schemaOfKeys(RIGHTS_KEYS),
    read: (entry) => readKeys(entry, RIGHTS_KEYS),
  },
};
