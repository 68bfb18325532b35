import { readFileSync } from 'node:fs';
import {
  buildSchema,
  isEnumType,
  isScalarType,
  lexicographicSortSchema,
  printSchema,
  validateSchema,
  getNamedType,
} from 'graphql';
import { expect, test } from 'vitest';
import { STUDY_FIELDS } from '../../model/study.js';
import { LIMITS } from '../../server/graphql/limits.js';
import { internalSchema, publicSchema } from '../../server/graphql/schemas.js';
import { newStore } from '../support/own-stores.js';
import { startSheaf } from '../support/sheaf.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('both schemas are valid', () => {
  expect([...validateSchema(publicSchema()), ...validateSchema(internalSchema())]).toEqual([]);
});

// The types take their classes' names, which a bundler may change.
test('the built command serves the same types as the source', async () => {
  const server = await startSheaf(['--store', (await newStore()).place]);
  const { data } = await server.graphql('{ __schema { types { name } } }');
  const served = data.__schema.types.map(({ name }) => name);
  expect(served.sort()).toEqual(Object.keys(publicSchema().getTypeMap()).sort());
  await server.stop();
});

test('every type, field, argument and enum value is described in a sentence of its own', () => {
  const roots = [publicSchema().getQueryType(), publicSchema().getMutationType()];
  const types = Object.values(publicSchema().getTypeMap()).filter(
    (type) => !type.name.startsWith('__') && !isScalarType(type),
  );
  const parts = types.flatMap((type) => {
    const members = isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? {});
    const all = [
      ...(roots.includes(type) ? [] : [type]),
      ...members,
      ...members.flatMap((each) => each.args ?? []),
    ];
    return all.map(({ name, description }) => ({ place: `${type.name}.${name}`, description }));
  });
  expect(parts.length).toBeGreaterThan(250);
  expect(parts.filter(({ description }) => !/^\S+ .*[.?]$/s.test(description ?? ''))).toEqual([]);
});

test('each of the 37 fields of a study is typed with exactly its attributes', () => {
  const typed = Object.values(publicSchema().getType('Study').getFields()).map(({ name, type }) => [
    name,
    Object.keys(getNamedType(type).getFields()).sort(),
  ]);
  const modelled = Object.entries(STUDY_FIELDS).map(([name, attributes]) => [
    name,
    ['value', 'language', ...attributes].sort(),
  ]);
  expect(typed).toHaveLength(37);
  expect(Object.fromEntries(typed)).toEqual(Object.fromEntries(modelled));
});

test('schema.graphql is what `npm run generate` would write', () => {
  const print = (schema) => printSchema(lexicographicSortSchema(schema));
  expect(print(buildSchema(read('schema/schema.graphql')))).toBe(print(internalSchema()));
});

test.each(Object.entries(LIMITS))('the manual states the limit %s', (name, { most }) => {
  expect(read('docs/reference/graphql.md')).toMatch(
    new RegExp(`\\| \`${name}\` +\\| +${most.toLocaleString('en')} `),
  );
});
