import type { IncomingMessage, ServerResponse } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import { respond, type OaiResponse } from '../../facade/respond.js';
import type { ListSizes } from '../../facade/verb.js';
import { createContext } from '../../loaders/context.js';
import { sendError } from '../http/send-json.js';
import type { Route, Services } from '../services.js';
import { isBrowsing, PAGE_HEADERS, pageFor, takeChoices } from './browser-view.js';
import { createExecutor } from './execute.js';
import { compress, prefersGzip } from '../http/gzip.js';
import { createRequestMetrics } from './metrics.js';
import { HttpRefusal, readQuery, requestedUrl } from './request.js';
import { isOwnStylesheet, stylesheetsFor } from './stylesheet.js';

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

const XML_HEADERS = { 'Content-Type': 'text/xml; charset=utf-8' };

/** A failure of the store is thrown, for the router to answer with 503 or 500. */
export function createOaiRoute(services: Services, options: OaiOptions): Route {
  const { listSizes, respondWithRequestedUrl, stallMs = 120_000 } = options;
  const executorFor = createExecutor(options.schema);
  const stylesheets = stylesheetsFor(options.stylesheetUrl);
  // An operator who names another stylesheet, or none, has chosen what browsers get.
  const hasPages = isOwnStylesheet(options.stylesheetUrl ?? '');
  const count = createRequestMetrics(services.registry);

  async function send(
    request: IncomingMessage,
    response: ServerResponse,
    content: Buffer,
    headers: Record<string, string>,
  ): Promise<void> {
    const isGzip = prefersGzip(request.headers['accept-encoding']);
    const body = isGzip ? await compress(content) : content;
    if (isGzip) response.setHeader('Content-Encoding', 'gzip');
    // The page stays in memory until it is read. A slow reader is safe: progress resets the timer.
    response.setTimeout(stallMs, () => response.destroy());
    response.writeHead(200, {
      ...headers,
      'Content-Length': body.length,
      Vary: 'Accept-Encoding',
    });
    response.end(body);
  }

  return async (request, response, requestId) => {
    const started = performance.now();
    let sent: OaiResponse | undefined;
    try {
      const called = respondWithRequestedUrl ? requestedUrl(request) : undefined;
      const query = await readQuery(request);
      const choices = hasPages && isBrowsing(request) ? takeChoices(query) : undefined;
      const answer = await respond({
        query,
        url: called ?? services.repository.baseUrl,
        execute: executorFor(createContext({ ...services, requestId })),
        compressions: ['gzip'],
        stylesheets: choices?.wantsXml ? [] : stylesheets,
        listSizes,
      });
      const page = choices && (await pageFor(answer, query, choices));
      await send(request, response, page ?? answer.xml, page ? PAGE_HEADERS : XML_HEADERS);
      sent = answer;
    } catch (error) {
      if (!(error instanceof HttpRefusal)) throw error;
      for (const [name, value] of Object.entries(error.headers)) response.setHeader(name, value);
      sendError(response, error.status, error.message);
    } finally {
      count({
        succeeded: sent !== undefined,
        answered: sent?.answered,
        userAgent: request.headers['user-agent'],
        milliseconds: performance.now() - started,
      });
    }
  };
}
