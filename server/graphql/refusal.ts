import { GraphQLError, parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import { memoize } from '../../model/memoize.js';
import { enforce, limitError, LIMITS } from './limits.js';
import { measure } from './measure.js';

/** Undefined for a syntax error, which the endpoint reports in its own way. */
function parseWithinLimits(query: string): DocumentNode | undefined {
  enforce('queryLength', query.length);
  try {
    return parse(query, { maxTokens: LIMITS.tokens.most });
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    if (error.message.includes(`${LIMITS.tokens.most} tokens`)) throw limitError('tokens');
    return undefined;
  }
}

/** A frontend sends the same few queries again and again. */
const parsed = memoize(parseWithinLimits, { most: 30, longest: 4000 });

/** Why a request is over the limits, if it is. It is asked before validation and execution. */
export function refusalOf(
  schema: GraphQLSchema,
  params: { query?: unknown; variables?: unknown },
): GraphQLError | undefined {
  const { query, variables } = params;
  try {
    const document = typeof query === 'string' && parsed(query);
    if (!document) return undefined;
    const cost = measure(schema, document, typeof variables === 'object' ? { ...variables } : {});
    if (cost <= LIMITS.cost.most) return undefined;
    return limitError('cost', ` It costs ${cost}: ask for smaller pages or fewer fields.`);
  } catch (error) {
    if (error instanceof GraphQLError) return error;
    // Brackets nested by the thousand overflow the stack before they reach the limit on tokens.
    if (error instanceof RangeError) return limitError('depth');
    throw error;
  }
}
