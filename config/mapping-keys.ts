import { FIELDS, type Field } from '../model/fields.js';
import type { SourceSettings } from '../model/source.js';
import { fieldNamed } from './field-names.js';
import { oneOrMany, type Keys } from './keys.js';
import * as value from './values.js';
import type { YamlEntry } from './yaml-entry.js';

const selector = value.matching('selector', /\S/, "a column's heading, a JSONPath or an XPath");

function fieldOf(entry: YamlEntry): Field {
  const field = fieldNamed(entry.key);
  if (field === undefined) throw entry.unknownKey(FIELDS);
  return field;
}

/** The keys that say where a record's values stand. */
export const MAPPING_KEYS: Keys<SourceSettings> = {
  id: {
    help: "The selector of each record's identifier: a column's heading, a JSONPath or an XPath",
    schema: selector.schema,
    read: (entry) => ({ id: entry.read(selector) }),
  },
  fields: {
    help: 'For each field, such as titles, a selector or a list of them',
    schema: {
      type: ['object', 'null'],
      properties: Object.fromEntries(FIELDS.map((field) => [field, oneOrMany(selector.schema)])),
      additionalProperties: false,
    },
    read(entry) {
      const fields: SourceSettings['fields'] = {};
      for (const each of entry.entries()) {
        fields[fieldOf(each)] = each.items().map((item) => item.read(selector));
      }
      return { fields };
    },
  },
  records: {
    help: "The JSONPath of the records, or in XML of no known format their element's local name",
    schema: selector.schema,
    read: (entry) => ({ records: entry.read(selector) }),
  },
  namespaces: {
    help: 'The prefixes that XPath selectors use, each with its namespace',
    schema: { type: ['object', 'null'], additionalProperties: { type: 'string' } },
    read(entry) {
      const namespace = value.matching('namespace', /^\S+$/, "a namespace's URI");
      const pairs = entry.entries().map((each) => [each.name, each.read(namespace)] as const);
      return { namespaces: Object.fromEntries(pairs) };
    },
  },
};

/** Each selector of a source with its line. Only a run can tell that one is wrong. */
export function selectorLinesOf(source: YamlEntry): [selector: string, line: string][] {
  return source
    .entries()
    .flatMap((entry) => {
      if (entry.key === 'fields') return entry.entries();
      return ['id', 'records', 'next'].includes(entry.key) ? [entry] : [];
    })
    .flatMap((entry) => entry.items())
    .map((item) => [item.read(selector), item.line]);
}
