import type { TypedDocumentNode } from '@graphql-typed-document-node/core';

/** The facade's only way to data. It rejects with whatever a resolver threw. */
export type Execute = <Result, Variables>(
  operation: TypedDocumentNode<Result, Variables>,
  variables: Variables,
) => Promise<Result>;
