import { defaultFieldResolver, getNamedType, isObjectType, type GraphQLSchema } from 'graphql';
import type { Context } from '../../../loaders/context.js';
import { ENTITIES } from '../../../resolvers/entities.js';
import { isPromise } from '../answer-size.js';
import type { Join } from './joins.js';
import { isPublicKey, keyFragments, ourEntitiesOf } from './references.js';
import { fieldsOfKey } from './sdl.js';
import type { Entity } from './stitching-info.js';

// A subgraph may know one of our entities only by another subgraph's key. Stitching then fetches our
// key from that other one, so the reference can be looked up only afterwards.

/** Our key is missing when no field needed it, and is an error when its subgraph failed. */
function keyOf(entity: Entity, type: string): Entity | undefined {
  const isKnown = (field: string): boolean =>
    Object.hasOwn(entity, field) && !(entity[field] instanceof Error);
  const fields = ENTITIES[type]?.keys.map(fieldsOfKey).find((key) => key.every(isKnown));
  return fields && Object.fromEntries(fields.map((field) => [field, entity[field]]));
}

function publicOrNull(value: unknown, declaredType: string, context: Context): unknown {
  const check = (each: unknown): unknown => publicOrNull(each, declaredType, context);
  if (isPromise(value)) return value.then(check);
  if (Array.isArray(value)) return value.map(check);
  if (typeof value !== 'object' || value === null || value instanceof Error) return value;
  const entity = value as Entity;
  const type = typeof entity.__typename === 'string' ? entity.__typename : declaredType;
  const key = keyOf(entity, type);
  if (!key) return entity;
  return isPublicKey(type, key, context).then((isPublic) => (isPublic ? entity : null));
}

/** Makes such a reference null when it names nothing public. */
export function checkIndirectReferences(
  schema: GraphQLSchema,
  joins: ReadonlyMap<string, Join>,
): void {
  const lacksOurKey = (entity: string): string[] =>
    joins.get(entity)?.graphs.filter((graph) => !keyFragments(graph, joins).has(entity)) ?? [];
  const keylessGraphs = new Map(Object.keys(ENTITIES).map((name) => [name, lacksOurKey(name)]));
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const declared = getNamedType(field.type);
      const answering = joins.get(type.name)?.fields.get(field.name) ?? [];
      const isIndirect = ourEntitiesOf(schema, declared)
        .flatMap((entity) => keylessGraphs.get(entity) ?? [])
        .some((graph) => answering.includes(graph));
      if (!isIndirect) continue;
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (source, args, context: Context, info) =>
        publicOrNull(resolve(source, args, context, info), declared.name, context);
    }
  }
}
