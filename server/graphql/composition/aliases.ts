import {
  GraphQLError,
  Kind,
  visit,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLSchema,
} from 'graphql';
import { responseKeyOf } from '../response-key.js';
import { stitchingInfoOf } from './stitching-info.js';

const PREFIX = '_sheafAlias_';

const namesBySchema = new WeakMap<GraphQLSchema, Set<string>>();

/** The fields that stitching may add to a query: keys, and those of `@requires`. */
function addedNames(schema: GraphQLSchema): Set<string> {
  const known = namesBySchema.get(schema);
  if (known) return known;
  const names = new Set<string>();
  const byType = Object.values(stitchingInfoOf(schema)?.fieldNodesByField ?? {});
  for (const node of new Set(byType.flatMap((byField) => Object.values(byField).flat()))) {
    visit(node, { Field: ({ name }) => void names.add(name.value) });
  }
  namesBySchema.set(schema, names);
  return names;
}

const restored = (key: string): string => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : key);

function restoreKeys(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(restoreKeys);
  // Execution makes objects without a prototype. Any other is a scalar's value.
  if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [restored(key), restoreKeys(value)]),
  );
}

function restorePath({
  message,
  nodes,
  path,
  originalError,
  extensions,
}: GraphQLError): GraphQLError {
  const own = path?.map((each) => (typeof each === 'string' ? restored(each) : each));
  return new GraphQLError(message, { nodes, path: own, originalError, extensions });
}

/**
 * Stitching adds fields to a query under their plain names. A client's `id: slug` would then
 * conflict with the key `id`, or be taken for it. So such a field runs under another alias.
 */
export async function executeWithSafeAliases(
  args: ExecutionArgs,
  execute: (args: ExecutionArgs) => Promise<ExecutionResult>,
): Promise<ExecutionResult> {
  const names = addedNames(args.schema);
  if (names.size === 0) return execute(args);
  const document = visit(args.document, {
    Field: {
      leave(field) {
        const key = responseKeyOf(field);
        const isPlain = key === field.name.value && !field.arguments?.length;
        const mayClash = (names.has(key) && !isPlain) || key.startsWith(PREFIX);
        return mayClash ? { ...field, alias: { kind: Kind.NAME, value: PREFIX + key } } : undefined;
      },
    },
  });
  const result = await execute({ ...args, document });
  if (document === args.document || !('data' in result)) return result;
  const data = restoreKeys(result.data) as ExecutionResult['data'];
  return result.errors ? { errors: result.errors.map(restorePath), data } : { data };
}
