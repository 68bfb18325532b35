import type { GraphQLFormattedError } from 'graphql';
import { Counter, Histogram, type Registry } from 'prom-client';

export type Endpoint = 'graphql' | 'subgraph';

/** A remote subgraph can send any code, and labels must stay few. */
const CODES = new Set<unknown>([
  'BAD_CURSOR',
  'BAD_INPUT',
  'CONFLICT',
  'FORBIDDEN',
  'GRAPHQL_PARSE_FAILED',
  'GRAPHQL_VALIDATION_FAILED',
  'INTERNAL_SERVER_ERROR',
  'LIMIT_EXCEEDED',
  'NOT_FOUND',
  'PERSISTED_QUERY_NOT_FOUND',
  'RATE_LIMITED',
  'STORE_UNAVAILABLE',
  'SUBGRAPH_UNAVAILABLE',
  'UNAUTHENTICATED',
  'UNSUPPORTED',
]);

export interface Outcome {
  status: number;
  errors?: readonly GraphQLFormattedError[];
}

/** Call it when a request arrives, and what it returns when the answer is ready. */
type Observe = (endpoint: Endpoint) => (outcome: Outcome) => void;

/** Operation names are no label: clients choose them. */
export function createMetrics(registry: Registry): Observe {
  const registers = [registry];
  const requests = new Counter({
    name: 'sheaf_graphql_requests_total',
    help: 'GraphQL requests, by endpoint and outcome: ok, error or refused',
    labelNames: ['endpoint', 'outcome'],
    registers,
  });
  const failures = new Counter({
    name: 'sheaf_graphql_errors_total',
    help: 'GraphQL answers that have an error with this code',
    labelNames: ['endpoint', 'code'],
    registers,
  });
  const duration = new Histogram({
    name: 'sheaf_graphql_request_duration_seconds',
    help: 'Time taken to answer a GraphQL request',
    labelNames: ['endpoint'],
    registers,
  });
  return (endpoint) => {
    const stop = duration.startTimer({ endpoint });
    return ({ status, errors = [] }) => {
      stop();
      const failed = errors.length > 0 || status >= 500;
      requests.inc({
        endpoint,
        outcome: status >= 400 && status < 500 ? 'refused' : failed ? 'error' : 'ok',
      });
      const codes = errors.map(({ extensions }) =>
        CODES.has(extensions?.code) ? String(extensions?.code) : 'OTHER',
      );
      for (const code of new Set(codes)) failures.inc({ endpoint, code });
    };
  };
}
