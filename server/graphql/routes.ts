import { createYoga } from 'graphql-yoga';
import { createContext } from '../../loaders/context.js';
import type { Route, Services } from '../services.js';
import { publicSchema } from './schemas.js';

export interface GraphqlOptions {
  /** Never forwarded to a subgraph. */
  adminToken?: string;
}

export interface GraphqlRoutes {
  graphql: Route;
  subgraph: Route;
  close(): Promise<void>;
}

export async function createGraphqlRoutes(
  services: Services,
  options: GraphqlOptions = {},
): Promise<GraphqlRoutes> {
  void options;
  const yoga = createYoga<{ requestId: string }>({
    schema: publicSchema(),
    graphqlEndpoint: '*',
    context: ({ requestId }) => createContext({ ...services, requestId }),
  });
  const graphql: Route = async (request, response, requestId) => {
    await yoga.handle(request, response, { requestId });
  };
  return { graphql, subgraph: graphql, close: async () => yoga.dispose() };
}
