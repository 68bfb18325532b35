import { consolePage, consoleScript } from './console/page.js';
import { createGraphqlRoutes, type GraphqlOptions } from './graphql/routes.js';
import { internalSchema } from './graphql/schemas.js';
import { aliveRoute, createReadyRoute } from './health.js';
import { createIiifRoute, MANIFEST_PATH } from './iiif/route.js';
import { createMetricsRoute, type MetricsOptions } from './metrics/route.js';
import { createOaiRoute, type OaiOptions } from './oai/route.js';
import { createStylesheetRoute, isOwnStylesheet } from './oai/stylesheet.js';
import { createRecordRoute, RECORD_PATH } from './pages/record-route.js';
import { sitemapMounts } from './pages/sitemaps.js';
import { READ_ONLY, type Mount } from './http/router.js';
import type { Services } from './services.js';
import { createStaticPageRoute } from './http/static-page.js';

export interface RouteOptions extends MetricsOptions {
  /** The first segment of the OAI-PMH route. Default: `v0`. */
  apiVersion?: string;
  /** Default: 500 records on a page, and no stylesheet. */
  oai?: Partial<Omit<OaiOptions, 'schema'>>;
  graphql?: GraphqlOptions;
}

interface Routes {
  mounts: Mount[];
  close(): Promise<void>;
}

/** Never taken from the base URL, to which a proxy may have added a prefix. */
export const oaiPathOf = ({ apiVersion = 'v0' }: RouteOptions): string => `/${apiVersion}/oai`;

/** A stylesheet that is named by its path is ours to serve, also where a proxy strips a prefix. */
function stylesheetPaths(options: RouteOptions): string[] {
  const url = options.oai?.stylesheetUrl ?? '';
  if (!isOwnStylesheet(url)) return [];
  const { pathname } = new URL(url, 'http://localhost');
  return [pathname, pathname.slice(Math.max(0, pathname.lastIndexOf(`${oaiPathOf(options)}/`)))];
}

export async function createRoutes(services: Services, options: RouteOptions): Promise<Routes> {
  const oai = { listSizes: { default: 500 }, ...options.oai, schema: internalSchema() };
  const graphql = await createGraphqlRoutes(services, options.graphql);
  const metrics = createMetricsRoute(services, options);
  const monitored = { methods: READ_ONLY, quiet: true };
  const mounts: Mount[] = [
    { path: oaiPathOf(options), route: createOaiRoute(services, oai) },
    { path: '/graphql', route: graphql.graphql },
    { path: '/subgraph', route: graphql.subgraph },
    {
      path: MANIFEST_PATH,
      route: createIiifRoute(services, oaiPathOf(options)),
      methods: [...READ_ONLY, 'OPTIONS'],
    },
    { path: '/', route: createStaticPageRoute(consolePage), methods: READ_ONLY },
    { path: '/console.js', route: createStaticPageRoute(consoleScript), methods: READ_ONLY },
    {
      path: RECORD_PATH,
      route: createRecordRoute(services, oaiPathOf(options)),
      methods: READ_ONLY,
    },
    ...sitemapMounts(services, oaiPathOf(options)),
    { path: '/metrics', route: metrics, ...monitored },
    { path: '/healthz', route: aliveRoute, ...monitored },
    { path: '/readyz', route: createReadyRoute(services), ...monitored },
    ...stylesheetPaths(options).map((path) => ({
      path,
      route: createStylesheetRoute(),
      methods: READ_ONLY,
    })),
  ];
  return { mounts, close: () => graphql.close() };
}
