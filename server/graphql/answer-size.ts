import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isLeafType,
  isListType,
  isNullableType,
  isObjectType,
  Kind,
  type FieldNode,
  type GraphQLError,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { limitError, LIMITS } from './limits.js';
import { responseKeyOf } from './response-key.js';

// A query's cost is a guess, made before any record is read. This counts the answer as it is built.

interface Size {
  values: number;
  characters: number;
}

type Resolver = GraphQLFieldResolver<unknown, unknown>;

/** The quotes, the colon and the comma around a field's name in JSON. */
const PUNCTUATION = 4;
/** A list with more values than this is counted along with its siblings before it is built. */
const LONG_LIST = 200;

const HINT = ' Ask for smaller pages or fewer fields.';

/** What one object adds to the answer, before its fields have values. */
function objectSize({ fieldNodes, fragments }: GraphQLResolveInfo): Size {
  const names = new Set<string>();
  const collect = (selectionSet: SelectionSetNode | undefined): void => {
    for (const each of selectionSet?.selections ?? []) {
      if (each.kind === Kind.FIELD) names.add(responseKeyOf(each));
      else if (each.kind === Kind.INLINE_FRAGMENT) collect(each.selectionSet);
      else collect(fragments[each.name.value]?.selectionSet);
    }
  };
  for (const { selectionSet } of fieldNodes) collect(selectionSet);
  const characters = [...names].reduce((sum, name) => sum + name.length + PUNCTUATION, 0);
  return { values: names.size, characters };
}

/** Another service's scalar may be any JSON. */
function lengthOf(leaf: unknown): number {
  if (typeof leaf === 'string') return leaf.length;
  if (leaf instanceof AggregateError) return lengthOf(leaf.errors);
  return typeof leaf === 'object' && leaf !== null ? JSON.stringify(leaf).length : 0;
}

/** The size of one request's answer so far. Resolvers find it in their context, as `answerSize`. */
export class AnswerSize {
  /** Set once a limit is passed. The answer is then incomplete, and this must be sent instead. */
  refusal: GraphQLError | undefined;
  /** Composition builds our share of an answer on one schema, and the whole on another. */
  private readonly totals = new Map<GraphQLSchema, Size>();
  private readonly objects = new WeakMap<readonly FieldNode[], Size>();

  add({ schema }: GraphQLResolveInfo, values: number, characters: number): void {
    let total = this.totals.get(schema);
    if (!total) this.totals.set(schema, (total = { values: 0, characters: 0 }));
    total.values += values;
    total.characters += characters;
    if (total.values > LIMITS.answerValues.most) this.refusal ??= limitError('answerValues', HINT);
    if (total.characters > LIMITS.answerText.most) this.refusal ??= limitError('answerText', HINT);
  }

  /** Counts objects with all their fields, as `__typename` has no resolver to count itself. */
  addObjects(info: GraphQLResolveInfo, count: number): number {
    let size = this.objects.get(info.fieldNodes);
    if (!size) this.objects.set(info.fieldNodes, (size = objectSize(info)));
    this.add(info, count * size.values, count * size.characters);
    return count * size.values;
  }
}

/** Counts what a resolver gave, and returns what execution is to go on with. */
type Counter = (value: unknown, size: AnswerSize, info: GraphQLResolveInfo) => unknown;

function counterFor(isLeaf: boolean): Counter {
  return (value, size, info) => {
    if (value === null || value === undefined) return value;
    // One error of a subgraph can stand for a field of every record.
    if (value instanceof Error) {
      size.add(info, 1, lengthOf(value));
      return value;
    }
    if (!Array.isArray(value)) {
      if (isLeaf) size.add(info, 0, lengthOf(value));
      else size.addObjects(info, 1);
      return value;
    }
    const items: unknown[] = value.flat(Infinity);
    const text = isLeaf ? items.reduce<number>((sum, item) => sum + lengthOf(item), 0) : 0;
    size.add(info, items.length, text);
    const unlessRefused = (): unknown => (size.refusal ? [] : value);
    if (isLeaf || size.addObjects(info, items.length) < LONG_LIST) return unlessRefused();
    // The same list of the page's other records is counted meanwhile, so a refusal builds none.
    return Promise.resolve().then(unlessRefused);
  };
}

const counting = new WeakSet<Resolver>();

/**
 * Past a limit, fields are left empty. Throwing would make an error for each of them, and
 * graphql-js leaves rejections unhandled when a list's item throws while others are pending.
 */
function countField(type: GraphQLObjectType, field: GraphQLField<unknown, unknown>): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  // The loaders hold `metadata` to an allowance of its own.
  if (counting.has(resolve) || (type.name === 'Record' && field.name === 'metadata')) return;
  const count = counterFor(isLeafType(getNamedType(field.type)));
  const isList = isListType(getNullableType(field.type));
  const mayBeEmpty = isList || isNullableType(field.type);
  field.resolve = (source, args, context, info) => {
    const size = (context as { answerSize?: AnswerSize } | undefined)?.answerSize;
    if (!size) return resolve(source, args, context, info);
    // A field at the top may be a mutation, which is carried out whatever becomes of its answer.
    if (size.refusal && mayBeEmpty && info.path.prev) return isList ? [] : null;
    const value = resolve(source, args, context, info);
    return isPromise(value)
      ? value.then((resolved) => count(resolved, size, info))
      : count(value, size, info);
  };
  counting.add(field.resolve);
}

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';

/**
 * Makes every field of a schema count towards the `answerSize` in its context, those of
 * introspection too. With none in the context, a field works as before.
 */
export function countAnswers(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) countField(type, field);
  }
  return schema;
}
