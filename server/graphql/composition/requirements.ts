import {
  GraphQLError,
  isNonNullType,
  isObjectType,
  Kind,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';

type Data = Record<string, unknown>;

/** Asks one subgraph for more fields of an entity. */
type EntityResolver = (
  entity: Data,
  context: unknown,
  info: unknown,
  subgraph: object,
  wanted: SelectionSetNode,
  ...rest: unknown[]
) => unknown;

/** The part of `StitchingInfo`, of `@graphql-tools/delegate`, that is used here. */
interface StitchingInfo {
  mergedTypes: Record<
    string,
    {
      resolvers: Map<object, EntityResolver>;
      /** The key for each subgraph. */
      selectionSets: Map<object, SelectionSetNode>;
      /** What each of a subgraph's fields requires. */
      fieldSelectionSets: Map<object, Record<string, SelectionSetNode | undefined>>;
    }
  >;
}

/** Stitching keeps an error in the place of the value, and at times only a plain copy of it. */
function asError(value: object): Error | undefined {
  if (value instanceof Error) return value;
  if (!('message' in value && 'locations' in value) || '__typename' in value) return undefined;
  const { message, extensions } = value as GraphQLError;
  return new GraphQLError(message, { extensions });
}

/** The first error among the selected fields of a value. */
function errorIn(value: unknown, selected: SelectionSetNode | undefined): Error | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) return value.map((item) => errorIn(item, selected)).find(Boolean);
  const inSelections = selected?.selections.map((each) => {
    if (each.kind === Kind.INLINE_FRAGMENT) return errorIn(value, each.selectionSet);
    if (each.kind !== Kind.FIELD) return undefined;
    return errorIn((value as Data)[(each.alias ?? each.name).value], each.selectionSet);
  });
  return asError(value) ?? inSelections?.find(Boolean);
}

const fieldsOf = (selected: SelectionSetNode | undefined): string[] =>
  selected?.selections.flatMap((each) => (each.kind === Kind.FIELD ? each.name.value : [])) ?? [];

/**
 * When a key or a `@requires` field could not be had, stitching would send the error as its value,
 * and the subgraph would compute an answer from that. This gives the error instead. Call it while
 * the schema has its declared types.
 */
export function checkRequirements(schema: GraphQLSchema): void {
  const { mergedTypes } = schema.extensions.stitchingInfo as StitchingInfo;
  for (const [name, merged] of Object.entries(mergedTypes)) {
    const type = schema.getType(name);
    const fields = isObjectType(type) ? Object.values(type.getFields()) : [];
    const nonNull = fields.filter((each) => isNonNullType(each.type)).map((each) => each.name);
    for (const [subgraph, resolve] of merged.resolvers) {
      const key = merged.selectionSets.get(subgraph);
      const byField = merged.fieldSelectionSets.get(subgraph);
      merged.resolvers.set(subgraph, (entity, context, info, target, wanted, ...rest) => {
        const required = byField ? fieldsOf(wanted).map((field) => byField[field]) : [];
        const error = [key, ...required].map((each) => errorIn(entity, each)).find(Boolean);
        if (error) return error;
        // The owner of a non-null field leaves it null when it does not know the entity.
        const isUnknown = required
          .flatMap(fieldsOf)
          .some((field) => entity[field] === null && nonNull.includes(field));
        return isUnknown ? null : resolve(entity, context, info, target, wanted, ...rest);
      });
    }
  }
}
