import {
  defaultFieldResolver,
  isInterfaceType,
  isObjectType,
  Kind,
  type FieldNode,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { responseKeyOf } from '../response-key.js';
import { stitchingInfoOf, type Entity, type MergedType } from './stitching-info.js';

// Stitching plans ahead which subgraphs to ask about an entity, and its plan has two gaps:
// - With `@interfaceObject`, it follows either the type's keys or its interface's, never both.
// - A key or a `@requires` may reach into another entity. Stitching's own remedy for that depends on
//   the order of a query's fields: it may give null, never answer, or compute from a missing value.
// Such fields are fetched here, one step at a time.

/** Where stitching notes which subgraph gave each field of an object. */
const SUBGRAPH_BY_FIELD = Symbol.for('subschemaMap');

/** The type itself and its interfaces, where some subgraph has a key for them. */
function mergedTypesOf(schema: GraphQLSchema, name: string): MergedType[] {
  const type = schema.getType(name);
  const names = [
    name,
    ...(isObjectType(type) ? type.getInterfaces().map((each) => each.name) : []),
  ];
  return names
    .flatMap((each) => stitchingInfoOf(schema)?.mergedTypes[each] ?? [])
    .filter(({ resolvers }) => resolvers.size > 0);
}

interface Request {
  context: unknown;
  info: GraphQLResolveInfo;
  /** The fields that wait for this one. Keys may lead round in a circle. */
  waiting: readonly FieldNode[];
}

const isData = (value: unknown): value is Entity =>
  typeof value === 'object' && value !== null && !(value instanceof Error);

/** A client and a requirement may each want other subfields of one field. */
function merge(known: unknown, fetched: unknown): unknown {
  if (!isData(known)) return fetched ?? known ?? null;
  if (!isData(fetched)) return known;
  for (const [key, value] of Object.entries(fetched)) {
    if (key !== '__proto__') known[key] = merge(known[key], value);
  }
  return known;
}

/** Fetches what a value lacks of a key or a requirement, at any depth. False if it cannot be had. */
async function complete(
  value: unknown,
  selected: SelectionSetNode | undefined,
  request: Request,
): Promise<boolean> {
  if (!selected || !isData(value)) return true;
  if (Array.isArray(value)) {
    return (await Promise.all(value.map((item) => complete(item, selected, request)))).every(
      Boolean,
    );
  }
  let isComplete = true;
  for (const each of selected.selections) {
    // A fragment may be for another type, so what it lacks is no failure.
    if (each.kind === Kind.INLINE_FRAGMENT) await complete(value, each.selectionSet, request);
    if (each.kind !== Kind.FIELD) continue;
    const key = responseKeyOf(each);
    if (!Object.hasOwn(value, key) && !request.waiting.includes(each)) {
      await fetchField(value, String(value.__typename), [each], request);
    }
    const hasIt =
      Object.hasOwn(value, key) && (await complete(value[key], each.selectionSet, request));
    isComplete &&= hasIt;
  }
  return isComplete;
}

/** Adds one field to an entity, from the first subgraph whose key and requirements can be had. */
async function fetchField(
  entity: Entity,
  typeName: string,
  nodes: readonly FieldNode[],
  { context, info, waiting }: Request,
): Promise<void> {
  const [node] = nodes;
  if (!node) return;
  const [name, key] = [node.name.value, responseKeyOf(node)];
  const inner = { context, info, waiting: [...waiting, node] };
  for (const merged of mergedTypesOf(info.schema, typeName)) {
    for (const [subgraph, resolve] of merged.resolvers) {
      const type = subgraph.transformedSchema.getType(merged.typeName);
      if (!(isObjectType(type) || isInterfaceType(type)) || !(name in type.getFields())) continue;
      const canAsk =
        (await complete(entity, merged.selectionSets.get(subgraph), inner)) &&
        (await complete(entity, merged.fieldSelectionSets.get(subgraph)?.[name], inner));
      if (!canAsk) continue;
      const wanted = { kind: Kind.SELECTION_SET, selections: nodes } as const;
      const result = await resolve(entity, context, info, subgraph, wanted);
      const known = Object.hasOwn(entity, key) ? entity[key] : undefined;
      entity[key] = merge(known, isData(result) ? result[key] : result);
      const origins = Reflect.get(entity, SUBGRAPH_BY_FIELD) as Entity | undefined;
      if (origins) origins[key] ??= subgraph;
      return;
    }
  }
}

/** A field needs its interface's key and requirements also when it is asked of the type itself. */
function inheritRequirements(schema: GraphQLSchema, type: string, from: MergedType): void {
  const byType = stitchingInfoOf(schema)?.fieldNodesByField ?? {};
  for (const [field, needed] of Object.entries(byType[from.typeName] ?? {})) {
    if (field !== '__typename') (byType[type] ??= {})[field] ??= needed;
  }
}

/** Makes the fields of entities fetch themselves where stitching's plan has left them out. */
export function fetchMissingFields(schema: GraphQLSchema): void {
  for (const merged of Object.values(stitchingInfoOf(schema)?.mergedTypes ?? {})) {
    // Stitching finds its remedy by the identity of a plan, so a copy has none.
    const plan = merged.delegationPlanBuilder;
    merged.delegationPlanBuilder = (...args) => [...plan(...args)];
  }
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    const merged = mergedTypesOf(schema, type.name);
    if (merged.length === 0) continue;
    for (const each of merged) inheritRequirements(schema, type.name, each);
    for (const field of Object.values(type.getFields())) {
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (entity: Entity, args, context, info) => {
        const isThere = (): boolean => Object.hasOwn(entity, info.path.key);
        const read = (): unknown => resolve(entity, args, context, info);
        if (isThere()) return read();
        // Stitching first plans once more, for this field alone.
        return Promise.resolve(read()).then(async (value) => {
          if (value !== undefined) return value;
          await fetchField(entity, type.name, info.fieldNodes, { context, info, waiting: [] });
          return isThere() ? read() : null;
        });
      };
    }
  }
}
