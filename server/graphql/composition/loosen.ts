import {
  buildSchema,
  getNamedType,
  getNullableType,
  GraphQLList,
  GraphQLNonNull,
  isListType,
  isNonNullType,
  isObjectType,
  OverlappingFieldsCanBeMergedRule,
  printSchema,
  validate,
  type DocumentNode,
  type GraphQLError,
  type GraphQLOutputType,
  type GraphQLSchema,
  type ValidationRule,
} from 'graphql';
import { OUR_GRAPH, type Join } from './joins.js';
import { ourEntitiesOf } from './references.js';

/** For each loosened schema, the same with the types that the subgraphs declared. */
const declaredSchemas = new WeakMap<GraphQLSchema, () => GraphQLSchema>();

/** `[Record!]!` becomes `[Record]!`, and `Record!` becomes `Record`. */
function withNullableItems(type: GraphQLOutputType): GraphQLOutputType {
  const nullable = getNullableType(type);
  if (!isListType(nullable)) return nullable;
  const list = new GraphQLList(withNullableItems(nullable.ofType));
  return isNonNullType(type) ? new GraphQLNonNull(list) : list;
}

/**
 * A null in a non-null field spreads upwards, and would erase a whole page of records. So this makes
 * nullable the fields that take a request of their own to a remote subgraph, which may be down, and
 * the references to our entities, which may not be public. It changes the schema that clients see,
 * after composition: the subgraphs are composed and asked as they are.
 */
export function loosen(schema: GraphQLSchema, joins: ReadonlyMap<string, Join>): void {
  const sdl = printSchema(schema);
  let declared: GraphQLSchema | undefined;
  declaredSchemas.set(schema, () => (declared ??= buildSchema(sdl, { assumeValid: true })));

  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    const join = joins.get(type.name);
    if (!join) continue;
    const isRoot = type === schema.getQueryType() || type === schema.getMutationType();
    for (const field of Object.values(type.getFields())) {
      const answering = join.fields.get(field.name) ?? [];
      if (answering.includes(OUR_GRAPH)) continue;
      const isApart =
        isRoot || (join.keys.length > 0 && join.graphs.some((each) => !answering.includes(each)));
      const isReference = ourEntitiesOf(schema, getNamedType(field.type)).length > 0;
      // A type's field cannot be looser than its interface's.
      const inherited = type.getInterfaces().flatMap((each) => each.getFields()[field.name] ?? []);
      for (const each of [field, ...inherited]) {
        if (isReference) each.type = withNullableItems(each.type);
        if (isApart) each.type = getNullableType(each.type);
      }
    }
  }
}

/**
 * Two fields with one alias must agree in being nullable. Loosening one of them must not make a
 * query invalid, so only a conflict that the declared types have too is reported.
 */
export function validateLoosened(
  schema: GraphQLSchema,
  document: DocumentNode,
  rules: readonly ValidationRule[],
): readonly GraphQLError[] {
  const overlap = OverlappingFieldsCanBeMergedRule;
  const errors = validate(
    schema,
    document,
    rules.filter((rule) => rule !== overlap),
  );
  const conflicts = validate(schema, document, [overlap]);
  const declared = conflicts.length > 0 && declaredSchemas.get(schema)?.();
  if (!declared) return [...errors, ...conflicts];
  const real = new Set(validate(declared, document, [overlap]).map(({ nodes }) => nodes?.[0]));
  return [...errors, ...conflicts.filter(({ nodes }) => real.has(nodes?.[0]))];
}
