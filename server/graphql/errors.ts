import { GraphQLError } from 'graphql';
import { SheafError } from '../../model/errors.js';
import type { Logger } from '../../telemetry/logger.js';

/** What was first thrown, from under the errors that execution and composition wrap it in. */
function causeOf(error: Error): Error {
  return error instanceof GraphQLError && error.originalError
    ? causeOf(error.originalError)
    : error;
}

/**
 * Makes the function that turns one request's errors into what the public may read. A failed batch
 * fails every field that waited for it, so each cause is logged once.
 */
export function errorPresenter(
  logger: Logger,
  requestId: string,
): (error: GraphQLError) => GraphQLError {
  const logged = new Set<Error>();
  return (error) => {
    const cause = causeOf(error);
    if (cause instanceof GraphQLError) return error;
    const { nodes, path } = error;
    if (cause instanceof SheafError && cause.code !== 'STORE_UNAVAILABLE') {
      return new GraphQLError(cause.message, { nodes, path, extensions: { code: cause.code } });
    }
    // A store's own message can name an internal address.
    const [code, message] =
      cause instanceof SheafError
        ? [cause.code, 'The store cannot be read at the moment. Try again later.']
        : ['INTERNAL_SERVER_ERROR', 'Unexpected error.'];
    if (!logged.has(cause))
      logger.error({ requestId, code, path, err: cause }, 'GraphQL request failed');
    logged.add(cause);
    return new GraphQLError(`${message} (request ${requestId})`, {
      nodes,
      path,
      extensions: { code, requestId },
    });
  };
}
