import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import { respond, type OaiResponse } from '../../facade/respond.js';
import type { ListSizes } from '../../facade/verb.js';
import { createContext } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import type { Route, Services } from '../services.js';
import { createExecutor } from './execute.js';
import { compress, prefersGzip } from './gzip.js';
import { createRequestMetrics } from './metrics.js';
import { HttpRefusal, readQuery, requestedUrl } from './request.js';
import { stylesheetsFor } from './stylesheet.js';

export interface OaiOptions {
  /** The internal schema. */
  schema: GraphQLSchema;
  listSizes: ListSizes;
  /** Absent or empty for none. Serve one that starts with `/` by `createStylesheetRoute`. */
  stylesheetUrl?: string;
  /** Show the URL that was called in `request`, in place of the base URL. Default: false. */
  respondWithRequestedUrl?: boolean;
  /** How long a harvester may read nothing before it is cut off. Default: two minutes. */
  stallMs?: number;
}

interface Reply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
  answered?: OaiResponse['answered'];
}

const RETRY_AFTER_SECONDS = 10;

function failure(status: number, message: string, headers: OutgoingHttpHeaders = {}): Reply {
  return {
    status,
    headers: { 'Content-Type': 'application/json; charset=utf-8', ...headers },
    body: Buffer.from(JSON.stringify({ code: status, message })),
  };
}

export function createOaiRoute(services: Services, options: OaiOptions): Route {
  const { listSizes, respondWithRequestedUrl, stallMs = 120_000 } = options;
  const executorFor = createExecutor(options.schema);
  const stylesheets = stylesheetsFor(options.stylesheetUrl);
  const count = createRequestMetrics(services.registry);

  async function answer(request: IncomingMessage, requestId: string): Promise<Reply> {
    const { xml, answered } = await respond({
      query: await readQuery(request),
      url:
        (respondWithRequestedUrl ? requestedUrl(request) : undefined) ??
        services.repository.baseUrl,
      execute: executorFor(createContext({ ...services, requestId })),
      compressions: ['gzip'],
      stylesheets,
      listSizes,
    });
    const headers = { 'Content-Type': 'text/xml; charset=utf-8', Vary: 'Accept-Encoding' };
    if (!prefersGzip(request.headers['accept-encoding'])) {
      return { status: 200, headers, body: xml, answered };
    }
    const body = await compress(xml);
    return { status: 200, headers: { ...headers, 'Content-Encoding': 'gzip' }, body, answered };
  }

  function refuse(error: unknown, requestId: string): Reply {
    if (error instanceof HttpRefusal) return failure(error.status, error.message, error.headers);
    if (error instanceof SheafError && error.code === 'STORE_UNAVAILABLE') {
      services.logger.warn({ requestId }, error.message);
      const message = 'The store is unavailable. Send the same request again later';
      return failure(503, message, { 'Retry-After': RETRY_AFTER_SECONDS });
    }
    services.logger.error({ requestId, err: error }, 'An OAI-PMH request failed');
    return failure(500, `Internal error. The log has the cause, under the request id ${requestId}`);
  }

  return async (request, response, requestId) => {
    const started = performance.now();
    const { status, headers, body, answered } = await answer(request, requestId).catch(
      (error: unknown) => refuse(error, requestId),
    );
    // The page stays in memory until it is read. A slow reader is safe: progress resets the timer.
    response.setTimeout(stallMs, () => response.destroy());
    response.writeHead(status, { ...headers, 'Content-Length': body.length }).end(body);
    const userAgent = request.headers['user-agent'];
    count({ status, userAgent, answered, milliseconds: performance.now() - started });
  };
}
