// Writes the schemas from which the types of operations are generated, and docs/reference/schema.md.
import { writeFileSync } from 'node:fs';
import { getNamedType, isSpecifiedScalarType, lexicographicSortSchema, printSchema } from 'graphql';
import { adminSchema } from '../dist/server/admin/schema.js';
import { internalSchema, publicSchema } from '../dist/server/graphql/schemas.js';
import { code, table, writePage } from './markdown.js';

function emit(path, schema, includes) {
  const notice = `# Written by \`npm run generate\`. It includes the fields that ${includes}.`;
  const sdl = printSchema(lexicographicSortSchema(schema));
  writeFileSync(new URL(`../${path}`, import.meta.url), `${notice}\n\n${sdl}\n`);
}

emit('schema/schema.graphql', internalSchema(), 'only the facade can ask');
emit('schema/admin/schema.graphql', adminSchema(), 'need the admin token');

function linked(type) {
  const named = getNamedType(type);
  return isSpecifiedScalarType(named)
    ? code(type)
    : `[${code(type)}](#${named.name.toLowerCase()})`;
}

const argumentsOf = ({ args = [] }) =>
  args.map(({ name, type, description }) => `<br>${code(name)} (${linked(type)}): ${description}`);

function membersOf(type) {
  if (type.getValues) {
    const rows = type.getValues().map(({ name, description }) => [code(name), description]);
    return table(['Value', 'Meaning'], rows);
  }
  if (type.getTypes) return `One of ${type.getTypes().map(linked).join(', ')}.`;
  const rows = Object.values(type.getFields?.() ?? {}).map((field) => [
    code(field.name),
    linked(field.type),
    [field.description, ...argumentsOf(field)].join(''),
  ]);
  return rows.length > 0 ? table(['Field', 'Type', 'Meaning'], rows) : '';
}

const FIRST = ['Record', 'Query'];
const types = Object.values(lexicographicSortSchema(publicSchema()).getTypeMap())
  .filter((type) => !type.name.startsWith('__') && !isSpecifiedScalarType(type))
  .toSorted((a, b) => FIRST.indexOf(b.name) - FIRST.indexOf(a.name));

await writePage('schema.md', 'the GraphQL schema', [
  '# GraphQL schema',
  'Every public type. The fields that need the admin token are in [`schema/admin/schema.graphql`](../../schema/admin/schema.graphql).',
  ...types.flatMap((type) => [`## ${type.name}`, type.description ?? '', membersOf(type)]),
]);
