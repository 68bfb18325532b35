import { createContext, type Context } from '../../loaders/context.js';
import type { Route, Services } from '../services.js';
import { countAnswers } from './answer-size.js';
import { withEtag } from './etag.js';
import type { Ask, Engine, Question } from './exchange.js';
import type { Graph } from './gateway.js';
import { graphiqlRoute, wantsGraphiql } from './graphiql.js';
import { guard } from './guard.js';
import { createMetrics, type Endpoint } from './metrics.js';
import type { GraphqlOptions } from './options.js';
import { PersistedQueries, withPersistedQueries } from './persisted-queries.js';
import { createRateLimit } from './rate-limit.js';
import { publicSchema } from './schemas.js';

export type { GraphqlOptions };

interface GraphqlRoutes {
  graphql: Route;
  subgraph: Route;
  close(): Promise<void>;
}

async function openGraph(services: Services, options: GraphqlOptions): Promise<Graph> {
  if (!options.subgraph?.length) return { schema: publicSchema, close: () => undefined };
  const { ComposedGraph } = await import('./composition/composed-graph.js');
  return new ComposedGraph(services, options);
}

/** Yoga, Apollo Server, GraphiQL and composition are each loaded only when they are first needed. */
export async function createGraphqlRoutes(
  services: Services,
  options: GraphqlOptions = {},
): Promise<GraphqlRoutes> {
  const { logger, registry } = services;
  const contextFor = ({ requestId }: Question): Context =>
    createContext({ ...services, requestId });
  const graph = await openGraph(services, options);
  const openers: Record<Endpoint, () => Promise<Engine>> = {
    async graphql() {
      const { withAdmin } = await import('../admin/authentication.js');
      // The curators' schema is left uncounted: an original in the quarantine can be of any size.
      countAnswers(publicSchema());
      return withAdmin(graph, services, contextFor, options);
    },
    subgraph: async () => (await import('./subgraph.js')).createSubgraph(contextFor, logger),
  };
  const engines: Partial<Record<Endpoint, Promise<Engine>>> = {};

  const observe = createMetrics(registry);
  const { rateLimit: perMinute, trustedProxies = 0, corsOrigin: corsOrigins = [] } = options;
  const rateLimit = perMinute ? createRateLimit(perMinute, trustedProxies) : undefined;
  const persisted = new PersistedQueries();
  const forwarded = (options.subgraphForwardHeader ?? []).map(({ header }) => header);
  const routeTo = (endpoint: Endpoint): Route => {
    const ask: Ask = async (question) =>
      (await (engines[endpoint] ??= openers[endpoint]())).answer(question);
    const guards = { corsOrigins, rateLimit, observe: () => observe(endpoint) };
    return guard(withEtag(withPersistedQueries(ask, persisted), forwarded), guards);
  };

  const query = routeTo('graphql');
  return {
    graphql: (request, ...rest) =>
      (wantsGraphiql(request) ? graphiqlRoute : query)(request, ...rest),
    subgraph: routeTo('subgraph'),
    async close() {
      graph.close();
      for (const engine of Object.values(engines)) await (await engine).close();
    },
  };
}
