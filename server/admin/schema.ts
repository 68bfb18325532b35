import type { GraphQLSchema } from 'graphql';
import { ADMIN_RESOLVERS } from '../../resolvers/admin/index.js';
import { schemaWith } from '../graphql/schemas.js';

let schema: GraphQLSchema | undefined;

/** The public schema and the private fields. Only `withAdmin` leads to it. */
export function adminSchema(): GraphQLSchema {
  return (schema ??= schemaWith(ADMIN_RESOLVERS));
}
