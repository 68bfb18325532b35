import { FILE_KEYS } from './given.js';
import { oneOrMany, schemaOfKeys } from './keys.js';
import { kebabCase, optionOf } from './names.js';
import { RULES_SCHEMA } from './rule-keys.js';
import { RIGHTS_KEYS, SOURCE_KEYS } from './source-keys.js';
import type { JsonSchema } from './values.js';

/** Describes `sheaf.yaml` to editors, from the tables that read it. */
export function sheafFileSchema(): JsonSchema {
  const options = FILE_KEYS.map((key) => {
    const { type, help, list, default: preset } = optionOf(key);
    const schema = {
      description: help,
      ...(list ? oneOrMany(type.schema) : type.schema),
      default: preset,
    };
    return [kebabCase(key), schema] as const;
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'sheaf.yaml',
    type: ['object', 'null'],
    additionalProperties: false,
    properties: {
      ...Object.fromEntries(options),
      sources: {
        description: 'Where records come from, by the name of each source',
        type: ['object', 'null'],
        additionalProperties: schemaOfKeys(SOURCE_KEYS),
      },
      'rule-sets': {
        description: 'Named lists of rules, which a source takes in with use',
        type: ['object', 'null'],
        additionalProperties: RULES_SCHEMA,
      },
      rights: {
        description: 'Tiers, mappings and patterns for every source',
        ...schemaOfKeys(RIGHTS_KEYS),
      },
    },
  };
}
