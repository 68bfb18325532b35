import {
  execute,
  locatedError,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLError,
} from 'graphql';
import { inQueryOrder } from './key-order.js';
import { publicSchema } from './schemas.js';

/** Stitching gives a field that has several errors one `AggregateError`. */
function separate(error: GraphQLError): GraphQLError[] {
  const { originalError } = error;
  return originalError instanceof AggregateError
    ? originalError.errors.flatMap((each) => separate(locatedError(each, error.nodes, error.path)))
    : [error];
}

/**
 * Runs a query so that the answer's keys have the query's order (specification, "Serialized Map
 * Ordering"). Yoga's executor orders them by when they resolve, but takes a quarter less time than
 * graphql-js. So it runs the catalogue's own queries, whose order is easy to restore.
 */
export async function executeInOrder(
  args: ExecutionArgs,
  yogaExecute: (args: ExecutionArgs) => unknown,
): Promise<ExecutionResult> {
  if (args.schema === publicSchema()) {
    const unordered = (await yogaExecute(args)) as ExecutionResult;
    if (!unordered.data) return unordered;
    return { ...unordered, data: inQueryOrder(unordered.data, args) as ExecutionResult['data'] };
  }
  const result = await execute(args);
  // Nothing ran: a variable or the operation's name is wrong. Yoga gives that its code and status.
  if (!('data' in result)) return yogaExecute(args) as ExecutionResult;
  if (!result.errors) return result;
  const errors = result.errors.flatMap(separate);
  // Stitching marks a query for which it finds no plan.
  const isUnplanned = errors.some(({ extensions }) => extensions.CRITICAL_ERROR);
  return { errors, data: isUnplanned ? null : result.data };
}
