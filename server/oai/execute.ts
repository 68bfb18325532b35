import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { DocumentNode, GraphQLSchema } from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import type { Execute } from '../../facade/execute.js';
import type { Context } from '../../loaders/context.js';

/** Runs the facade's operations on the local schema, compiling each at its first use. */
export function createExecutor(schema: GraphQLSchema): (context: Context) => Execute {
  const compiled = new Map<DocumentNode, CompiledQuery>();
  const compile = (operation: DocumentNode): CompiledQuery => {
    const query = compileQuery(schema, operation, undefined, {
      // These values are ours and typed. An enum then gives its value, which is its name in lower case.
      disableLeafSerialization: true,
    });
    if (!isCompiledQuery(query)) throw new AggregateError(query.errors ?? [], 'Bad operation');
    compiled.set(operation, query);
    return query;
  };
  return (context) =>
    async <Result, Variables>(
      operation: TypedDocumentNode<Result, Variables>,
      variables: Variables,
    ) => {
      const { query } = compiled.get(operation) ?? compile(operation);
      const { data, errors } = await query(undefined, context, variables as object);
      // Part of an answer must never pass for the whole.
      if (errors?.[0]) throw errors[0].originalError ?? errors[0];
      return data as Result;
    };
}
