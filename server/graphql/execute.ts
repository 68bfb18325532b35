import {
  execute,
  locatedError,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLError,
} from 'graphql';

/** Stitching gives a field that has several errors one `AggregateError`. */
function separate(error: GraphQLError): GraphQLError[] {
  const { originalError } = error;
  return originalError instanceof AggregateError
    ? originalError.errors.flatMap((each) => separate(locatedError(each, error.nodes, error.path)))
    : [error];
}

/**
 * Runs a query with graphql-js, which keeps an answer's keys in the query's order (specification,
 * "Serialized Map Ordering"). Yoga's own executor orders them by when they resolve.
 */
export async function executeInOrder(
  args: ExecutionArgs,
  yogaExecute: (args: ExecutionArgs) => unknown,
): Promise<ExecutionResult> {
  const result: ExecutionResult = await execute(args);
  // Nothing ran: a variable or the operation's name is wrong. Yoga gives that its code and status.
  if (!('data' in result)) return yogaExecute(args) as ExecutionResult;
  if (!result.errors) return result;
  const errors = result.errors.flatMap(separate);
  // Stitching marks a query for which it finds no plan.
  const isUnplanned = errors.some(({ extensions }) => extensions.CRITICAL_ERROR);
  return { errors, data: isUnplanned ? null : result.data };
}
