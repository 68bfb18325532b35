import 'reflect-metadata';
import type { GraphQLSchema } from 'graphql';
import { buildSchemaSync } from 'type-graphql';
import { FACADE_RESOLVERS } from '../../resolvers/oai-pmh/index.js';
import { PUBLIC_RESOLVERS } from '../../resolvers/public/index.js';
import type { ResolverClass } from '../../resolvers/resolver-class.js';

export function schemaWith(more: ResolverClass[]): GraphQLSchema {
  // The check is a whole introspection query at every start; the tests make it instead.
  return buildSchemaSync({ resolvers: [...PUBLIC_RESOLVERS, ...more], skipCheck: true });
}

let forPublic: GraphQLSchema | undefined;
let forFacade: GraphQLSchema | undefined;

/** What `/graphql` and `/subgraph` serve. The facade's fields are not hidden in it but absent. */
export function publicSchema(): GraphQLSchema {
  return (forPublic ??= schemaWith([]));
}

/** The public schema and the facade's own fields. No route serves it. */
export function internalSchema(): GraphQLSchema {
  return (forFacade ??= schemaWith(FACADE_RESOLVERS));
}
