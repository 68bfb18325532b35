// Writes schema/schema.graphql, from which the types of the facade's operations are generated.
import { writeFileSync } from 'node:fs';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { internalSchema } from '../dist/server/graphql/schemas.js';

const sdl = printSchema(lexicographicSortSchema(internalSchema()));
const notice =
  '# Written by `npm run generate`. It includes the fields that only the facade can ask.';
writeFileSync(new URL('../schema/schema.graphql', import.meta.url), `${notice}\n\n${sdl}\n`);
