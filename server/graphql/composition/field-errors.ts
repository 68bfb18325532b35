import {
  defaultFieldResolver,
  getNullableType,
  GraphQLError,
  isIntrospectionType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  locatedError,
  responsePathAsArray,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from 'graphql';
import { isPromise } from '../answer-size.js';
import { stitchingInfoOf } from './stitching-info.js';

type Path = readonly (string | number)[];

function causesOf(error: Error): Error[] {
  const inner = error instanceof GraphQLError ? error.originalError : error;
  return inner instanceof AggregateError ? (inner.errors as Error[]).flatMap(causesOf) : [error];
}

/** What a subgraph's path says beyond a place: a null that spread upwards has its cause below. */
function pathBelow(place: Path, reported: Path = []): Path {
  let at = 0;
  for (const segment of place) {
    const isIndex = typeof reported[at] === 'number';
    if (typeof segment === 'number') at += Number(isIndex);
    else if (reported[at++] !== segment) return [];
  }
  return reported.slice(at);
}

function locate(error: Error, info: GraphQLResolveInfo, indexes: readonly number[]): Error {
  const place = [...responsePathAsArray(info.path), ...indexes];
  const located = causesOf(error).map((cause) =>
    cause instanceof GraphQLError
      ? new GraphQLError(cause.message, {
          nodes: info.fieldNodes,
          path: [...place, ...pathBelow(place, cause.path)],
          originalError: cause,
          extensions: cause.extensions,
        })
      : cause,
  );
  const [first] = located;
  return first && located.length === 1 ? first : new AggregateError(located, first?.message);
}

/** Gives each error in a field's value its place. `indexes` lead to the value within the field. */
function withLocatedErrors(
  value: unknown,
  type: GraphQLOutputType,
  indexes: readonly number[],
  info: GraphQLResolveInfo,
): unknown {
  if (isPromise(value)) {
    const locateIn = (each: unknown): unknown => withLocatedErrors(each, type, indexes, info);
    return value.then(locateIn, (error: unknown) => locateIn(locatedError(error, undefined)));
  }
  if (value instanceof Error) return locate(value, info, indexes);
  const list = getNullableType(type);
  if (!Array.isArray(value) || !isListType(list)) return value;
  // graphql-js leaves a rejection unhandled if a non-null item fails at once while others are pending.
  const mustWait = isNonNullType(list.ofType) && !isLeafType(list.ofType.ofType);
  return value.map((item, index) => {
    const located = withLocatedErrors(item, list.ofType, [...indexes, index], info);
    return mustWait ? Promise.resolve(located) : located;
  });
}

/**
 * Stitching asks for a whole list's entities at once, and gives their errors the path of the list.
 * The specification wants that of the field, with each index ("Errors", on `path`).
 */
export function locateErrors(schema: GraphQLSchema): void {
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  for (const type of types.filter((each) => !isIntrospectionType(each))) {
    for (const field of Object.values(type.getFields())) {
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (source, args, context, info) =>
        withLocatedErrors(resolve(source, args, context, info), info.returnType, [], info);
    }
  }
}

/** Stitching drops an entity's error that has these words, and leaves a null with no reason. */
const NULL_IN_NON_NULL = 'Cannot return null for non-nullable field';

/** Wraps such an error, so that stitching passes it on. `locateErrors` unwraps it. */
export function keepEntityErrors(schema: GraphQLSchema): void {
  const wrap = (result: unknown): unknown =>
    result instanceof GraphQLError && result.message.includes(NULL_IN_NON_NULL)
      ? new AggregateError([result], result.message)
      : result;
  for (const { resolvers } of Object.values(stitchingInfoOf(schema)?.mergedTypes ?? {})) {
    for (const [subgraph, resolve] of resolvers) {
      resolvers.set(subgraph, (...args) => {
        const result = resolve(...args);
        return isPromise(result) ? result.then(wrap) : wrap(result);
      });
    }
  }
}
