import {
  GraphQLError,
  isNonNullType,
  isObjectType,
  Kind,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { responseKeyOf } from '../response-key.js';
import { stitchingInfoOf, type Entity } from './stitching-info.js';

/** The first error among a value's selected fields. Stitching keeps an error in its value's place. */
function errorIn(value: unknown, selected: SelectionSetNode | undefined): Error | undefined {
  if (value instanceof Error) return value;
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) return value.map((item) => errorIn(item, selected)).find(Boolean);
  const inSelections = selected?.selections.map((each) => {
    if (each.kind === Kind.INLINE_FRAGMENT) return errorIn(value, each.selectionSet);
    if (each.kind !== Kind.FIELD) return undefined;
    return errorIn((value as Entity)[responseKeyOf(each)], each.selectionSet);
  });
  return inSelections?.find(Boolean);
}

const fieldsOf = (selected: SelectionSetNode | undefined): string[] =>
  selected?.selections.flatMap((each) => (each.kind === Kind.FIELD ? each.name.value : [])) ?? [];

/**
 * When a key or a `@requires` field could not be had, stitching would send the error as its value,
 * and the subgraph would compute an answer from that. This gives the error instead. Call it while
 * the schema has its declared types.
 */
export function checkRequirements(schema: GraphQLSchema): void {
  for (const [name, merged] of Object.entries(stitchingInfoOf(schema)?.mergedTypes ?? {})) {
    const type = schema.getType(name);
    const fields = isObjectType(type) ? Object.values(type.getFields()) : [];
    const nonNull = fields.filter((each) => isNonNullType(each.type)).map((each) => each.name);
    for (const [subgraph, resolve] of merged.resolvers) {
      const key = merged.selectionSets.get(subgraph);
      const byField = merged.fieldSelectionSets.get(subgraph);
      merged.resolvers.set(subgraph, (entity, context, info, target, wanted, ...rest) => {
        const required = byField ? fieldsOf(wanted).map((field) => byField[field]) : [];
        const error = [key, ...required].map((each) => errorIn(entity, each)).find(Boolean);
        // Without its path, which leads to the required field.
        if (error instanceof GraphQLError)
          return new GraphQLError(error.message, { originalError: error });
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
