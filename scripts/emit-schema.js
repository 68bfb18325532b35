// Writes the schemas from which the types of the facade's and the console's operations are generated.
import { writeFileSync } from 'node:fs';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { adminSchema } from '../dist/server/admin/schema.js';
import { internalSchema } from '../dist/server/graphql/schemas.js';

function emit(path, schema, includes) {
  const notice = `# Written by \`npm run generate\`. It includes the fields that ${includes}.`;
  const sdl = printSchema(lexicographicSortSchema(schema));
  writeFileSync(new URL(`../${path}`, import.meta.url), `${notice}\n\n${sdl}\n`);
}

emit('schema/schema.graphql', internalSchema(), 'only the facade can ask');
emit('schema/admin/schema.graphql', adminSchema(), 'need the admin token');
