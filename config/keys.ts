import type { JsonSchema } from './values.js';
import type { YamlEntry } from './yaml-entry.js';

/** A key of `sheaf.yaml` that is not an option: how to read it, and what editors say of it. */
export interface Key<Settings> {
  help: string;
  schema: JsonSchema;
  read: (entry: YamlEntry) => Settings;
}

export type Keys<Settings> = Record<string, Key<Settings>>;

export function readKeys<Settings extends object>(
  parent: YamlEntry,
  keys: Keys<Settings>,
): Partial<Settings> {
  const settings = {};
  for (const entry of parent.entries()) {
    const key = Object.hasOwn(keys, entry.key) ? keys[entry.key] : undefined;
    if (!key) throw entry.unknownKey(Object.keys(keys));
    if (!entry.isEmpty) Object.assign(settings, key.read(entry));
  }
  return settings;
}

export function schemaOfKeys(keys: Keys<unknown>): JsonSchema {
  const properties = Object.entries(keys).map(
    ([name, { help, schema }]) => [name, { description: help, ...schema }] as const,
  );
  return {
    type: ['object', 'null'],
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}

export const oneOrMany = (schema: JsonSchema): JsonSchema => ({
  anyOf: [schema, { type: 'array', items: schema }],
});
