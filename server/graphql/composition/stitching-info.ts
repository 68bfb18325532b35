import type { FieldNode, GraphQLSchema, SelectionSetNode } from 'graphql';

// The part of `StitchingInfo`, of `@graphql-tools/delegate`, that is used here.

export type Entity = Record<string, unknown>;

interface Subschema {
  transformedSchema: GraphQLSchema;
}

/** Asks one subgraph for more fields of an entity, in a batch with the others of its list. */
type EntityResolver = (
  entity: Entity,
  context: unknown,
  info: unknown,
  subgraph: Subschema,
  wanted: SelectionSetNode,
  ...rest: unknown[]
) => unknown;

export interface MergedType {
  typeName: string;
  /** Gives the stages in which subgraphs are asked. */
  delegationPlanBuilder: (...args: unknown[]) => unknown[];
  resolvers: Map<Subschema, EntityResolver>;
  /** The key for each subgraph. */
  selectionSets: Map<Subschema, SelectionSetNode>;
  /** What each of a subgraph's fields requires. */
  fieldSelectionSets: Map<Subschema, Record<string, SelectionSetNode | undefined>>;
}

interface StitchingInfo {
  mergedTypes: Record<string, MergedType>;
  /** By type and field, the keys and required fields that are added to a query for it. */
  fieldNodesByField: Record<string, Record<string, FieldNode[]>>;
}

export const stitchingInfoOf = (schema: GraphQLSchema): StitchingInfo | undefined =>
  schema.extensions.stitchingInfo as StitchingInfo | undefined;
