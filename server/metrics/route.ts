import { CONTENT_TYPES, Exposition, type Dialect } from '../../telemetry/exposition.js';
import { bearerOf, isSameSecret } from '../http/bearer-token.js';
import { registerRecordGauges } from './record-gauges.js';
import { sendError } from '../http/send-json.js';
import type { Route, Services } from '../services.js';

function dialectFor(accept = ''): Dialect {
  const asked = accept.split(',').some((range) => {
    const [type = '', ...parameters] = range.split(';').map((part) => part.trim().toLowerCase());
    const refused = parameters.some((parameter) => /^q=0(\.0*)?$/.test(parameter));
    return type === 'application/openmetrics-text' && !refused;
  });
  return asked ? 'openmetrics' : 'prometheus';
}

export interface MetricsOptions {
  /** Whether `/metrics` has a `_created` series for each counter and summary. Default: true. */
  createdSeries?: boolean;
  /** The bearer token that `/metrics` asks for. Default: none. */
  metricsToken?: string;
}

export function createMetricsRoute(
  services: Services,
  { createdSeries = true, metricsToken }: MetricsOptions = {},
): Route {
  registerRecordGauges(services);
  const exposition = new Exposition(services.registry, createdSeries);
  return async (request, response) => {
    if (metricsToken && !isSameSecret(bearerOf(request) ?? '', metricsToken)) {
      response.setHeader('WWW-Authenticate', 'Bearer');
      sendError(response, 401, 'send the metrics token as "Authorization: Bearer TOKEN"');
      return;
    }
    const dialect = dialectFor(request.headers.accept);
    const text = await exposition.write(dialect);
    response.writeHead(200, {
      'Content-Type': CONTENT_TYPES[dialect],
      'Content-Length': Buffer.byteLength(text),
      'Cache-Control': 'no-store',
      Vary: 'Accept',
    });
    response.end(text);
  };
}
