import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { SheafError } from '../../model/errors.js';
import type { Logger } from '../../telemetry/logger.js';
import { sendError } from './send-json.js';
import type { Route } from '../services.js';

export interface Mount {
  /** The whole path, without the query. The first mount that matches answers. */
  path: string | RegExp;
  route: Route;
  /** Any other gets 405. Without it, the route sees every method. */
  methods?: readonly string[];
  /** Logged only at the debug level, because monitors call it all day. */
  quiet?: boolean;
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export const READ_ONLY = ['GET', 'HEAD'];

const RETRY_AFTER_SECONDS = 10;
const LONGEST_LOGGED = 1000;

/** The caller's id goes into logs and on to the DocStore, so only plain characters of it do. */
function requestIdOf(request: IncomingMessage): string {
  const given = String(request.headers['x-request-id'] ?? '');
  return given.replace(/[^\w.:@=+/-]/g, '').slice(0, 128) || randomUUID();
}

function answerFailure(response: ServerResponse, error: unknown, logger: Logger): void {
  const unavailable =
    error instanceof SheafError && ['STORE_UNAVAILABLE', 'BUSY'].includes(error.code);
  if (unavailable) logger.warn(error.message);
  else logger.error({ err: error }, 'A request failed');
  if (response.headersSent) {
    // A broken connection is the only way left to say that the body is not whole.
    response.destroy();
    return;
  }
  response.removeHeader('Content-Encoding');
  if (!unavailable) {
    sendError(response, 500);
    return;
  }
  response.setHeader('Retry-After', RETRY_AFTER_SECONDS);
  // A store's own message can name an internal address.
  sendError(response, 503, error.code === 'BUSY' ? error.message : 'the store cannot be read');
}

export function createRouter(mounts: readonly Mount[], logger: Logger): Handler {
  return async (request, response) => {
    const began = performance.now();
    const requestId = requestIdOf(request);
    // A request that came through a forward proxy may name the whole URL (RFC 9112 §3.2.2).
    const url = (request.url = (request.url ?? '/').replace(/^https?:\/\/[^/?]*/i, ''));
    const [path = ''] = url.split('?', 1);
    const { method = 'GET' } = request;
    const mount = mounts.find((each) =>
      typeof each.path === 'string' ? each.path === path : each.path.test(path),
    );
    response.setHeader('X-Request-Id', requestId);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.once('close', () => {
      const line = {
        requestId,
        method,
        url: url.slice(0, LONGEST_LOGGED),
        status: response.headersSent ? response.statusCode : undefined,
        ms: Math.round(performance.now() - began),
      };
      const message = response.writableFinished ? 'Request answered' : 'Request cut short';
      logger[mount?.quiet ? 'debug' : 'info'](line, message);
    });
    try {
      if (!mount) {
        sendError(response, 404);
      } else if (mount.methods && !mount.methods.includes(method)) {
        response.setHeader('Allow', mount.methods.join(', '));
        sendError(response, 405);
      } else {
        await mount.route(request, response, requestId);
      }
    } catch (error) {
      answerFailure(response, error, logger.child({ requestId }));
    }
  };
}
