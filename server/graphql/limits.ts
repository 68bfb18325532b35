import { GraphQLError } from 'graphql';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';

/** What one request may ask, on both endpoints. docs/reference/graphql.md states them. */
export const LIMITS = {
  bodySize: { most: 1_048_576, of: 'bytes in the body' },
  queryLength: { most: 100_000, of: 'characters in the query' },
  tokens: { most: 5000, of: 'tokens in the query' },
  depth: { most: 20, of: 'levels of depth' },
  aliases: { most: 200, of: 'aliases' },
  selections: { most: 2000, of: 'selections, with fragments spread out' },
  nesting: { most: 50, of: 'fields and fragments inside one another' },
  repeats: { most: 20_000, of: 'points for repeated fields and fragments' },
  pageSize: { most: MAX_PAGE_SIZE, of: 'records on a page (`first`)' },
  cost: { most: 300_000, of: 'points of cost' },
  answerValues: { most: 1_000_000, of: 'values in the answer' },
  answerText: { most: 32_000_000, of: 'characters in the answer' },
} as const;

type Limit = keyof typeof LIMITS;

export function limitError(limit: Limit, hint = ''): GraphQLError {
  const { most, of } = LIMITS[limit];
  return new GraphQLError(`The request is over the limit of ${most} ${of}.${hint}`, {
    extensions: { code: 'LIMIT_EXCEEDED', limit, maximum: most },
  });
}

export function enforce(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit].most) throw limitError(limit);
}
